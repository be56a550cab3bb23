// Times that run down on the screen.

import { h, redraw } from "../core/dom.js";
import { session } from "../core/session.js";
import { clockFace } from "./words.js";

let ticker = 0;

/** What is left of a time, in seconds. It is drawn again as that falls. @param {number} millis */
export function countDown(millis, readAt = session.receivedAt) {
	const left = Math.max(0, millis - (performance.now() - readAt));
	clearTimeout(ticker);
	if (left) ticker = setTimeout(redraw, (left % 1000) + 20);
	return Math.ceil(left / 1000);
}

/** A tournament's time. @param {import("../types.js").Countdown} countdown @param {number} [readAt] */
export function timeLeft({ seconds_left, is_paused }, readAt) {
	if (is_paused) return h("span.time-left", "Paused");
	if (seconds_left === null) return null;
	const left = countDown(seconds_left * 1000, readAt);
	return h("span.time-left", { role: "timer" }, left ? clockFace(left) : "Time!");
}
