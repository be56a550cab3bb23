// What each game gives the page, and the parts that games share.

import { h } from "../core/dom.js";
import { flag } from "../ui/icons.js";
import { SIDES, who, whose } from "../ui/words.js";

/**
 * @import { Child } from "../core/dom.js"
 * @import { Outcome, MatchHeader, MatchView, Side } from "../types.js"
 * @typedef {object} Scene
 * @property {string} layout A class for the whole screen.
 * @property {string} headline Whose turn it is.
 * @property {string} detail What to do, or what has just happened.
 * @property {Child} stage
 * @property {Child} aside
 * @property {Child} [actions]
 */

/**
 * @template Position, Event
 * @typedef {object} Game
 * @property {() => Child} emblem SVG shapes, on a square of 100.
 * @property {(position: Position) => string[]} rules
 * @property {(match: MatchView, position: Position) => Scene} scene
 * @property {(event: Event, match: MatchView) => Promise<void>} animate Plays over the old view.
 * @property {(match: MatchView) => void} settle The new view is on screen.
 * @property {() => void} reset Another match, or none, is coming on screen.
 * @property {(match: MatchView, position: Position, outcome: Outcome) => string} summary
 * @property {(match: MatchView) => Child} [review]
 */

/** @param {MatchHeader} header @param {Side} side @param {Child} [figure] */
export function player(header, side, figure) {
	return h(`div.player.${side}`, flag(header.names[side]), h("b", who(header, side)), figure);
}

/** The headline for anybody who is only looking. @param {MatchView} match */
export function onlookerHeadline({ phase, header }) {
	if (phase.kind !== "replaying") {
		const awaited = SIDES.filter((side) => phase.kind === "watching" && phase.is_awaited[side]);
		return awaited.length === 1 ? `${whose(header, awaited[0])} turn` : "Watching";
	}
	return `Move ${Math.max(0, phase.shown - 1)} of ${phase.steps - 1}`;
}
