// What is drawn on one cell. Each differs in shape as well as in colour.

import { h } from "../../core/dom.js";
import { nameOf } from "./cells.js";
import { CELL } from "./ships.js";

/**
 * @import { Child } from "../../core/dom.js"
 * @import { Cell } from "../../types.js"
 */

const FLAME = "M0-8C1-4 6-2 6 2a6 6 0 0 1-12 0c0-2 1-3 2-5 1 1 1 2 2 2 0-3 0-5 2-7z";
const BURST = "M0-13l3 7 7-4-3 7 7 3-7 3 3 7-7-4-3 7-3-7-7 4 3-7-7-3 7-3-3-7 7 4z";

/** @param {string} shape */
const spray = (shape) =>
	[0, 1, 2, 3, 4, 5, 6].map((at) => h(shape, { r: 1.5, style: { "--turn": `${at / 7}turn` } }));

/** @satisfies {Record<string, () => Child>} */
const MARKS = {
	miss: () => [h("circle.ripple", { r: 5.5 }), h("circle", { r: 2.4 })],
	cleared: () => h("path", { d: "M-4 0q2-2.5 4 0t4 0" }),
	hit: () => [h("circle", { r: 8.5 }), h("path", { d: FLAME }), h("path.core", { d: FLAME })],
	sunk: () => h("path", { d: "M-2.5-2.5l5 5M2.5-2.5l-5 5" }),
	last: () => h("path", { d: "M-9-4v-5h5M4-9h5v5M9 4v5H4M-4 9h-5V4" }),
	aimed: () => [h("circle", { r: 6 }), h("path", { d: "M0-10v6M0 4v6M-10 0h6M4 0h6" })],
	suggested: () => h("path", { d: "M0-10L10 0 0 10-10 0z" }),
	end: () => h("circle", { r: 5 }),
	shell: () => h("circle", { r: 2.6 }),
	splash: () => [h("circle.wave", { r: 12 }), h("circle.wave", { r: 7 }), spray("circle.drop")],
	blast: () => [h("path", { d: BURST }), h("circle.wave", { r: 15 }), spray("circle.drop")],
};

/** @param {keyof typeof MARKS} kind @param {Cell} at @param {Record<string, string | number>} [style] */
export function mark(kind, at, style = {}) {
	const transform = `translate(${(at.column + 0.5) * CELL} ${(at.row + 0.5) * CELL})`;
	return h("g", { key: kind + nameOf(at), transform }, h(`g.${kind}`, { style }, MARKS[kind]()));
}

/** @param {Cell} at @param {number} warmth From 0 to 1. */
export function heat({ column, row }, warmth) {
	const box = { x: column * CELL, y: row * CELL, width: CELL, height: CELL };
	// From violet through red to yellow: each step is lighter, so it reads without colour too.
	const fill = `hsl(${265 + 145 * warmth} 85% ${30 + 32 * warmth}%)`;
	return h("rect.heat", { ...box, fill, "fill-opacity": 0.35 + 0.6 * warmth });
}
