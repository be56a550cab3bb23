// How a match ended, and what can follow.

import { h } from "../core/dom.js";
import { back, go } from "../core/route.js";
import { hasMoveInFlight, move, session } from "../core/session.js";
import { gameOf } from "../games/index.js";
import { button } from "../ui/controls.js";
import { does, other, who, whose } from "../ui/words.js";

/**
 * @import { Ending, MatchView, Phase } from "../types.js"
 * @typedef {Extract<Phase, {kind: "finished"}>} Finished
 */

/** Whether a match with no winner was never played out, as opposed to drawn. @param {string} reason */
export const hasNoResult = (reason) => ["aborted", "abandoned", "lied"].includes(reason);

/** @param {Ending} ending */
const isDraw = ({ winner, reason }) =>
	!winner && !hasNoResult(reason) && !["timeout", "forfeit"].includes(reason);

/** @param {MatchView} match @param {Ending} ending */
function explain(match, ending) {
	const loser = ending.winner ? who(match.header, other(ending.winner)) : "Both";
	const losers = ending.winner ? whose(match.header, other(ending.winner)) : "A";
	const reasons = new Map([
		["resigned", `${loser} resigned.`],
		["claimed", `${loser} stayed away.`],
		["forfeit", `${loser} forfeited.`],
		["timeout", `${loser} ran out of time.`],
		["aborted", "Nobody wins, and it counts for nothing."],
		["abandoned", ending.revealed ? "It could not be finished." : "Nobody came back to finish it."],
		["lied", `${losers} sealed fleet was illegal, or did not fit the answers given.`],
		["unrevealed", `${losers} sealed fleet was not revealed in time.`],
	]);
	return reasons.get(ending.reason) ?? gameOf(match).summary(match, match.game, ending);
}

/** @param {MatchView} match @param {Finished} phase */
function facts({ header }, { ending, rematch }) {
	const { score, rating, verdict, is_void, winner } = ending;
	const gain = rating ? rating.after - rating.before : 0;
	const hasLeft =
		rematch === "off" &&
		header.perspective.is_seated &&
		!header.fixture &&
		session.view?.audience === "table";
	return [
		score && h("li", `${who(header, "near")} ${score.near} – ${score.far} ${header.names.far}`),
		rating && h("li", `Rating ${rating.after} (${gain < 0 ? "−" : "+"}${Math.abs(gain)})`),
		is_void &&
			winner &&
			h("li", header.fixture ? "Counts only in the tournament" : "Counts in no record"),
		isDraw(ending) && header.fixture?.round.needs_winner && h("li", "A level tie is played again"),
		ending.revealed === "not_yet" && h("li", "Stands once the winner’s fleet is revealed"),
		verdict === "server_cheated" && h("li.error", "The server’s answers do not fit its promises"),
		rematch === "offered" && h("li.offer", `${header.names.far} wants a rematch`),
		hasLeft && h("li", `${header.names.far} has left`),
	];
}

/** @param {MatchView} match @param {Finished} phase */
export function resultBanner(match, phase) {
	const { header } = match;
	const { winner, reason } = phase.ending;
	const level = isDraw(phase.ending) ? "A draw" : "Nobody wins";
	const undecided = hasNoResult(reason) ? "Called off" : level;
	const isSeated = header.perspective.is_seated;
	const headline = winner ? does(header, winner, "win") : undecided;
	return h(
		"div.result",
		{ class: { won: isSeated && winner === "near" } },
		h("h2.display", headline),
		h("p", explain(match, phase.ending)),
		h("ul.facts", facts(match, phase)),
	);
}

/** @param {MatchView} match @param {Finished} phase */
export function resultActions(match, { rematch }) {
	const { id, fixture, perspective } = match.header;
	// The tournament moves its players on in a few seconds, so there is no time for more.
	if (fixture && perspective.is_seated && fixture.tournament === session.view?.tournament?.id)
		return button("Standings", back, { kind: "primary" });
	const labels = { possible: "Rematch", offered: "Rematch", asked: "Asked…" };
	const isOff = rematch === "asked" || hasMoveInFlight();
	return [
		button("Lobby", back),
		gameOf(match).review && button("Review", () => go("match", id, "review")),
		rematch === "off"
			? button("Replay", () => move(`replay ${id}`))
			: button(labels[rematch], () => move("rematch"), { kind: "primary", isOff }),
	];
}
