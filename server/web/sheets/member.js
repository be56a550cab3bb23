// What the operator can do to one person.

import { h, redraw } from "../core/dom.js";
import { closeSheet } from "../core/route.js";
import { send } from "../core/session.js";
import { memberCalled } from "../screens/host.js";
import { presenceOf } from "../screens/lobby.js";
import { button, lineForm } from "../ui/controls.js";
import { invitation } from "../ui/share.js";
import { sheet } from "../ui/sheet.js";
import { quoted } from "../ui/words.js";

const newName = { text: "" };
/** @type {{name: string, code: string, link: string | null} | null} */
let given = null;
let isForgetting = false;

/** @param {import("../types.js").ConsoleEvent} event */
export function hear(event) {
	if (event.kind === "report" && event.data.kind === "link_code") given = event.data;
}

/** A harmless name is ready, so that a rude one goes in one more tap. */
function start() {
	newName.text = `Player ${100 + Math.floor(Math.random() * 900)}`;
	given = null;
	isForgetting = false;
}

/** @param {string} line */
function finish(line) {
	send(line);
	closeSheet();
}

/** @param {string} name */
function choices(name) {
	if (given?.name === name) {
		const words = h("p", "In a terminal, they give this for their name:", h("code", given.code));
		return invitation("The link", given.link ?? "", words, `${name} scans this. It works once.`);
	}
	/** @param {string} label @param {"danger"} [kind] */
	const order = (label, kind) =>
		button(label, () => finish(`${label.toLowerCase()} ${name}`), { kind });
	if (isForgetting) {
		const effect = "Their name and chat go for good. Backups and logs still hold the name.";
		return [h("p", effect), h("div.actions", button("Go back", start), order("Forget", "danger"))];
	}
	const { banned, silenced } = memberCalled(name) ?? {};
	const forget = () => {
		isForgetting = true;
	};
	return [
		lineForm({ label: "New name", action: "Rename", draft: newName }, (text) =>
			finish(`rename ${quoted(name)} to ${quoted(text)}`),
		),
		h(
			"div.actions",
			order(silenced ? "Unsilence" : "Silence"),
			presenceOf(name) && order("Kick"),
			banned ? order("Unban") : order("Ban", "danger"),
		),
		h(
			"div.actions",
			!banned && button("Give name back", () => send(`link ${name}`)),
			button("Forget…", forget),
		),
	];
}

/** @param {import("../types.js").View} view @param {string} name */
export function memberSheet({ is_operator }, name) {
	/** @param {HTMLElement} _ @param {boolean} isNew */
	const drawn = (_, isNew) => {
		if (!isNew) return;
		start();
		redraw();
	};
	return is_operator && sheet({ title: name }, h("div.stack", { drawn }, choices(name)));
}
