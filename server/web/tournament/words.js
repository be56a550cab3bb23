// Phrases about a tournament.

import { describe } from "../ui/words.js";

/** @import { Matchup, Tournament, TournamentRound, TournamentRow } from "../types.js" */

const FORMATS = { league: "League", swiss: "Swiss", knockout: "Knockout", arena: "Arena" };

/** @param {TournamentRow} info */
export const formatOf = ({ format }) => FORMATS[format];

/** @param {TournamentRow} info */
export const title = ({ setup, format }) => `${setup.title} · ${FORMATS[format]}`;

/** @param {TournamentRow} info */
export const rules = ({ setup, best_of }) =>
	describe(setup) + (best_of > 1 ? ` · best of ${best_of}` : "");

/** Its time, until it begins. @param {Tournament} tournament */
export const length = ({ info, seconds_left }) =>
	info.stage === "open" && seconds_left ? ` · ${Math.ceil(seconds_left / 60)} minutes` : "";

/** Like `2½`. @param {number} value */
export const points = (value) =>
	`${Math.floor(value) || ""}${["", "¼", "½", "¾"][(value * 4) % 4]}` || "0";

/** @param {Tournament} tournament @param {number} round */
export const roundName = ({ bracket_rounds, rounds }, round) =>
	bracket_rounds[round - 1]?.name ?? (rounds ? `Round ${round} of ${rounds}` : "Under way");

/** Like "round 2" or "the final". @param {TournamentRound} round */
export const roundInSentence = ({ number, name }) =>
	name ? `the ${name.toLowerCase()}` : `round ${number}`;

/** @param {Tournament} tournament */
export function stage(tournament) {
	const names = { open: "Open for entries", finished: "Finished", cancelled: "Cancelled" };
	const now = tournament.info.stage;
	return now === "running" ? roundName(tournament, tournament.round) : names[now];
}

/** The winner's row in the standings, once there is one. @param {Matchup | undefined} matchup */
export const winnerOf = (matchup) => (matchup?.state.kind === "over" ? matchup.state.winner : null);

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
