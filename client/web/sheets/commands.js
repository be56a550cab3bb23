// The text log with its line of input. A screen reader hears the same sentences.

import { h } from "../core/dom.js";
import { send } from "../core/session.js";
import { focusOnDesktop, lineForm, VERBATIM } from "../ui/controls.js";
import { feed, sheet } from "../ui/sheet.js";

/** @import { Item } from "../types.js" */

const MOST_LINES = 400;
const MOST_TYPED = 100;
const MOST_SPOKEN = 8;

/** @type {{key: number, text: string, isTyped: boolean}[]} */
const lines = [];
let count = 0;
/** @type {string[]} */
let typed = [];
let recalled = 0;
let wantsAnswer = false;
const draft = { text: "" };

/** Leaves out the lists that the lobby asked for by itself, and the advice after each. @param {Item[]} items */
export function worthLogging(items) {
	const isList = (/** @type {Item} */ { event }) =>
		["listing", "people"].includes(`${event?.kind}`) ||
		(event?.kind === "remark" && event.data.kind === "what_to_do_with_people");
	const isWanted = wantsAnswer || !items.some(isList);
	wantsAnswer = false;
	return isWanted ? items : items.filter((item) => item.event && !isList(item));
}

/** @param {string} text */
export function log(text, isTyped = false) {
	if (!text) return;
	count += 1;
	lines.push({ key: count, text, isTyped });
	if (lines.length > MOST_LINES) lines.shift();
}

export function liveRegion() {
	const spoken = lines.slice(-MOST_SPOKEN).filter(({ isTyped }) => !isTyped);
	const props = { role: "log", "aria-label": "What has happened" };
	return h(
		"div.unseen",
		props,
		spoken.map(({ key, text }) => h("p", { key }, text)),
	);
}

/** @param {string} line */
function submit(line) {
	if (!send(line)) return;
	log(line, true);
	if (line.trim()) typed = [...typed.slice(1 - MOST_TYPED), line];
	recalled = typed.length;
	wantsAnswer = true;
	draft.text = "";
}

/** @param {KeyboardEvent} event */
function recallLine(event) {
	const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
	if (!step) return;
	event.preventDefault();
	recalled = Math.max(0, Math.min(typed.length, recalled + step));
	draft.text = typed[recalled] ?? "";
}

export function commandsSheet() {
	const input = { ...VERBATIM, maxlength: 1000, onkeydown: recallLine, drawn: focusOnDesktop };
	return sheet(
		{ title: "Commands", isTall: true },
		feed(
			"Log",
			lines.map(({ key, text, isTyped }) =>
				h("p.logged", { key, class: { typed: isTyped } }, text),
			),
		),
		lineForm({ label: "A line, like help", action: "Enter", icon: "send", draft, input }, submit),
	);
}
