// The player's own table, while nobody has sat down.

import { h } from "../core/dom.js";
import { closeSheet } from "../core/route.js";
import { linkTo, send } from "../core/session.js";
import { button, stayAwakeNote } from "../ui/controls.js";
import { invitation } from "../ui/share.js";
import { sheet } from "../ui/sheet.js";
import { describe } from "../ui/words.js";
import { page } from "./screen.js";

/** @param {import("../types.js").OwnTable} table */
export function waiting({ id, setup, code, is_slow }) {
	const link = `${linkTo()}?join=${code ?? id}`;
	return page(
		`Table ${id}`,
		h("div.centred", h("h2.display.waiting", "Waiting for a friend"), h("p", describe(setup))),
		invitation(
			"The table’s link",
			link,
			code
				? h("p", "Or they join by this private code:", h("code", code))
				: h("p.note", "Anybody in the lobby can sit down too."),
		),
		is_slow
			? h("p.note.centred", "You can close this page. The table waits for 7 days.")
			: stayAwakeNote(),
		h(
			"div.actions",
			button("Close the table", () => send("leave")),
		),
	);
}

/** @param {import("../types.js").View} view */
export function closeTableSheet({ screen }) {
	if (screen.kind !== "table") return null;
	const actions = h(
		"div.actions",
		button("Close it", () => send("leave"), { kind: "danger" }),
		button("Keep waiting", closeSheet, { kind: "primary" }),
	);
	return sheet({ title: "Close the table?" }, h("p", "Its link will stop working."), actions);
}
