// What has happened, in sentences. The Commands sheet shows them, and a screen reader hears them.

import { h } from "./core/dom.js";

const MOST_LINES = 400;
const MOST_SPOKEN = 8;

/** @type {{key: number, text: string, isTyped: boolean}[]} */
export const lines = [];
let count = 0;

/** @param {string} text */
export function log(text, isTyped = false) {
	if (!text) return;
	count += 1;
	lines.push({ key: count, text, isTyped });
	if (lines.length > MOST_LINES) lines.shift();
}

export function clearLog() {
	lines.length = 0;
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
