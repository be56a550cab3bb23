// A knockout's rounds, side by side.

import { h } from "../core/dom.js";
import { nameplate } from "./table.js";
import { roundName, winnerOf } from "./words.js";

/** @import { Tournament } from "../types.js" */

/** @param {Tournament} tournament @param {number} round @param {number} slot */
function tieAt({ matchups }, round, slot) {
	return matchups.find((matchup) => matchup.round === round && matchup.slot === slot);
}

/** @param {Tournament} tournament @param {number} round @param {number} slot */
function pairing(tournament, round, slot) {
	const matchup = tieAt(tournament, round, slot);
	const winner = winnerOf(matchup);
	// After the first round, each player is drawn on the side that they came from, even while
	// they wait for the other.
	const arrivals = [0, 1].map((side) => winnerOf(tieAt(tournament, round - 1, slot * 2 + side)));
	const rows = matchup && arrivals.includes(null) ? [matchup.first, matchup.second] : arrivals;
	/** @param {number | null} row */
	const contender = (row) => {
		if (row === null) return h("p.contender.vacant", matchup ? "Bye" : "To come");
		const hasScore = matchup && matchup.second !== null && tournament.info.best_of > 1;
		const looks = { out: winner !== null && winner !== row, own: row === tournament.own };
		const tick = winner === row && h("span", { role: "img", "aria-label": "won" }, "✓");
		return h(
			"p.contender",
			{ class: looks },
			nameplate(tournament.standings[row]),
			hasScore ? matchup.wins[row === matchup.first ? 0 : 1] : tick,
		);
	};
	const isLive = matchup?.state.kind === "playing";
	return h("li", h("div.matchup", { class: { live: isLive } }, rows.map(contender)));
}

/**
 * The part of the bracket that leads from round `first` to matchup number `part` of round `last`.
 * @param {Tournament} tournament
 */
export function bracket(tournament, first = 1, last = tournament.rounds, part = 0) {
	const rounds = Array.from({ length: last - first + 1 }, (_, index) => {
		const round = first + index;
		const length = 2 ** (last - round);
		const matchups = Array.from({ length }, (_, at) =>
			pairing(tournament, round, part * length + at),
		);
		return h("div.bracket-round", h("h3", roundName(tournament, round)), h("ul", matchups));
	});
	return h("div.bracket", rounds);
}
