// Ships under way, as a picture.

import { h } from "../../core/dom.js";
import { mark } from "./marks.js";
import { drawing } from "./ships.js";

/** @param {string} name @param {number} length @param {number} x @param {number} y */
export function underWay(name, length, x, y) {
	return h(
		"g",
		{ transform: `translate(${x} ${y})rotate(-18)` },
		h("path.wake", {
			d: `M${length * 20} 0Q${length * 10} -16 -30 -15M${length * 20} 0Q${length * 10} 16 -30 15M0 0h-40`,
		}),
		h("g.ship", drawing({ name, length })),
	);
}

export function seascape() {
	return h(
		"svg.seascape",
		{ viewBox: "0 0 240 120", "aria-hidden": true },
		underWay("carrier", 5, 30, 60),
		underWay("battleship", 4, 112, 82),
		underWay("destroyer", 2, 48, 102),
		underWay("cruiser", 3, 166, 32),
		mark("miss", { column: 10, row: 4 }),
		mark("aimed", { column: 7, row: 3 }),
	);
}
