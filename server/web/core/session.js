// Owns the view that is on screen. Each message waits its turn, and its events are played before
// its view is shown, so that nothing is given away early.

import { applyChanges } from "./changes.js";
import { redraw } from "./dom.js";
import { resumePauses, skipPauses } from "./pace.js";
import { address, path, show } from "./route.js";
import { Socket } from "./socket.js";
import { recall, remember } from "./storage.js";

/**
 * @import { GameEntry, Item, MatchView, Update, View } from "../types.js"
 * @import { Link } from "./socket.js"
 * @typedef {{view: View, items: Item[], receivedAt: number}} Frame
 * @typedef {object} Listeners
 * @property {(items: Item[], view: View) => void} received Runs at once, ahead of any animation.
 * @property {(frame: Frame) => Promise<void>} play
 * @property {(frame: Frame) => void} shown
 * @property {() => void} lost The link has dropped.
 */

/** With more messages or events waiting than this, the page catches up without animating. */
const MOST_WAITING = 6;
const MOST_ITEMS = 40;

/** @type {Frame[]} */
const queue = [];
/** @type {View | null} */
let latest = null;
/** @type {Listeners} */
let listeners;
/** When the move that is still unanswered was sent. */
let movedAt = Number.POSITIVE_INFINITY;

export const session = {
	/** @type {View | null} */
	view: null,
	/** When the view's clocks were read. */
	receivedAt: 0,
	/** @type {GameEntry[]} */
	games: [],
	/** @type {Link} */
	link: { kind: "connecting" },
};

const socket = new Socket({
	query: () => {
		const match = matchOf(session.view);
		const header = match?.phase.kind === "playing" ? match.header : null;
		return {
			name: path()[0] === "login" ? null : recall("name"),
			bell: recall("bell"),
			join: new URLSearchParams(location.search).get("join"),
			playing: header && String(header.id),
			uid: header?.uid ?? null,
		};
	},
	linkChanged: (link) => {
		session.link = link;
		listeners.lost();
		redraw();
	},
	received: receive,
});

/** @param {Listeners} given */
export function start(given) {
	listeners = given;
	socket.open();
}

export function reconnect() {
	session.link = { kind: "connecting" };
	socket.open();
}

/** A new page holds nothing of the last player's: no fleet in its log, and no chat. */
export function changeName() {
	remember("name", null);
	show([]);
	location.reload();
}

/** An address to give to somebody else. @param {(string | number)[]} parts */
export const linkTo = (...parts) => address(parts, session.view?.link);

/** Sends a line that a person could have typed. @param {string} line */
export function send(line) {
	return socket.send(line);
}

/** Answers the question of a name or a password. It is never taken for a command. @param {string} field */
export function fillIn(field) {
	socket.signal({ field });
}

/** Sends a move. No other can be made until the answer is on screen. @param {string} line */
export function move(line) {
	if (send(line)) movedAt = performance.now();
}

/** Whether the page is connected, and shows all that it has been sent. */
export const isSettled = () => session.link.kind === "open" && !queue.length && !hasMoveInFlight();

export function hasMoveInFlight() {
	return Number.isFinite(movedAt);
}

/** @param {View | null} view @returns {MatchView | null} */
export function matchOf(view) {
	return view?.screen.kind === "match" ? view.screen : null;
}

/** Whether the view allows a move, once any that is on its way has been answered. */
export function hasTurn() {
	const allows = [session.view, latest].map((view) => {
		const phase = matchOf(view)?.phase;
		return phase?.kind === "playing" && phase.can_move;
	});
	return allows.every(Boolean);
}

export const canMove = () => hasTurn() && !hasMoveInFlight();

/** @param {Update} update */
function receive({ games, changes, items }) {
	const view = applyChanges(latest, changes);
	latest = view;
	if (games) session.games = games;
	listeners.received(items, view);
	// Until the server has placed the player again, the screen stays as it was.
	if (!view.is_online || (!view.name && !view.prompt)) return;
	session.link = { kind: "open" };
	if (view.name) {
		remember("name", view.name);
		remember("bell", view.has_bell ? null : "off");
	}
	queue.push({ view, items, receivedAt: performance.now() });
	if (queue.length === 1) playQueue();
	else if (queue.length > MOST_WAITING || !matchOf(view)) skipPauses();
}

/** A fault in an animation must not stop the match. @param {unknown} error */
function report(error) {
	setTimeout(() => {
		throw error;
	});
}

async function playQueue() {
	for (let frame = queue[0]; frame; frame = queue[0]) {
		if (frame.items.length > MOST_ITEMS || queue.length > MOST_WAITING) skipPauses();
		await listeners.play(frame).catch(report);
		session.view = frame.view;
		session.receivedAt = frame.receivedAt;
		if (frame.receivedAt >= movedAt) movedAt = Number.POSITIVE_INFINITY;
		queue.shift();
		redraw();
		listeners.shown(frame);
		resumePauses();
	}
}
