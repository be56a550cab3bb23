// Both boards, and aiming at the other side's.

import { h, redraw } from "../../core/dom.js";
import { canMove, hasMoveInFlight, move, send } from "../../core/session.js";
import { play } from "../../core/sound.js";
import { button } from "../../ui/controls.js";
import { measure } from "../../ui/measure.js";
import { counted, lastOf, other, percent, who, whose } from "../../ui/words.js";
import { onlookerHeadline } from "../game.js";
import { drawBoard, lastVolley } from "./board.js";
import { has, isSame, nameOf } from "./cells.js";
import { fleetRow } from "./fleet.js";
import { gunfire } from "./gunfire.js";
import { heat, mark } from "./marks.js";

/** @import { BattleshipsPosition, Cell, MatchHeader, MatchView, Odds, Shot, Side } from "../../types.js" */

/** A narrower cell is too easy to miss, so a first tap only aims. */
const SURE_CELL_PX = 40;

/** @type {Cell[]} */
let aimed = [];
/** @type {Odds | null} */
let hint = null;
let areCellsSmall = true;

export function clearAim() {
	aimed = [];
	hint = null;
}

/** @param {Odds} odds */
export function showHint(odds) {
	hint = odds;
}

function fire() {
	move(aimed.map(nameOf).join(" "));
	hint = null;
}

/** @param {BattleshipsPosition} position @param {Cell} cell @param {UIEvent} event */
function pick({ boards, rules, shots_to_fire }, cell, event) {
	if (has([...boards.far.shots.map(({ at }) => at), ...boards.far.cleared], cell)) return;
	const wasAimed = has(aimed, cell);
	if (rules.is_salvo) {
		const others = aimed.filter((other) => !isSame(other, cell));
		aimed = wasAimed ? others : [...others, cell].slice(-shots_to_fire);
	} else {
		aimed = [cell];
		// A click with no count came from the keyboard, which does not miss.
		if (wasAimed || !areCellsSmall || !event.detail) return fire();
	}
	play("tick");
}

/** @param {MatchHeader} header @param {Side} by @param {Shot[]} shots */
function narrate(header, by, shots) {
	const sunk = shots.flatMap((shot) => (shot.result === "sunk" ? [shot.ship] : []));
	const hits = shots.filter(({ result }) => result !== "miss").length;
	const where =
		shots.length === 1 ? `at ${nameOf(shots[0].at)}` : `with ${hits || "all"} of ${shots.length}`;
	const deed = sunk.length
		? `sank the ${sunk.join(" and ")}`
		: `${hits ? "hit" : "missed"} ${where}`;
	return `${who(header, by)} ${deed}.`;
}

/** @param {MatchView} match @param {BattleshipsPosition} position @returns {[string, string]} */
function words(match, { boards, rules, last_to_fire: by, shots_to_fire }) {
	const { header, phase } = match;
	const news = by ? narrate(header, by, lastVolley(boards[other(by)])) : "";
	const isPlacing = !boards.near.is_placed || !boards.far.is_placed;
	if (phase.kind !== "playing") {
		return [onlookerHeadline(match), news || (isPlacing ? "The fleets are being placed." : "")];
	}
	if (isPlacing) return [`Waiting for ${header.names.far}`, "They are still placing their fleet."];
	if (hasMoveInFlight()) return ["Firing…", `At ${aimed.map(nameOf).join(", ")}.`];
	if (!canMove()) return [`${whose(header, "far")} turn`, news];
	const left = shots_to_fire - aimed.length;
	const best = hint?.best.map(([cell, odds]) => `${nameOf(cell)} (${percent(odds)})`).join(", ");
	if (best && !aimed.length)
		return ["Your turn", `Try ${best}. Brighter is likelier in a random fleet.`];
	if (rules.is_salvo) {
		return ["Your turn", left ? `${news} Pick ${counted(left, "cell")}.` : "Ready to fire."];
	}
	if (aimed.length) return ["Your turn", `Tap ${nameOf(aimed[0])} again to fire.`];
	return ["Your turn", news || `Tap a cell to ${areCellsSmall ? "aim" : "fire"}.`];
}

/** @param {MatchHeader} header @param {BattleshipsPosition} position @param {Side} side */
function waters(header, position, side) {
	const { size } = position.rules;
	const { board, over, caption, isShaken } = gunfire(position.boards[side], side, size);
	const showsLabel = !header.perspective.is_seated;
	const common = { label: `${whose(header, side)} fleet`, size, board, caption, showsLabel };
	const shaking = { class: { shaken: isShaken } };
	if (side === "near") return drawBoard({ ...common, over, props: shaking });

	/** @param {HTMLElement} sea */
	const drawn = (sea) => {
		const areSmall = sea.offsetWidth / size < SURE_CELL_PX;
		if (areSmall !== areCellsSmall) redraw();
		areCellsSmall = areSmall;
	};
	const odds = hint?.cells ?? [];
	const [most, least] = [odds[0]?.[1], lastOf(odds)?.[1] ?? 0];
	const suggested = hint?.best.map(([cell]) => cell) ?? [];
	return drawBoard({
		...common,
		under: odds.map(([cell, chance]) => heat(cell, (chance - least) / (most - least || 1))),
		over: [
			suggested.map((at) => mark("suggested", at)),
			aimed.map((at) => mark("aimed", at)),
			over,
		],
		note: (cell) => (has(aimed, cell) ? "aimed" : has(suggested, cell) && "suggested"),
		pick: canMove() ? (cell, event) => canMove() && pick(position, cell, event) : undefined,
		props: { ...shaking, drawn },
	});
}

/** @param {BattleshipsPosition} position */
function actions({ rules, shots_to_fire, allows_hints }) {
	const isReady = canMove() && aimed.length === shots_to_fire;
	const toggleHint = () => (hint ? clearAim() : send("hint"));
	return [
		allows_hints && button("Hint", toggleHint, { icon: "hint", isOff: !canMove() }),
		(rules.is_salvo || areCellsSmall) &&
			button("Fire", fire, { icon: "aim", kind: "primary", isOff: !isReady }),
	];
}

/** @param {MatchView} match @param {BattleshipsPosition} position @returns {import("../game.js").Scene} */
export function battleScene(match, position) {
	const { header, phase } = match;
	const [headline, detail] = words(match, position);
	return {
		layout: "battle",
		headline,
		detail,
		stage: waters(header, position, "far"),
		aside: [
			waters(header, position, "near"),
			h(
				"div.fleets",
				{ drawn: measure },
				fleetRow(header, position, "far"),
				fleetRow(header, position, "near"),
			),
		],
		actions: phase.kind === "playing" && actions(position),
	};
}
