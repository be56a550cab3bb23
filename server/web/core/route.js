// The address bar and the Back button, which both follow the screen. A path is what comes after
// `#/`, like `replay/12`.
//
// The browser's history holds no places. It has a blank entry for each step that Back can take, so
// Back can never land on a screen that is out of date.

import { redraw } from "./dom.js";

/** The steps from the lobby to each kind of path, where that can be more than one. */
const STEPS = new Map([
	["match", 2],
	["replay", 2],
]);

let shown = pathInAddress();
/** @type {string[]} */
let open = history.state?.sheet ?? [];
/** How many of this page's entries lie behind the present one. @type {number} */
let depth = history.state?.depth ?? 0;

function pathInAddress() {
	// A query string's parser decodes each part, and never throws.
	const decoded = (/** @type {string} */ part) => new URLSearchParams(`p=${part}`).get("p") ?? "";
	return location.hash.split("/").slice(1).filter(Boolean).map(decoded);
}

export const path = () => shown;

/** The open sheet's name, and what it is about. Empty if none is open. */
export const sheet = () => open;

/** @param {(string | number)[]} parts @param {string | null} [home] In place of the page's own. */
export function address(parts, home) {
	const hash = parts.map((part) => `/${encodeURIComponent(part)}`).join("");
	return (home ?? location.origin + location.pathname) + (hash && `#${hash}`);
}

function write() {
	const toPath = shown.length ? (STEPS.get(shown[0]) ?? 1) + Number(shown[2] === "review") : 0;
	while (depth < toPath + Math.sign(open.length)) {
		history.replaceState({ depth, sheet: [] }, "", address([]));
		depth += 1;
		history.pushState(null, "");
	}
	history.replaceState({ depth, sheet: open }, "", address(shown));
	redraw();
}

/** @param {(string | number)[]} parts @param {string[]} [sheet] */
export function show(parts, sheet = []) {
	shown = parts.map(String);
	open = sheet;
	write();
}

/** @param {string[]} sheet */
export const openSheet = (...sheet) => show(shown, sheet);

export const closeSheet = () => show(shown);

/**
 * @param {() => boolean} back Takes a step back, or returns `false` if there is none to take.
 * @param {(...parts: string[]) => void} go Follows an address that the player has given.
 */
export function listen(back, go) {
	addEventListener("popstate", ({ state }) => {
		const [before, given] = [depth, pathInAddress()];
		depth = state?.depth ?? depth + 1;
		if (!state) go(...given);
		else if (depth < before && !back()) return history.back();
		write();
	});
}
