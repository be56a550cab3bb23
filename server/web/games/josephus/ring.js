// The circle of seats, with the arm that counts round it.

import { h } from "../../core/dom.js";
import { fit } from "../../ui/measure.js";
import { SIDES, who } from "../../ui/words.js";

/**
 * @import { Child } from "../../core/dom.js"
 * @import { Circle, MatchHeader, Sides } from "../../types.js"
 * @typedef {object} Ring
 * @property {Circle} circle
 * @property {Sides<number | null>} picks
 * @property {number[]} fallen
 * @property {number} arm How many seats the arm has moved on from seat 1, laps included.
 */

/** @param {number} seat @param {number} by @param {number} seats */
export const seatAfter = (seat, by, seats) => ((seat - 1 + by + seats) % seats) + 1;

/** @param {KeyboardEvent} event */
function moveFocus(event) {
	const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
	const seats = [...document.querySelectorAll(".seat")];
	const at = seats.indexOf(/** @type {Element} */ (event.target));
	if (!step || at < 0) return;
	event.preventDefault();
	/** @type {HTMLElement} */ (seats[(at + step + seats.length) % seats.length]).focus();
}

/** @param {MatchHeader} header @param {Ring} ring @param {Child} middle @param {(seat: number) => unknown} [choose] */
export function drawRing(header, { circle, picks, fallen, arm }, middle, choose) {
	/** @param {number} number */
	const turn = (number) => ({ "--turn": `${(number - 1) / circle.seats}turn` });
	/** @param {number} number */
	const seat = (number) => {
		const sitters = SIDES.filter((side) => picks[side] === number);
		const isStart = number === circle.start;
		const isFallen = fallen.includes(number);
		const notes = [
			isStart && "the start",
			...sitters.map((side) => who(header, side)),
			isFallen && "fallen",
		];
		const props = {
			type: "button",
			style: turn(number),
			class: {
				start: isStart,
				fallen: isFallen,
				near: picks.near === number,
				far: picks.far === number,
			},
			tabindex: number === (picks.near ?? circle.start) ? 0 : -1,
			"aria-label": [`Seat ${number}`, ...notes.filter(Boolean)].join(", "),
			"aria-disabled": !choose,
			onclick: choose && (() => choose(number)),
		};
		return h("button.seat", props, number);
	};
	const tags = SIDES.map((side) => {
		const pick = picks[side];
		const props = { style: turn(pick ?? 1), class: { shared: picks.near === picks.far } };
		return pick && h(`span.tag.${side}`, { ...props, "aria-hidden": true }, who(header, side));
	});
	return fit(
		h(
			"div.ring",
			{ key: circle.round, style: { "--seats": circle.seats }, onkeydown: moveFocus },
			h("div.arm", { style: turn(arm + 1) }),
			h("div.middle", middle),
			Array.from({ length: circle.seats }, (_, at) => seat(at + 1)),
			tags,
		),
	);
}
