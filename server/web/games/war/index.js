// War: two piles, the cards laid between them, and who holds how many.

import { h } from "../../core/dom.js";
import { afterLinger, linger, pause, skipPauses } from "../../core/pace.js";
import { canMove, hasMoveInFlight, move, send } from "../../core/session.js";
import { play } from "../../core/sound.js";
import { chart } from "../../ui/chart.js";
import { button } from "../../ui/controls.js";
import { measure } from "../../ui/measure.js";
import { counted, does, SIDES, who } from "../../ui/words.js";
import { onlookerHeadline, player } from "../game.js";
import { back, cardName, drawCard, face } from "./cards.js";

/**
 * @import { Card, MatchView, Round, Side, Sides, WarEvent, WarPosition } from "../../types.js"
 * @typedef {{number: number, laid: Sides<(Card | null)[]>, call: string}} Unfolding A round that has no winner yet.
 */

const TURN_OVER_MS = 450;
const SUSPENSE_MS = 700;
const BETWEEN_FLIPS_MS = 650;

/** @type {Unfolding | null} */
let unfolding = null;
/** What the player has asked for, which outlives a reconnection. @type {{uid: string, line: "flip" | "skip"} | null} */
let standing = null;
let timer = 0;

function flip() {
	if (canMove()) move("flip");
}

/** @param {string} uid */
function skip(uid) {
	standing = { uid, line: "skip" };
	skipPauses();
	move("skip");
}

/** @param {Sides<Card | null>} cards */
async function turnUp(cards) {
	for (const side of SIDES) if (cards[side]) unfolding?.laid[side].push(cards[side]);
	play("card");
	await pause(TURN_OVER_MS);
}

/** @param {string} words */
async function call(words) {
	if (unfolding) unfolding.call = words;
	play("war");
	await pause(SUSPENSE_MS);
}

/** @param {WarEvent} event */
async function animate(event) {
	if (event.kind === "flipped") {
		unfolding = { number: event.round, laid: { near: [], far: [] }, call: "" };
		await turnUp(event.cards);
	} else if (event.kind === "war") {
		await call("War!");
		for (let laid = 0; laid < event.face_down; laid += 1) {
			for (const side of SIDES) unfolding?.laid[side].push(null);
			play("card");
			await pause(TURN_OVER_MS * 0.7);
		}
	} else if (event.kind === "turned_up") {
		await turnUp(event.cards);
	} else if (event.kind === "coin_toss") {
		await call("A tie! The coin is in the air…");
	} else if (event.kind === "too_few_cards") {
		await call("Too few cards to finish the war");
	} else {
		linger(SUSPENSE_MS);
		if (event.hidden.length) await afterLinger();
	}
}

/** @param {Round | null} round @param {Card | null} card */
function layHidden(round, card) {
	const hidden = round?.hidden.flatMap(({ near, far }) => [...near, ...far]) ?? [];
	return card && hidden.some((other) => cardName(other) === cardName(card));
}

/** @param {MatchView} match @param {WarPosition} position @param {Side} side */
function hand({ header }, { held, last_round, history }, side) {
	const round = unfolding ? null : last_round;
	const number = unfolding?.number ?? history.length;
	const laid = (unfolding ?? round)?.laid[side] ?? [];
	const cards = laid.map((card, at) =>
		drawCard(card, { key: `${number} ${at} ${!card}`, class: { dim: layHidden(round, card) } }),
	);
	const left = held[side] - (unfolding ? laid.length : 0);
	const isOwn = side === "near" && header.perspective.is_seated;
	const pile = h(
		"div.pile",
		{
			style: { "--depth": Math.ceil(left / 8) },
			class: { lifted: isOwn && hasMoveInFlight() },
			onclick: isOwn ? flip : undefined,
		},
		left > 0 && drawCard(null),
	);
	const won = round?.winner && (round.winner === side ? "won" : "lost");
	const props = { style: { "--cards": laid.length }, class: { [won || "open"]: true } };
	const owner = h("div.owner", pile, h("b", who(header, side)));
	return h(`div.hand.${side}`, owner, h("div.laid", props, cards));
}

