// The standings, with a cross-table of results where there is room for one.

import { h } from "../core/dom.js";
import { flag } from "../ui/icons.js";
import { points } from "./words.js";

/**
 * @import { Child } from "../core/dom.js"
 * @import { Entrant, Matchup, Tournament } from "../types.js"
 * @typedef {{heading: Child, holds: (matchup: Matchup, row: number) => boolean}} Column
 */

const MOST_COLUMNS = 12;
/** Above this the server sends only the round in play, so earlier columns would be empty. */
const MOST_IN_SWISS_COLUMNS = 64;

/** One for each opponent in a league, and for each round in a Swiss. @param {Tournament} tournament @returns {Column[]} */
function columns({ info, standings, rounds }) {
	if (info.format === "league") {
		return standings.map(({ name }, other) => ({
			heading: [flag(name), h("span.unseen", name)],
			holds: (matchup, row) => row !== other && [matchup.first, matchup.second].includes(other),
		}));
	}
	if (info.format !== "swiss" || standings.length > MOST_IN_SWISS_COLUMNS) return [];
	return Array.from({ length: rounds }, (_, index) => ({
		heading: `R${index + 1}`,
		holds: (matchup) => matchup.round === index + 1,
	}));
}

/** The look, the mark, and the mark in words. @param {Matchup} matchup @param {number} row */
function outcome({ state, second }, row) {
	if (state.kind === "playing") return ["live", "●", "playing"];
	if (state.kind !== "over") return ["later", "·", "to come"];
	if (second === null) return ["won", "+", "a bye"];
	if (state.winner === row)
		return state.is_forfeit ? ["won", "+", "a walkover"] : ["won", "1", "won"];
	if (state.is_forfeit) return ["lost", "−", "forfeited"];
	return state.winner === null ? ["drawn", "½", "drew"] : ["lost", "0", "lost"];
}

/** @param {Matchup | undefined} matchup @param {number} row */
function cell(matchup, row) {
	if (!matchup) return h("td.mark");
	const [look, mark, words] = outcome(matchup, row);
	return h(`td.mark.${look}`, h("span", { role: "img", "aria-label": words }, mark));
}

/** @param {Entrant} entrant */
export function nameplate({ name, kind, is_withdrawn, is_removed, is_here }) {
	const remark =
		(is_removed && "removed") ||
		(is_withdrawn && "withdrawn") ||
		(!is_here && "away") ||
		(kind === "bot" && "bot");
	return h(
		"span.nameplate",
		flag(name),
		h("span.text", h("b", name), remark && h("small", remark)),
	);
}

/** @param {Tournament} tournament @param {number[]} [rows] Which rows of the standings to show. */
export function table(
	tournament,
	rows = [...tournament.standings.keys()],
	mostColumns = MOST_COLUMNS,
) {
	const all = columns(tournament);
	const results = all.length > mostColumns ? [] : all;
	const headings = [
		h("th", h("span.unseen", "Place")),
		h("th", h("span.unseen", "Name")),
		h("th", "Points"),
		h("th.wraps", tournament.info.format === "arena" ? "Won, %" : "Tie-break"),
		results.map(({ heading }) => h("th.mark", heading)),
	];
	/** @param {number} row */
	const line = (row) => {
		const entrant = tournament.standings[row];
		const matchups = tournament.matchups.filter(
			({ first, second }) => first === row || second === row,
		);
		return h(
			"tr",
			{ key: entrant.name, class: { own: row === tournament.own } },
			h("td.place", entrant.rank),
			h("th", { scope: "row" }, nameplate(entrant)),
			h("td.points", points(entrant.points)),
			h("td.place", points(entrant.tie_break)),
			results.map(({ holds }) =>
				cell(
					matchups.find((matchup) => holds(matchup, row)),
					row,
				),
			),
		);
	};
	return h("table.standings", h("thead", h("tr", headings)), h("tbody", rows.map(line)));
}
