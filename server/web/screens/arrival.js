// The first screen: what this is, who is inviting, and one field for a name or a password.

import { h } from "../core/dom.js";
import { send } from "../core/session.js";
import { seascape } from "../games/battleships/seascape.js";
import { button, focusOnDesktop, lineForm, VERBATIM } from "../ui/controls.js";
import { flag } from "../ui/icons.js";
import { explain } from "../ui/refusal.js";
import { describe } from "../ui/words.js";

/** @import { ConsoleEvent, Prompt } from "../types.js" */

const name = { text: "" };
const code = { text: "" };
const password = { text: "" };
let hasCode = false;
let error = "";

/** @param {ConsoleEvent} event */
export function hear(event) {
	if (event.kind === "error") error = explain(event.data);
	if (event.kind === "welcome" || event.kind === "greeting") error = "";
}

const common = { drawn: focusOnDesktop, enterkeyhint: "go", required: true };

function form() {
	if (hasCode) {
		const input = { ...common, ...VERBATIM };
		const parts = { label: "Five-word code", action: "Sign in", draft: code, input };
		return lineForm(parts, (text) => send(`login ${text}`));
	}
	const input = { ...common, autocomplete: "nickname", autocorrect: "off", spellcheck: "false" };
	return lineForm({ label: "Your name", action: "Come aboard", draft: name, input }, send);
}

/** @param {string} line */
function answer(line) {
	error = "";
	password.text = "";
	send(line);
}

function askPassword() {
	const input = { ...common, ...VERBATIM, type: "password" };
	return [
		h("p", "This server has a password. Ask its host."),
		lineForm({ label: "Password", action: "Let me in", draft: password, input }, answer),
		h("p.error", { role: "alert" }, error),
		button("Use another name", () => answer(""), { kind: "bare" }),
	];
}

/** @param {Prompt | null} prompt */
function askName(prompt) {
	const table = prompt?.kind === "name" && prompt.invitation;
	const invitation =
		table &&
		h(
			"div.card.row",
			flag(table.host),
			h(
				"span.text",
				h("b", `${table.host} invites you to play`),
				h("small", describe(table.setup)),
			),
		);
	const swap = () => {
		hasCode = !hasCode;
		error = "";
	};
	return [
		invitation ||
			h("p", "Battleships, War and Josephus, against a friend or the computer. No account."),
		hasCode &&
			h(
				"p.note",
				"On the device that has your name, open the menu for a code. Or ask the host for one.",
			),
		form(),
		h("p.error", { role: "alert" }, error),
		button(hasCode ? "Use a new name" : "Use my name from another device", swap, { kind: "bare" }),
	];
}

function askToResign() {
	return [
		h("p", "You are in a match whose fleet is sealed on another device. It can go on only there."),
		button("Resign that match", () => answer("y")),
		button("Use another name", () => answer("n"), { kind: "bare" }),
	];
}

/** @param {Prompt | null} prompt */
function ask(prompt) {
	if (prompt?.kind === "fleet_elsewhere") return askToResign();
	return prompt?.kind === "password" ? askPassword() : askName(prompt);
}

/** @param {Prompt | null} prompt @returns {import("./screen.js").Screen} */
export function arrival(prompt) {
	const question = ask(prompt);
	const page = h("div.page", h("h2.display", "All hands to the table"), question);
	return { key: "arrival", title: "Wardroom", body: h("div.arrival", seascape(), page) };
}