/** @param {MatchView} match @param {WarPosition} position */
function outcome({ header }, { last_round: round }) {
	if (!round) return "";
	const cards = counted(round.laid.near.length + round.laid.far.length, "card");
	return round.winner ? `${does(header, round.winner, "take")} ${cards}` : "Nobody takes them";
}

/** @param {MatchView} match @param {WarPosition} position */
function wholeGame({ header }, { history, held }) {
	const top = held.near + held.far;
	const summary = `${who(header, "near")} held from ${Math.min(...history)} to ${Math.max(...history)} cards.`;
	const series = { name: who(header, "near"), values: [top / 2, ...history] };
	const plot = chart({ summary, series: [{ ...series, side: "near" }], top, unit: "round" });
	return h("div.card.whole-game", h("h2", "Cards held, round by round"), plot);
}

/** @param {MatchView} match @param {WarPosition} position @returns {import("../game.js").Scene} */
function scene(match, position) {
	const { header, phase } = match;
	const { held, history } = position;
	const isSkipping = phase.kind === "playing" && phase.autopilot !== "off";
	const isRunning = standing?.uid === header.uid || isSkipping;
	const toggle = () => {
		// Enter alone stops the server's own flipping.
		if (isSkipping) send("");
		standing = isRunning ? null : { uid: header.uid, line: "flip" };
		if (standing) flip();
	};
	const isBusy = unfolding || hasMoveInFlight() || header.perspective.computer;
	const waiting = isBusy ? "Turning over…" : `Waiting for ${header.names.far}`;
	const own =
		isRunning && (isBusy || canMove()) ? "Flipping for you" : canMove() ? "Your turn" : waiting;
	const share = { "--share": held.near / (held.near + held.far || 1) };
	const words = unfolding ? unfolding.call : outcome(match, position);
	const table = h(
		"div.baize",
		{ drawn: measure },
		hand(match, position, "far"),
		h("p.call", { class: { alarm: unfolding?.call } }, words),
		hand(match, position, "near"),
	);
	return {
		layout: "war",
		headline: phase.kind === "playing" ? own : onlookerHeadline(match),
		detail: history.length
			? `Round ${unfolding?.number ?? history.length}`
			: "Flip a card. The higher takes both.",
		stage: phase.kind === "finished" && history.length ? wholeGame(match, position) : table,
		aside: [
			h(
				"div.players",
				SIDES.map((side) => player(header, side, h("span.figure", held[side]))),
			),
			h("span.meter", { style: share }),
		],
		actions: phase.kind === "playing" && [
			button(isRunning ? "Pause" : "Auto", toggle, { icon: isRunning ? "pause" : "play" }),
			button("Flip", flip, { kind: "primary", repeats: true, isOff: !canMove() || isRunning }),
			button("Skip", () => skip(header.uid), { icon: "skip", isOff: isSkipping }),
		],
	};
}

/** @type {import("../game.js").Game<WarPosition, WarEvent>} */
export const war = {
	emblem: () => [
		h("g", { transform: "translate(8 26)rotate(-16)scale(.7)" }, back()),
		h(
			"g",
			{ transform: "translate(48 16)rotate(12)scale(.75)" },
			face({ number: 14, suit: "Hearts" }),
		),
	],

	rules: ({ face_down, most_rounds }) => [
		"Both turn up a card, and the higher takes both. Ace is high.",
		face_down === null
			? "A coin settles a tie."
			: `A tie is war: each lays ${counted(face_down, "card")} face down and one face up, and the higher takes them all.`,
		`Take every card to win, or hold more after ${counted(most_rounds, "round")}.`,
		"Auto flips for you, and Skip goes straight to the end.",
	],

	scene,
	animate,

	settle({ header }) {
		unfolding = null;
		clearTimeout(timer);
		const goOn = () => standing?.uid === header.uid && canMove() && move(standing.line);
		if (standing) timer = setTimeout(goOn, BETWEEN_FLIPS_MS);
	},

	reset() {
		unfolding = null;
		clearTimeout(timer);
	},

	summary: (_, { held, history }) =>
		`${held.near} cards to ${held.far}, after ${counted(history.length, "round")}.`,
};
