// One side's fleet as a row of ships, with the sunk ones struck out.

import { h } from "../../core/dom.js";
import { whose } from "../../ui/words.js";
import { player } from "../game.js";
import { portrait } from "./ships.js";

/** @import { BattleshipsPosition, MatchHeader, Side } from "../../types.js" */

/** A larger fleet is shown as a count for each kind of ship. */
const MOST_DRAWN = 6;

/** @param {MatchHeader} header @param {BattleshipsPosition} position @param {Side} side */
export function fleetRow(header, { rules, boards }, side) {
	const afloat = boards[side].afloat.map(({ name }) => name);
	const label = `${whose(header, side)} ships afloat: ${afloat.join(", ") || "none"}`;
	const count = h("small", `${afloat.length}/${rules.fleet.length}`);
	const longestFirst = [...rules.fleet].reverse();
	const ships = longestFirst.map((kind, at) => {
		const isAlike = (/** @type {string} */ name) => name === kind.name;
		const left = afloat.filter(isAlike).length;
		const earlier = longestFirst.slice(0, at).filter(({ name }) => isAlike(name)).length;
		if (rules.fleet.length <= MOST_DRAWN) return portrait(kind, earlier >= left);
		return (
			earlier === 0 &&
			h("span.kind", h("i", { style: { "--length": kind.length }, class: { gone: !left } }), left)
		);
	});
	const row = h("div.ships", { role: "img", "aria-label": label }, ships);
	return h(`div.fleet.${side}`, player(header, side, count), row);
}
