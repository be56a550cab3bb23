// The pauses of an animation, all of which can be skipped.

import { redraw } from "./dom.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

let isSkipping = false;
let lingersUntil = 0;
/** @type {(() => void) | undefined} */
let wake;

/** Whether nobody would see an animation now. */
export function isRushing() {
	return isSkipping || document.hidden;
}

/** Drops the pauses until `resumePauses`. */
export function skipPauses() {
	isSkipping = true;
	wake?.();
}

export function resumePauses() {
	isSkipping = false;
}

/** Draws, then leaves time to take that in. @param {number} ms */
export async function pause(ms) {
	redraw();
	if (isRushing() || ms <= 0) return;
	await new Promise((resolve) => {
		wake = () => resolve(undefined);
		setTimeout(resolve, ms);
	});
}

/** A pause for something that moves, which with reduced motion takes no time. @param {number} ms */
export function motion(ms) {
	return pause(stillness.matches ? 0 : ms);
}

/** Lets the player go on at once, but keeps the next `afterLinger` waiting. @param {number} ms */
export function linger(ms) {
	lingersUntil = performance.now() + ms;
}

export function afterLinger() {
	return pause(lingersUntil - performance.now());
}
