// Shots in the air and on the water, drawn over the view until it has caught up with them.

import { h } from "../../core/dom.js";
import { afterLinger, linger, motion } from "../../core/pace.js";
import { play } from "../../core/sound.js";
import { capital, isYou, other } from "../../ui/words.js";
import { mark } from "./marks.js";
import { CELL } from "./ships.js";

/** @import { Board, MatchHeader, Shot, Side } from "../../types.js" */

/** The stylesheet has the same flight time. */
const FLIGHT_MS = 380;
const STAGGER_MS = 110;
const LINGER_MS = { miss: 550, hit: 750, sunk: 1200 };

/** @type {{at: Side, shots: Shot[]} | null} */
let flying = null;
/** The last volley on each board, whose splashes fade by themselves. @type {Record<Side, Shot[]>} */
let impacts = { near: [], far: [] };
/** Shots that have landed, but that the view lacks. @type {Record<Side, Shot[]>} */
let landed = { near: [], far: [] };
let volleys = 0;

export function settleGunfire() {
	landed = { near: [], far: [] };
}

export function resetGunfire() {
	settleGunfire();
	impacts = { near: [], far: [] };
}

/** @param {Shot[]} shots */
function best(shots) {
	const results = shots.map(({ result }) => result);
	return results.includes("sunk") ? "sunk" : results.includes("hit") ? "hit" : "miss";
}

/** @param {MatchHeader} header @param {Side} by @param {Shot[]} shots @param {() => void} hasLanded */
export async function fire(header, by, shots, hasLanded) {
	const at = other(by);
	if (!isYou(header, by)) await afterLinger();
	flying = { at, shots };
	play("fire");
	await motion(FLIGHT_MS + STAGGER_MS * (shots.length - 1));
	flying = null;
	volleys += 1;
	impacts = { near: [], far: [], [at]: shots };
	landed[at].push(...shots);
	hasLanded();
	play(best(shots));
	linger(LINGER_MS[best(shots)]);
}

/** What the guns add to one board. @param {Board} board @param {Side} side @param {number} size */
export function gunfire(board, side, size) {
	const shells = (flying?.at === side ? flying.shots : []).map(({ at }, index) =>
		mark("shell", at, {
			"--x": `${(size / 2 - at.column) * CELL}px`,
			"--y": `${(side === "far" ? size + 2 - at.row : -2 - at.row) * CELL}px`,
			"--delay": `${index * STAGGER_MS}ms`,
		}),
	);
	const shots = impacts[side];
	const bursts = shots.map(({ at, result }) => mark(result === "miss" ? "splash" : "blast", at));
	const sunk = shots.flatMap((shot) => (shot.result === "sunk" ? [shot.ship] : []));
	const words = `${capital(sunk.join(" and "))} sunk!`;
	const extra = landed[side];
	return {
		board: extra.length
			? { ...board, shots: [...board.shots, ...extra], volley_size: shots.length }
			: board,
		over: [bursts, shells],
		caption: sunk.length > 0 && h("p.callout", { key: volleys, "aria-hidden": true }, words),
		isShaken: shots.length > 0 && best(shots) !== "miss",
	};
}
