// Decides which events deserve a toast or a sound.

import { BROKEN_LINK, isBroken } from "./core/places.js";
import { path, sheet } from "./core/route.js";
import { matchOf } from "./core/session.js";
import { play } from "./core/sound.js";
import { log } from "./log.js";
import { explain, untyped } from "./ui/refusal.js";
import { toast } from "./ui/toast.js";
import { describe } from "./ui/words.js";

/** @import { Item, MatchView, News, View } from "./types.js" */

/** @param {Item} item @param {View} view */
export function announce({ event, text = "" }, view) {
	// The drawer has the same in its log, and the first screen shows its own errors.
	if (sheet()[0] === "commands" || !view.name) return;
	if (event?.kind === "error") toast(explain(event.data), true);
	if (event?.kind === "match_recap" && event.data.is_missed) {
		toast("This match ended while you were away.");
	}
	if (event?.kind === "challenge" && !event.data.is_own && sheet().length) {
		toast(`${event.data.name} challenges you. Close this to answer.`);
	}
	if (event?.kind === "report" && ["sanctioned", "motd"].includes(event.data.kind))
		toast(untyped(text));
	if (event?.kind === "bell") {
		play("bell");
		if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
	}
	const words = event?.kind === "news" && wording(event.data, text, view);
	if (words) toast(words);
	if (event?.kind === "welcome" && isBroken(path())) toast(BROKEN_LINK, true);
}

/**
 * Each connection has a new console, so only the page knows how far the match had got.
 * @param {MatchView} before @param {MatchView} after
 */
export function announceRestore(before, after) {
	if (after.phase.kind !== "playing" || after.steps >= before.steps) return;
	const text = "The server went back to an earlier move, as it does when a backup is restored.";
	log(text);
	toast(text);
}

/**
 * The server's sentence will do, unless it names something to type or the screen shows the same.
 * @param {News} news @param {string} text @param {View} view
 */
function wording(news, text, view) {
	switch (news.kind) {
		case "settled":
			return `Your match against ${news.opponent} is settled. ${news.outcome.headline}.`;
		case "ended":
			return `Your match against ${news.opponent} has ended. ${news.outcome.headline}.`;
		case "waiting": {
			const { needs, opponent } = news.game;
			if (view.screen.kind === "lobby" || needs === "opponent") return null;
			return needs === "your_move"
				? `It is your turn against ${opponent}.`
				: `${opponent} challenges you to a slow match.`;
		}
		case "link_kept":
			return (
				matchOf(view)?.phase.kind === "playing" &&
				"Your invitation is kept until this match is over."
			);
		case "table_opened":
			if (view.screen.kind === "lobby") return null;
			return `${news.table.host} has opened a table: ${describe(news.table.setup)}.`;
		case "tournament_opened":
			return `${news.tournament.organiser} has opened a tournament of ${news.tournament.setup.title}.`;
		case "match_due":
			return `${news.opponent} is waiting for your tournament match.`;
		case "table_closed":
			return "The table has closed.";
		case "challenge_off":
		case "fleet_hidden":
		case "clock_running_out":
		case "hurried":
		case "line_kept":
		case "move_dropped":
		case "removed":
		case "renamed":
		case "silenced":
		case "studied":
		case "table_lapsed":
		case "undone":
		case "unsilenced":
		case "went_back":
			return untyped(text);
		default:
			return null;
	}
}
