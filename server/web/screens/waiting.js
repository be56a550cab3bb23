// The player's own table, while nobody has sat down.

import { h } from "../core/dom.js";
import { address, back } from "../core/route.js";
import { button } from "../ui/controls.js";
import { invitation } from "../ui/share.js";
import { describe } from "../ui/words.js";
import { page } from "./screen.js";

/** @param {import("../types.js").OwnTable} table */
export function waiting({ id, setup, code }) {
	const link = `${address([])}?join=${code ?? id}`;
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
		h("div.actions", button("Close the table", back)),
	);
}
