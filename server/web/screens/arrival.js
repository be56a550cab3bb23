// The first screen: what this is, who is inviting, and one field for a name or a password.

import { h } from "../core/dom.js";
import { BROKEN_LINK, isBroken } from "../core/places.js";
import { path, show } from "../core/route.js";
import { fillIn, send } from "../core/session.js";
import { seascape } from "../games/battleships/seascape.js";
import { button, focusOnDesktop, lineForm, row, VERBATIM } from "../ui/controls.js";
import { flag, icon } from "../ui/icons.js";
import { explain } from "../ui/refusal.js";
import { describe } from "../ui/words.js";

/** @import { ConsoleEvent, Invite, Prompt, Setup } from "../types.js" */

const LINKS = new Map([
	["match", "show you match"],
	["replay", "replay match"],
	["tournament", "show you tournament"],
]);

const name = { text: "" };
const code = { text: "" };
const password = { text: "" };
let hasCode = false;
if (path()[0] === "login") {
	hasCode = true;
	code.text = path()[1] ?? "";
}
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
		return lineForm(parts, (text) => {
			// A code works once, so it must not stay in the address.
			if (path()[0] === "login") show([]);
			send(`login ${text}`);
		});
	}
	const input = { ...common, autocomplete: "nickname", autocorrect: "off", spellcheck: "false" };
	return lineForm({ label: "Your name", action: "Come aboard", draft: name, input }, fillIn);
}

/** @param {string} text */
function givePassword(text) {
	error = "";
	password.text = "";
	fillIn(text);
}

function askPassword() {
	const input = { ...common, ...VERBATIM, type: "password" };
	return [
		h("p", "This server has a password. Ask its host."),
		lineForm({ label: "Password", action: "Let me in", draft: password, input }, givePassword),
		h("p.error", { role: "alert" }, error),
		button("Use another name", () => givePassword(""), { kind: "bare" }),
	];
}

/** What the link that was followed is for. @param {Invite | null} invite */
function purpose(invite) {
	/** @param {string} from @param {string} words @param {Setup} setup */
	const card = (from, words, setup) =>
		h(
			"div.card.row",
			flag(from),
			h("span.text", h("b", `${from} ${words}`), h("small", describe(setup))),
		);
	if (invite?.kind === "table") return card(invite.host, "invites you to play", invite.setup);
	if (invite?.kind === "tournament")
		return card(invite.organiser, "invites you to a tournament", invite.setup);
	if (invite) return h("p.card", `That link no longer works. ${invite.cause}`);
	if (isBroken(path())) return h("p.card", BROKEN_LINK);
	const [kind, id] = path();
	if (kind === "host") return h("p.card", "Give yourself a name, to open the host’s page.");
	if (kind === "login") return h("p.card", "This link brings a name to this browser.");
	const deed = LINKS.get(kind);
	if (deed) return h("p.card", `Give a name, and this link will ${deed} ${id}.`);
	return h("p", "Battleships, War and Josephus, against a friend or the computer. No account.");
}

/** @param {Prompt | null} prompt */
function askName(prompt) {
	const { invitation = null, known = [] } = prompt?.kind === "name" ? prompt : {};
	const own = known.map((name) =>
		row({ key: name, lead: flag(name), title: `Play as ${name}`, end: icon("next") }, () =>
			fillIn(name),
		),
	);
	const swap = () => {
		hasCode = !hasCode;
		error = "";
	};
	return [
		purpose(invitation),
		own.length > 0 && h("ul.list", own),
		hasCode &&
			path()[0] !== "login" &&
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
		button("Resign that match", () => send("y")),
		button("Use another name", () => send("n"), { kind: "bare" }),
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
