// What the host has said to everybody. It stays until the player puts it away.

import { h } from "./core/dom.js";
import { recall, remember } from "./core/storage.js";
import { button } from "./ui/controls.js";

/** @type {{kind: "announcement" | "motd", text: string} | null} */
let shown = null;

/** @param {import("./types.js").ConsoleEvent} event */
export function hear(event) {
	if (event.kind !== "news") return;
	const news = event.data;
	// The message of the day comes again with every reconnection.
	const isNewMotd = news.kind === "motd" && news.text !== recall("motd");
	if (news.kind === "announcement" || isNewMotd) shown = news;
}

function putAway() {
	if (shown?.kind === "motd") remember("motd", shown.text);
	shown = null;
}

export function drawAnnouncement() {
	if (!shown) return null;
	return h(
		"section.announcement",
		{ key: shown.text, "aria-label": "From the host" },
		h("p", h("small", "From the host"), h("b", shown.text)),
		button("OK", putAway),
	);
}
