// The list of games.

import { h } from "../core/dom.js";
import { afterLinger, skipPauses } from "../core/pace.js";
import { play } from "../core/sound.js";
import { battleships } from "./battleships/index.js";
import { josephus } from "./josephus/index.js";
import { war } from "./war/index.js";

/** @import { ConsoleEvent, GameView, MatchView } from "../types.js" */

/**
 * A game is given only its own positions and events, which these types cannot say.
 * @type {Record<GameView["game"], import("./game.js").Game<any, any>>}
 */
const GAMES = { battleships, war, josephus };

/** @param {MatchView} match */
export function gameOf(match) {
	return GAMES[match.game.game];
}

/** @param {string} name */
export function emblem(name) {
	const shapes = GAMES[/** @type {GameView["game"]} */ (name)]?.emblem();
	return h(`svg.emblem.${name}`, { viewBox: "0 0 100 100", "aria-hidden": true }, shapes);
}

/** @param {ConsoleEvent} event @param {MatchView} match The match as it is on screen. */
export async function animate(event, match) {
	if (event.kind === "game") await gameOf(match).animate(event.data.event, match);
	if (event.kind === "remark" && event.data.kind === "autopilot_on") skipPauses();
	if (event.kind === "match_opened") reset();
	if (event.kind === "match_over") {
		await afterLinger();
		const { winner } = event.data.ending.outcome;
		if (winner && match.phase.kind === "playing") play(winner === "near" ? "win" : "lose");
	}
}

/** @param {MatchView | null} match */
export function settle(match) {
	if (match) gameOf(match).settle(match);
}

export function reset() {
	for (const game of Object.values(GAMES)) game.reset();
}
