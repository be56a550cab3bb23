// A code that carries the player's name to another device.

import { h } from "../core/dom.js";
import { linkTo, send } from "../core/session.js";
import { invitation } from "../ui/share.js";
import { sheet } from "../ui/sheet.js";
import { timeSpan } from "../ui/words.js";

/** @type {{code: string, seconds: number} | null} */
let given = null;

/** @param {import("../types.js").ConsoleEvent} event */
export function hear(event) {
	if (event.kind === "link_code") given = event.data;
}

/** Forgets the last code, which the new one cancels. */
function askForCode() {
	given = null;
	send("link");
}

/** @param {{code: string, seconds: number}} given */
function offer({ code, seconds }) {
	const words = h("p", "In a terminal, give this code for your name:", h("code", code));
	return [
		invitation("The link", linkTo("login", code), words, "Scan this there, or open the link."),
		h("p.note", `It works once, for ${timeSpan(seconds)}. Whoever has it can play as you.`),
	];
}

export function linkSheet() {
	return sheet(
		{ title: "Play on another device" },
		h("div.stack", { drawn: (_, isNew) => isNew && askForCode() }, given && offer(given)),
	);
}
