// A short message that goes away by itself.

import { h, redraw } from "../core/dom.js";

const LEAST_MS = 2500;
const MS_A_CHARACTER = 45;

/** @type {{text: string, isError: boolean, key: number} | null} */
let shown = null;
let timer = 0;

/** @param {string} text */
export function toast(text, isError = false) {
	clearTimeout(timer);
	timer = setTimeout(clearToast, LEAST_MS + text.length * MS_A_CHARACTER);
	shown = { text, isError, key: timer };
	redraw();
}

export function clearToast() {
	shown = null;
	redraw();
}

/** A screen reader has heard it from the log. @param {boolean} isOverSheet */
export function drawToast(isOverSheet) {
	if (!shown) return null;
	const { text, isError, key } = shown;
	return h(
		"p.toast",
		{ key, class: { error: isError, high: isOverSheet }, "aria-hidden": true },
		text,
	);
}
