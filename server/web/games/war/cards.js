// Playing cards, on a rectangle of 60 by 84.

import { h } from "../../core/dom.js";
import { ICONS } from "../../ui/icons.js";

/** @import { Card } from "../../types.js" */

/** Each is about 20 across, round the origin. */
const SUITS = {
	Hearts: "M0 10C-14 0-11-9-5-9c3 0 4 2 5 4 1-2 2-4 5-4 6 0 9 9-5 19z",
	Diamonds: "M0-11Q4-4 8 0 4 4 0 11-4 4-8 0-4-4 0-11z",
	Spades: "M0-11C14-1 10 6 5 6 3 6 2 5 1 4l3 7h-8l3-7C-2 5-3 6-5 6-10 6-14-1 0-11z",
	Clubs: "M-1 3a5 5 0 1 1-3-6 5 5 0 1 1 8 0 5 5 0 1 1-3 6l3 8h-8z",
};
const COURT = ["Jack", "Queen", "King", "Ace"];
/** A cap, a tiara and a crown. */
const HATS = [
	"M19 40c-2-14 24-14 22 0l5 3H19z",
	"M18 42l-3-10 8 4 7-11 7 11 8-4-3 10z",
	"M17 42l-2-14 8 6 5-6v-3h-2v-3h2v-2h4v2h2v3h-2v3l5 6 8-6-2 14z",
];

/** @param {Card} card */
export function cardName({ number, suit }) {
	return `${COURT[number - 11] ?? number} of ${suit}`;
}

/** @param {Card} card @param {number} x @param {number} y @param {number} scale */
function pip({ suit }, x, y, scale) {
	return h("path", { d: SUITS[suit], transform: `translate(${x} ${y})scale(${scale})` });
}

/** @param {Card} card */
function pips(card) {
	const { number } = card;
	if (number === 14) return pip(card, 30, 42, 1.5);
	if (number > 10) return [h("path.hat", { d: HATS[number - 11] }), pip(card, 30, 55, 0.85)];
	const middle = [[], [], [22, 62], [22, 42, 62], [], [42], [], [32], [32, 52], [42], [29, 55]][
		number
	];
	const rows = (number - middle.length) / 2;
	const sides = Array.from({ length: rows }, (_, at) => 22 + (40 * at) / (rows - 1));
	return [
		middle.map((y) => pip(card, 30, y, 0.48)),
		sides.map((y) => [pip(card, 20, y, 0.48), pip(card, 40, y, 0.48)]),
	];
}

/** @param {Card} card */
export function face(card) {
	const rank = COURT[card.number - 11]?.[0] ?? card.number;
	const corner = [h("text", { x: 9.5, y: 15 }, rank), pip(card, 8.5, 23, 0.36)];
	return h(
		`g.face.${card.suit.toLowerCase()}`,
		h("rect", { width: 60, height: 84, rx: 5 }),
		corner,
		h("g", { transform: "rotate(180 30 42)" }, h("text", { x: 9.5, y: 15 }, rank)),
		pips(card),
	);
}

export function back() {
	return h(
		"g.back",
		h("rect", { width: 60, height: 84, rx: 5 }),
		h("rect.panel", { x: 4, y: 4, width: 52, height: 76, rx: 3 }),
		h("path", { d: "M30 10l21 32-21 32L9 42z" }),
		h("path", { d: ICONS.anchor, transform: "translate(18 30)" }),
	);
}

/** @param {Card | null} card `null` lies face down. @param {import("../../core/dom.js").Props} [props] */
export function drawCard(card, props) {
	const label = card ? cardName(card) : "A card, face down";
	const common = { viewBox: "0 0 60 84", role: "img", "aria-label": label };
	return h("svg.playing-card", { ...common, ...props }, card ? face(card) : back());
}
