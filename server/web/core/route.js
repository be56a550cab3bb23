// The address bar and the Back button. A path is what follows `#/`, like `replay/12`. An open
// sheet is an entry in the history too, so that Back closes it.

import { redraw } from "./dom.js";

/** @typedef {{depth: number, sheet: string[]}} Entry */

/** @type {() => void} */
let moved = () => {};

/** @returns {Entry} */
function entry() {
	return history.state ?? { depth: 0, sheet: [] };
}

/** @returns {string[]} */
export function path() {
	// A query string's parser decodes each part, and never throws.
	const decoded = (/** @type {string} */ part) => new URLSearchParams(`p=${part}`).get("p") ?? "";
	return location.hash.split("/").slice(1).filter(Boolean).map(decoded);
}

/** The open sheet's name, and what it is about. Empty if none is open. */
export function sheet() {
	return entry().sheet;
}

/** @param {(string | number)[]} parts */
export function address(parts) {
	const hash = parts.map((part) => `/${encodeURIComponent(part)}`).join("");
	return location.origin + location.pathname + (hash && `#${hash}`);
}

/** @param {() => void} listener Runs when the player, and not the server, changes the path. */
export function onMove(listener) {
	moved = listener;
	addEventListener("popstate", () => {
		listener();
		redraw();
	});
}

/** @param {(string | number)[]} parts */
export function replace(parts) {
	history.replaceState({ depth: entry().depth, sheet: [] }, "", address(parts));
}

/** An open sheet's entry is used up, so Back does not reopen it. @param {(string | number)[]} parts */
export function push(parts) {
	if (sheet().length) replace(parts);
	else history.pushState({ depth: entry().depth + 1, sheet: [] }, "", address(parts));
}

/** @param {(string | number)[]} parts */
export function go(...parts) {
	push(parts);
	moved();
}

/** @param {string[]} sheet */
export function openSheet(...sheet) {
	const { depth, sheet: open } = entry();
	if (open.length) history.replaceState({ depth, sheet }, "");
	else history.pushState({ depth: depth + 1, sheet }, "");
}

/** Goes back a step, but never off the site. */
export function back() {
	if (entry().depth > 0) return history.back();
	replace([]);
	moved();
}
