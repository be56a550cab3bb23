// Hides a match while its device changes hands.

import { h } from "../core/dom.js";
import { hasMoveInFlight, move } from "../core/session.js";
import { button } from "../ui/controls.js";
import { flag } from "../ui/icons.js";

/** @param {import("../types.js").MatchHeader} header @returns {import("./screen.js").Screen} */
export function curtain({ setup, names }) {
	const body = h(
		"div.page.curtain",
		flag(names.near),
		h("h2.display", `Pass it to ${names.near}`),
		h("p", `${names.far}, look away.`),
		button(`I am ${names.near}`, () => move("y"), { kind: "primary", isOff: hasMoveInFlight() }),
	);
	return { key: "curtain", title: setup.title, canGoBack: true, body };
}
