// Josephus: pick a seat, then watch the count.

import { h } from "../../core/dom.js";
import { motion, pause, resumePauses, skipPauses } from "../../core/pace.js";
import { canMove, move } from "../../core/session.js";
import { play } from "../../core/sound.js";
import { button } from "../../ui/controls.js";
import { counted, does, lastOf, SIDES } from "../../ui/words.js";
import { onlookerHeadline, player } from "../game.js";
import { drawRing, seatAfter } from "./ring.js";

/**
 * @import { Circle, Count, JosephusEvent, JosephusPosition, MatchHeader, MatchView, Sides } from "../../types.js"
 * @import { Ring } from "./ring.js"
 */

/** A count takes about this long, however many seats it has. */
const COUNT_MS = 4500;
const RESULT_MS = 2000;

/** The seat that has been tapped, which is not yet the player's pick. @type {number | null} */
let chosen = null;
/** The count that is being played. @type {(Ring & {result?: Count, won?: Sides<number>}) | null} */
let counting = null;
/** Whether the player has asked to see the round's result at once. */
let skipsCount = false;

/** @param {Circle} circle @param {Sides<number | null>} picks @returns {Ring} */
const standing = (circle, picks) => ({ circle, picks, fallen: [], arm: circle.start - 1 });

/** Swings the arm on to `seat`, stopping at each standing seat on the way. @param {Ring} ring @param {number} seat */
async function fell(ring, seat) {
	const { seats, skip } = ring.circle;
	const isDecided = SIDES.some((side) => ring.fallen.includes(ring.picks[side] ?? 0));
	const beat = Math.min(COUNT_MS / seats, 700) / (isDecided ? 3 : 1);
	for (; (ring.arm % seats) + 1 !== seat; ring.arm += 1) {
		if (!ring.fallen.includes((ring.arm % seats) + 1) && beat > 150)
			await motion(beat / (skip + 1));
	}
	await motion(beat / 4);
	ring.fallen.push(seat);
	play(Object.values(ring.picks).includes(seat) ? "hit" : "tick");
	await pause(beat / 2);
}

/** @param {JosephusEvent} event @param {MatchView} match */
async function animate(event, { game }) {
	const { circle } = /** @type {JosephusPosition} */ (game);
	if (event.kind === "picks_shown" && circle) {
		chosen = null;
		counting = standing(circle, event.picks);
		await pause(RESULT_MS / 2);
	} else if (event.kind === "fell" && counting) {
		const ring = counting;
		// The last seat is left standing.
		for (const seat of event.seats)
			if (ring.fallen.length < ring.circle.seats - 1) await fell(ring, seat);
	} else if (event.kind === "counted" && counting) {
		counting.result = event.count;
		counting.won = event.won;
		if (skipsCount) resumePauses();
		skipsCount = false;
		await pause(RESULT_MS);
	}
}

/** @param {MatchHeader} header @param {Count} count */
const verdict = (header, { winner }) =>
	winner ? `${does(header, winner, "stay")} longer` : "The same seat: a tie";

/** @param {JosephusPosition} position @returns {Ring | null} */
function ringOf({ circle, pick, last_count: count }) {
	if (circle) return standing(circle, { near: pick ?? chosen, far: null });
	return (
		count && { ...count, fallen: count.order.slice(0, -1), arm: (lastOf(count.order) ?? 1) - 1 }
	);
}

/** @param {MatchView} match @param {JosephusPosition} position @returns {[string, string]} */
function words(match, { pick, last_count }) {
	const { header, phase } = match;
	const last = last_count ? `Last round: ${verdict(header, last_count)}.` : "";
	if (counting?.result) return [verdict(header, counting.result), ""];
	if (counting) return ["Counting…", "The later you fall, the better."];
	if (phase.kind !== "playing") return [onlookerHeadline(match), last];
	if (canMove())
		return [
			"Your turn",
			chosen ? "Confirm it, or tap another." : "Tap the seat that will last longest.",
		];
	return [`Waiting for ${header.names.far}`, `You have seat ${pick ?? chosen}.`];
}

/** @param {Circle} circle */
function actions({ start, seats }) {
	const skip = () => {
		skipsCount = true;
		skipPauses();
	};
	if (counting)
		return button(
			counting.result ? "Go on" : "Skip the count",
			counting.result ? skipPauses : skip,
			{ icon: "skip" },
		);
	const isOff = !canMove();
	/** @param {string} label @param {"back" | "next"} icon @param {number} by */
	const step = (label, icon, by) => {
		const act = () => {
			chosen = chosen ? seatAfter(chosen, by, seats) : start;
		};
		return button(label, act, { icon, isIconOnly: true, isOff });
	};
	const look = /** @type {const} */ ({ key: "take", kind: "primary", isOff: isOff || !chosen });
	return [
		step("Previous seat", "back", -1),
		button(chosen ? `Take seat ${chosen}` : "Take a seat", () => move(String(chosen)), look),
		step("Next seat", "next", 1),
	];
}

/** @param {MatchView} match @param {JosephusPosition} position @returns {import("../game.js").Scene} */
function scene(match, position) {
	const { header, phase } = match;
	const ring = counting ?? ringOf(position);
	const won = counting?.won ?? position.won;
	const [headline, detail] = words(match, position);
	const rule = ring && [
		h("small", `Round ${ring.circle.round} of ${position.rounds}`),
		h("b", `Start at ${ring.circle.start}`),
		h("b", `Pass over ${ring.circle.skip}`),
		h("small", "and the next falls"),
	];
	/** @param {number} seat */
	const choose = (seat) => {
		chosen = seat;
		play("tick");
	};
	return {
		layout: "josephus",
		headline,
		detail,
		stage: ring && drawRing(header, ring, rule, canMove() && !counting ? choose : undefined),
		aside: h(
			"div.players",
			SIDES.map((side) => player(header, side, h("span.figure", won[side]))),
		),
		actions: phase.kind === "playing" && ring && actions(ring.circle),
	};
}

/** @type {import("../game.js").Game<JosephusPosition, JosephusEvent>} */
export const josephus = {
	emblem: () => [
		h("path.needle", { d: "M46 54l8-8 12 20z" }),
		h("circle.needle", { cx: 50, cy: 50, r: 6 }),
		[0, 1, 2, 3, 4, 5, 6, 7].map((at) => {
			const props = { cx: 50, cy: 17, r: 9, transform: `rotate(${at * 45} 50 50)` };
			return h("circle", { ...props, class: { fallen: at % 3 === 1, needle: at === 3 } });
		}),
	],

	rules: ({ rounds }) => [
		"Both pick a seat in secret. Then a count goes clockwise round the circle.",
		"The starting seat is the first to be passed over. After each few seats, the next one falls, and fallen seats are left out.",
		`Whoever stays longer takes the round. The match has ${counted(rounds, "round")}, and the circles grow.`,
	],

	scene,
	animate,

	settle() {
		counting = null;
	},

	reset() {
		counting = null;
		chosen = null;
	},

	summary: (_, { won }) => `${counted(won.near, "round")} to ${won.far}.`,
};
