// What has been said, and a field that says who will hear.

import { h } from "../core/dom.js";
import * as route from "../core/route.js";
import { canMove, send, session } from "../core/session.js";
import { play } from "../core/sound.js";
import { button, focusOnDesktop, lineForm } from "../ui/controls.js";
import { feed, sheet } from "../ui/sheet.js";
import { clearToast, toast } from "../ui/toast.js";
import { quoted } from "../ui/words.js";
import { savedMutes } from "./person.js";

/**
 * @import { Chat, ConsoleEvent, View } from "../types.js"
 * @typedef {Chat & {key: number, only?: string}} Line `only` is whom the player told.
 */

const MOST_LINES = 300;
const PLACES = { lobby: "in the lobby", table: "at the table", you: "only to you" };

/** @type {Line[]} */
let lines = [];
let count = 0;
let unread = 0;
const draft = { text: "" };
/** The last line sent, until the server has passed it on. */
let unconfirmed = "";

/** @param {Omit<Line, "key">} line */
function add(line) {
	count += 1;
	lines = [...lines.slice(1 - MOST_LINES), { ...line, key: count }];
}

/** @param {ConsoleEvent} event */
export function hear(event) {
	const own = session.view?.name ?? "";
	if (event.kind === "earlier_chat") {
		// It is sent again after each reconnection.
		lines = lines.filter(({ to }) => to !== "table");
		// After a reload, it comes before the server has been told of the mutes.
		event.data.filter(({ from }) => !savedMutes().includes(from)).forEach(add);
	} else if (event.kind === "news" && event.data.kind === "told") {
		add({ from: own, text: event.data.text, to: "you", only: event.data.name });
		unconfirmed = "";
	} else if (event.kind === "error") {
		draft.text ||= unconfirmed;
		unconfirmed = "";
	} else if (event.kind === "chat") {
		add(event.data);
		if (event.data.from === own) unconfirmed = "";
		else if (route.sheet()[0] !== "chat") alert(event.data);
	}
}

/** @param {Chat} chat */
function alert({ from, text }) {
	unread += 1;
	play("chat");
	toast(`${from}: ${text}`);
}

export function chatButton() {
	const badge = unread > 0 && h("span.badge", unread > 9 ? "9+" : unread);
	const label = unread ? `Chat, ${unread} unread` : "Chat";
	const look = /** @type {const} */ ({ key: "Chat", icon: "chat", kind: "bare", isIconOnly: true });
	const open = () => {
		clearToast();
		route.openSheet("chat");
	};
	return button(label, open, { ...look, badge });
}

/** @param {Line} line */
function bubble({ key, from, text, to, only }) {
	const isOwn = from === session.view?.name;
	const place = only ? `only to ${only}` : PLACES[to];
	const speaker = h("small", h("b", isOwn ? "You" : from), ` ${place}`);
	return h("p.bubble", { key, class: { own: isOwn } }, speaker, h("span", { dir: "auto" }, text));
}

/** @param {View} view @param {string} [only] The one person to talk to. */
export function chatSheet({ audience }, only) {
	unread = 0;
	const everybody = audience === "table" ? "this table and its watchers" : "everybody in the lobby";
	/** @param {string} text */
	const say = (text) => {
		if (!text.trim() || !send(only ? `tell ${quoted(only)} ${text}` : `say ${text}`)) return;
		unconfirmed = text;
		draft.text = "";
	};
	const last = lines.findLast(({ to, only }) => to === "you" && !only)?.from;
	const swap = only
		? button("Talk to all", () => route.openSheet("chat"), { kind: "bare" })
		: last && button(`Answer ${last}`, () => route.openSheet("chat", last), { kind: "bare" });
	const input = { drawn: focusOnDesktop };
	return sheet(
		{ title: "Chat", isTall: true },
		canMove() && h("p.nudge", "It is your turn."),
		feed("Messages", lines.length ? lines.map(bubble) : [h("p.empty", "Nothing has been said.")]),
		h("div.audience", h("p", "To ", h("b", only ? `${only} alone` : everybody)), swap),
		lineForm({ label: "Message", action: "Send", icon: "send", draft, input }, say),
	);
}
