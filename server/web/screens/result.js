// How a match ended, and what can follow.

import { h } from "../core/dom.js";
import { go, toLobby } from "../core/places.js";
import { hasMoveInFlight, move, session } from "../core/session.js";
import { gameOf } from "../games/index.js";
import { button } from "../ui/controls.js";
import { capital, inWords, who } from "../ui/words.js";

/**
 * @import { MatchView, Phase } from "../types.js"
 * @typedef {Extract<Phase, {kind: "finished"}>} Finished
 */

/** Before ten matches a rating says little. @param {import("../types.js").Tally} tally */
const isEstablished = ({ wins, losses, draws }) => wins + losses + draws >= 10;

/** For a screen that does not show the result. @param {MatchView} match @param {Finished} phase */
export function rematchOffer({ header }, { rematch }) {
	if (rematch !== "offered") return null;
	const accept = button("Rematch", () => move("rematch"), { kind: "primary" });
	return h("div.announcement", h("p", h("b", `${header.names.far} wants a rematch`)), accept);
}

/** @param {MatchView} match @param {Finished} phase */
function facts({ header, is_away }, { ending, rematch }) {
	const { outcome, score, rating, verdict } = ending;
	const gain = rating ? rating.after - rating.before : 0;
	const hasLeft =
		rematch === "off" &&
		header.perspective.is_seated &&
		!header.fixture &&
		session.view?.audience === "table";
	return [
		score && h("li", `${who(header, "near")} ${score.near} – ${score.far} ${header.names.far}`),
		rating &&
			isEstablished(rating.tally) &&
			h("li", `Rating ${rating.after} (${gain < 0 ? "−" : "+"}${Math.abs(gain)})`),
		rating && !isEstablished(rating.tally) && h("li", inWords(rating.tally)),
		outcome.caveat && h("li", capital(outcome.caveat)),
		outcome.result === "drawn" &&
			header.fixture?.round.needs_winner &&
			score?.near === score?.far &&
			h("li", "A level pairing is played again"),
		verdict === "server_cheated" && h("li.error", "The server’s answers do not fit its promises"),
		rematch === "offered" && h("li.offer", `${header.names.far} wants a rematch`),
		hasLeft && h("li", `${header.names.far} has left`),
		is_away.far && h("li", `${header.names.far} is away`),
	];
}

/** @param {MatchView} match @param {Finished} phase */
export function resultBanner(match, phase) {
	const { outcome } = phase.ending;
	return h(
		"div.result",
		{ class: { won: match.header.perspective.is_seated && outcome.result === "won" } },
		h("h2.display", outcome.headline),
		h("p", outcome.cause ?? gameOf(match).summary(match, match.game, outcome)),
		h("ul.facts", facts(match, phase)),
	);
}

/** @param {MatchView} match @param {Finished} phase */
export function resultActions(match, { rematch }) {
	const { id, fixture, perspective } = match.header;
	// The tournament moves its players on in a few seconds, so there is no time for more.
	if (fixture && perspective.is_seated && fixture.tournament === session.view?.tournament?.id)
		return button("Standings", () => go(), { kind: "primary" });
	const labels = { possible: "Rematch", offered: "Rematch", asked: "Asked…" };
	const isOff = rematch === "asked" || hasMoveInFlight();
	return [
		button("Lobby", toLobby),
		gameOf(match).review && button("Review", () => go("match", id, "review")),
		rematch === "off"
			? button("Replay", () => move(`replay ${id}`))
			: button(labels[rematch], () => move("rematch"), { kind: "primary", isOff }),
	];
}
