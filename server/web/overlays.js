// What shows over any screen: a challenge, and the state of the connection.

import { h } from "./core/dom.js";
import { changeName, reconnect, send } from "./core/session.js";
import { button } from "./ui/controls.js";
import { flag } from "./ui/icons.js";
import { untyped } from "./ui/refusal.js";
import { describe } from "./ui/words.js";

/** @param {import("./types.js").View} view */
export function drawChallenge({ challenge }) {
	if (!challenge) return null;
	const { id, name, setup, is_own } = challenge;
	const title = is_own ? `Waiting for ${name} to answer…` : `${name} challenges you`;
	return h(
		"section.challenge",
		{ key: id, "aria-label": "Challenge" },
		h("div.row", flag(name), h("span.text", h("b", title), h("small", describe(setup)))),
		h(
			"div.actions",
			button(is_own ? "Take it back" : "Decline", () => send("decline")),
			!is_own && button("Accept", () => send("accept"), { kind: "primary" }),
		),
	);
}

const BLOCKED =
	"The server answers, but the game’s WebSocket does not get through. If there is a proxy in " +
	"between, it must pass on the Upgrade header, and the Host header.";

/** @param {import("./core/socket.js").Link} link */
export function drawLink(link) {
	if (link.kind === "open") return null;
	const notice = (/** @type {import("./core/dom.js").Child[]} */ ...content) =>
		h("div.offline", { class: { [link.kind]: true } }, h("div.card", { role: "alert" }, content));
	switch (link.kind) {
		case "connecting":
			return notice(h("h2.waiting", "Connecting"));
		case "lost":
			return notice(
				h("h2.waiting", "Reconnecting"),
				h("p", link.why || "Nothing is lost. Stay on this page."),
			);
		case "blocked":
			return notice(h("h2.waiting", "Still trying"), h("p", BLOCKED));
		case "dismissed":
			return notice(
				h("h2", "Not connected"),
				h("p", untyped(link.why)),
				h(
					"div.actions",
					button("Change name", changeName),
					button("Connect again", reconnect, { kind: "primary" }),
				),
			);
	}
}
