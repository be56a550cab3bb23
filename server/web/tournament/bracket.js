// A knockout's rounds, side by side.

import { h } from "../core/dom.js";
import { nameplate } from "./table.js";
import { roundName, winnerOf } from "./words.js";

/** @import { Tournament } from "../types.js" */

/** @param {Tournament} tournament @param {number} round @param {number} slot */
function tieAt({ ties }, round, slot) {
	return ties.find((tie) => tie.round === round && tie.slot === slot);
}

/** @param {Tournament} tournament @param {number} round @param {number} slot */
function pairing(tournament, round, slot) {
	const tie = tieAt(tournament, round, slot);
	const winner = winnerOf(tie);
	// After the first round, each player is drawn on the side that they came from, even while
	// they wait for the other.
	const arrivals = [0, 1].map((side) => winnerOf(tieAt(tournament, round - 1, slot * 2 + side)));
	const rows = tie && arrivals.includes(null) ? [tie.first, tie.second] : arrivals;
	/** @param {number | null} row */
	const contender = (row) => {
		if (row === null) return h("p.contender.vacant", tie ? "Bye" : "To come");
		const hasScore = tie && tie.second !== null && tournament.info.best_of > 1;
		const looks = { out: winner !== null && winner !== row, own: row === tournament.own };
		const tick = winner === row && h("span", { role: "img", "aria-label": "won" }, "✓");
		return h(
			"p.contender",
			{ class: looks },
			nameplate(tournament.standings[row]),
			hasScore ? tie.wins[row === tie.first ? 0 : 1] : tick,
		);
	};
	const isLive = tie?.state.kind === "playing";
	return h("li", h("div.tie", { class: { live: isLive } }, rows.map(contender)));
}

/**
 * The part of the bracket that leads from round `first` to tie number `part` of round `last`.
 * @param {Tournament} tournament
 */
export function bracket(tournament, first = 1, last = tournament.rounds, part = 0) {
	const rounds = Array.from({ length: last - first + 1 }, (_, index) => {
		const round = first + index;
		const length = 2 ** (last - round);
		const ties = Array.from({ length }, (_, at) => pairing(tournament, round, part * length + at));
		return h("div.bracket-round", h("h3", roundName(tournament, round)), h("ul", ties));
	});
	return h("div.bracket", rounds);
}
