// What an entrant is waiting for.

import { counted } from "../ui/words.js";
import { roundInSentence } from "./words.js";

/**
 * A headline, and a sentence to go under it.
 * @param {import("../types.js").Role} role @param {number} secondsSince The age of the news.
 * @returns {[string, string]}
 */
export function whatIsNext({ next, can_begin }, secondsSince) {
	const begin = "Begin when everybody has entered.";
	switch (next.kind) {
		case "enter":
			return ["Your tournament is open", `You can play in it too. ${begin}`];
		case "begin":
			return ["You are in", can_begin ? begin : `Waiting for ${next.organiser} to begin.`];
		case "start":
			return [`Next: ${next.opponent}`, `You meet in ${roundInSentence(next.round)}, in a moment.`];
		case "absent": {
			const left = Math.max(0, Math.ceil((next.seconds_left ?? 0) - secondsSince));
			const limit = left ? ` They forfeit in ${counted(left, "second")}.` : "";
			return [`Next: ${next.opponent}`, `They are away.${limit}`];
		}
		case "opponent":
			return [
				`Next: ${next.opponent}`,
				`You meet in ${roundInSentence(next.round)}, when their match ends.`,
			];
		case "winner": {
			const through = `You are through to ${roundInSentence(next.round)}`;
			return next.of
				? [`Next: the winner of ${next.of.join(" v ")}`, `${through}.`]
				: [through, "Your opponent is not known yet."];
		}
		case "round": {
			const isLast = next.first && next.matchups_left === 1;
			const awaited = isLast ? next.first?.join(" v ") : `${next.matchups_left} matches`;
			const headline = next.has_bye ? "You have a bye, worth a point" : "Between rounds";
			return [headline, `Round ${next.round} is waiting for ${awaited}.`];
		}
		case "knocked_out":
			return ["You are out", "Stay to watch, and to see who wins."];
		case "withdrawn":
			return [
				"You have withdrawn",
				next.can_return ? "You can come back for what is left." : "Stay to see who wins.",
			];
		case "removed":
			return ["You were removed", "You cannot enter this tournament again."];
		case "pairing":
			return ["Finding your next opponent", "You play as soon as somebody else is free."];
		case "paused":
			return ["Paused", "No clock is running, and no match starts."];
		case "closing":
			return ["Time is up", "The last matches are ending."];
		default:
			return ["You have no match to wait for", "Stay to watch, and to see who wins."];
	}
}
