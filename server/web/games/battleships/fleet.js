// One side's fleet as a row of ships, with the sunk ones struck out.

import { h } from "../../core/dom.js";
import { whose } from "../../ui/words.js";
import { player } from "../game.js";
import { portrait } from "./ships.js";

/** @import { BattleshipsPosition, MatchHeader, Side } from "../../types.js" */

/** @param {MatchHeader} header @param {BattleshipsPosition} position @param {Side} side */
export function fleetRow(header, { rules, boards }, side) {
	const afloat = boards[side].afloat.map(({ name }) => name);
	const label = `${whose(header, side)} ships afloat: ${afloat.join(", ") || "none"}`;
	const count = h("small", `${afloat.length}/${rules.fleet.length}`);
	const ships = rules.fleet.toReversed().map((kind) => {
		const index = afloat.indexOf(kind.name);
		if (index >= 0) afloat.splice(index, 1);
		return portrait(kind, index < 0);
	});
	const row = h("div.ships", { role: "img", "aria-label": label }, ships);
	return h(`div.fleet.${side}`, player(header, side, count), row);
}
