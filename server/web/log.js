// What has happened, in sentences. The Commands sheet shows them, and a screen reader hears them.

import { h } from "./core/dom.js";

/** @import { Item } from "./types.js" */

const MOST_LINES = 400;
const MOST_SPOKEN = 8;

/** @type {{key: number, text: string, isTyped: boolean}[]} */
export const lines = [];
let count = 0;
let wantsAnswer = false;

/** Leaves out the lists that a screen asked for by itself, and the advice after each. @param {Item[]} items */
export function worthLogging(items) {
	const isList = (/** @type {Item} */ { event }) =>
		["listing", "people"].includes(`${event?.kind}`) ||
		(event?.kind === "tournament" && event.data.occasion.kind === "asked") ||
		(event?.kind === "remark" && event.data.kind === "what_to_do_with_people");
	const isWanted = wantsAnswer || !items.some(isList);
	wantsAnswer = false;
	return isWanted ? items : items.filter((item) => item.event && !isList(item));
}

/** @param {string} text */
export function log(text, isTyped = false) {
	wantsAnswer ||= isTyped;
	if (!text) return;
	count += 1;
	lines.push({ key: count, text, isTyped });
	if (lines.length > MOST_LINES) lines.shift();
}

export function liveRegion() {
	const spoken = lines.slice(-MOST_SPOKEN).filter(({ isTyped }) => !isTyped);
	const props = { role: "log", "aria-label": "What has happened" };
	return h(
		"div.unseen",
		props,
		spoken.map(({ key, text }) => h("p", { key }, text)),
	);
}
