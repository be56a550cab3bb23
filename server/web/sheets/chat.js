// What has been said, and a field that says who will hear.

import { h } from "../core/dom.js";
import * as route from "../core/route.js";
import { canMove, send, session } from "../core/session.js";
import { play } from "../core/sound.js";
import { button, focusOnDesktop, lineForm } from "../ui/controls.js";
import { feed, sheet } from "../ui/sheet.js";
import { clearToast, toast } from "../ui/toast.js";
import { lastOf, quoted } from "../ui/words.js";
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
/** The lines that have been sent, until the server passes them on. @type {string[]} */
const unconfirmed = [];
/** Who is at the table whose chat is kept. */
let table = "";

/** @param {Omit<Line, "key">} line */
function add(line) {
	count += 1;
	lines = [...lines.slice(1 - MOST_LINES), { ...line, key: count }];
}

/** Forgets a table's chat once the player is at another, or at none. @param {View} view */
export function follow({ name, screen, audience }) {
	if (!name) return;
	const seated = screen.kind === "match" ? Object.values(screen.header.names).sort() : [name];
	const now = audience === "table" ? seated.join("\n") : "";
	// A table's owner keeps its chat when a friend sits down.
	const isSame = now === table || (table === name && seated.includes(name) && now);
	if (!isSame) lines = lines.filter(({ to }) => to !== "table");
	table = now;
}

/** Puts what nobody may have heard back in the field. */
export function takeBack() {
	if (!unconfirmed.length) return;
	draft.text = [...unconfirmed.splice(0), draft.text].join(" ").trim();
	if (route.sheet()[0] !== "chat") toast("Your message was not sent. It is back in Chat.");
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
		unconfirmed.shift();
	} else if (event.kind === "error") {
		takeBack();
	} else if (event.kind === "chat") {
		add(event.data);
		if (event.data.from === own) unconfirmed.shift();
		else if (route.sheet()[0] !== "chat") alert(event.data);
		else if (event.data.to === "you" && !draft.text && !route.sheet()[1])
			route.openSheet("chat", event.data.from);
	}
}

/** @param {Chat} chat */
function alert({ from, text }) {
	unread += 1;
	play("chat");
	toast(`${from}: ${text}`);
}

/** The other person in the latest private line. */
function confidant() {
	const line = lastOf(lines.filter(({ to }) => to === "you"));
	return line?.only ?? line?.from;
}

/** @param {View} view */
export function chatButton({ audience }) {
	if (audience === "nobody" && !lines.length) return null;
	const badge = unread > 0 && h("span.badge", unread > 9 ? "9+" : unread);
	const label = unread ? `Chat, ${unread} unread` : "Chat";
	const look = /** @type {const} */ ({ key: "Chat", icon: "chat", kind: "bare", isIconOnly: true });
	const open = () => {
		clearToast();
		// A reply goes to whoever wrote, unless the player says otherwise.
		const isPrivate = lines.slice(-Math.max(1, unread)).some(({ to }) => to === "you");
		route.openSheet("chat", (isPrivate && confidant()) || "");
	};
	return button(label, open, { ...look, badge });
}

/** @param {Line} line */
function bubble({ key, from, text, to, only }) {
	const isOwn = from === session.view?.name;
	const place = only ? `only to ${only}` : PLACES[to];
	const speaker = h("small", h("b", isOwn ? "You" : from), ` ${place}`);
	return h("p.bubble", { key, class: { own: isOwn } }, speaker, h("bdi", text));
}

/** @param {View} view @param {string} [only] The one person to talk to. */
export function chatSheet({ audience, is_silenced }, only) {
	unread = 0;
	const everybody = audience === "table" ? "this table and its watchers" : "everybody in the lobby";
	/** @param {string} text */
	const say = (text) => {
		if (!text.trim() || !send(only ? `tell ${quoted(only)} ${text}` : `say ${text}`)) return;
		unconfirmed.push(text);
		draft.text = "";
	};
	const last = confidant();
	const hush = is_silenced
		? "The host has silenced you."
		: audience === "nobody" && "Chat is turned off here.";
	const swap = only
		? button("Talk to all", () => route.openSheet("chat"), { kind: "bare" })
		: last && button(`Answer ${last}`, () => route.openSheet("chat", last), { kind: "bare" });
	const input = { drawn: focusOnDesktop };
	return sheet(
		{ title: "Chat", isTall: true },
		canMove() && h("p.nudge", "It is your turn."),
		feed("Messages", lines.length ? lines.map(bubble) : [h("p.empty", "Nothing has been said.")]),
		hush
			? h("p.empty", hush)
			: [
					h("div.audience", h("p", "To ", h("b", only ? `${only} alone` : everybody)), swap),
					lineForm({ label: "Message", action: "Send", icon: "send", draft, input }, say),
				],
	);
}
