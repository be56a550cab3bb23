// Ships, seen from above. Each points right, along the x axis, and a cell is `CELL` units long.

import { h } from "../../core/dom.js";
import { isDown } from "./cells.js";

/**
 * @import { Child, Props } from "../../core/dom.js"
 * @import { Ship, ShipKind } from "../../types.js"
 */

export const CELL = 20;

/** @param {number} length @param {number} beam Half the width. @param {number} inset */
function outline(length, beam, inset = 0) {
	const [stern, bow, side] = [1.5 + inset, length - 1 - inset * 2.5, beam - inset];
	const shoulder = length - Math.min(20, length * 0.55);
	const half = `${bow - 6} ${side}`;
	return `M${stern + 4} ${-side}H${shoulder}Q${bow - 6} ${-side} ${bow} 0Q${half} ${shoulder} ${side}H${stern + 4}Q${stern} ${side} ${stern} 0T${stern + 4} ${-side}Z`;
}

/** @param {number} length @param {number} beam */
const hull = (length, beam) => [
	h("path.hull", { d: outline(length, beam) }),
	h("path.deck", { d: outline(length, beam, 1.3) }),
];

/** @param {number} x @param {number} way 1 for forward, -1 for aft. */
const turret = (x, way, r = 2.8) => [
	h("path.gun", { d: `M${x} -1h${way * r * 2.3}M${x} 1h${way * r * 2.3}` }),
	h("circle.works", { cx: x, r }),
];

/** @param {number} x @param {number} width @param {number} height */
const works = (x, width, height, y = 0) =>
	h("rect.works", { x, y: y - height / 2, width, height, rx: 1.6 });

/** @param {number} cx */
const funnel = (cx, cy = 0) => h("ellipse.funnel", { cx, cy, rx: 1.9, ry: 1.4 });

/** @param {number} x @param {number} y */
const plane = (x, y) =>
	h("path.plane", { d: `M${x} ${y}h6M${x + 4} ${y - 2.4}v4.8M${x + 0.5} ${y - 1}v2` });

/** @type {Record<string, (length: number) => Child>} */
const DESIGNS = {
	boat: (length) => [hull(length, 5), works(5, 6, 4.6)],
	destroyer: (length) => [
		hull(length, 5.6),
		works(8, 14, 5.4),
		funnel(12),
		funnel(17),
		turret(26, 1, 2.3),
	],
	submarine: (length) => [
		h("path.hull", { d: "M3 -6h3l3 6-3 6H3z" }),
		h("path.hull", { d: `M2 0Q12 -5.5 24 -5.5H${length - 10}a8 5.5 0 0 1 0 11H24Q12 5.5 2 0z` }),
		h("path.plane", { d: `M13 0H${length - 8}` }),
		works(length / 2 + 3, 2.4, 13),
		works(length / 2 - 4, 14, 5),
		funnel(length / 2 + 5),
	],
	cruiser: (length) => [
		hull(length, 6.6),
		turret(12, -1),
		works(18, 20, 7),
		funnel(23),
		funnel(29),
		works(33, 5, 9),
		turret(length - 17, 1),
	],
	battleship: (length) => [
		hull(length, 7.8),
		turret(12, -1, 3.2),
		turret(22, -1, 3.2),
		works(28, 20, 8.4),
		funnel(32),
		funnel(38),
		works(42, 6, 11),
		turret(length - 17, 1, 3.2),
		turret(length - 27, 1, 3.2),
	],
	carrier: (length) => [
		h("path.hull", { d: `M2 -6l8-2.5H${length - 20}l18 4v9l-18 4H10L2 6z` }),
		h("path.runway", { d: `M5 2H${length - 5}` }),
		works(length * 0.52, 16, 5, -5),
		funnel(length * 0.52 + 5, -5),
		[14, 24, 34].map((x) => plane(x, -4.5)),
	],
};

/** A kind that has no drawing of its own looks like another of its length. @param {ShipKind} kind */
export function drawing({ name, length }) {
	const byLength = ["boat", "destroyer", "cruiser", "battleship"][length - 1] ?? "carrier";
	return (DESIGNS[name] ?? DESIGNS[byLength])(length * CELL);
}

/** A ship in its place on a board. @param {Ship} ship @param {Props} [props] */
export function placed({ name, cells }, props = {}) {
	const [x, y] = [cells[0].column * CELL, cells[0].row * CELL];
	const transform = isDown(cells)
		? `translate(${x + CELL / 2} ${y})rotate(90)`
		: `translate(${x} ${y + CELL / 2})`;
	return h(
		"g",
		{ key: transform + name, transform },
		h("g.ship", props, drawing({ name, length: cells.length })),
	);
}

/** A ship by itself. @param {ShipKind} kind */
export function portrait(kind, isWreck = false) {
	const length = kind.length * CELL;
	return h(
		"svg.portrait",
		{ viewBox: `0 -10 ${length} 20`, style: { "--length": kind.length }, "aria-hidden": true },
		h("g.ship", { class: { wreck: isWreck } }, drawing(kind)),
		isWreck && h("path.struck", { d: `M2 7L${length - 2} -7` }),
	);
}
