// The text log with its line of input.

import { h } from "../core/dom.js";
import { send } from "../core/session.js";
import { lines, log } from "../log.js";
import { focusOnDesktop, lineForm, VERBATIM } from "../ui/controls.js";
import { feed, sheet } from "../ui/sheet.js";

const MOST_TYPED = 100;

/** @type {string[]} */
let typed = [];
let recalled = 0;
const draft = { text: "" };

/** @param {string} line */
function submit(line) {
	if (!send(line)) return;
	log(line, true);
	if (line.trim()) typed = [...typed.slice(1 - MOST_TYPED), line];
	recalled = typed.length;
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
