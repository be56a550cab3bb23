// Step, scrub and play, for a replay or a review.

import { h } from "../core/dom.js";
import { button } from "./controls.js";

/**
 * @param {object} state
 * @param {number} state.at
 * @param {number} state.first
 * @param {number} state.last
 * @param {boolean} state.isPlaying
 * @param {(at: number) => unknown} state.seek
 * @param {() => unknown} state.next
 * @param {(isPlaying: boolean) => unknown} state.setPlaying
 */
export function transport({ at, first, last, isPlaying, seek, next, setPlaying }) {
	const look = { isIconOnly: true };
	return h(
		"div.transport",
		button("Step back", () => seek(at - 1), { ...look, icon: "back", isOff: at <= first }),
		button(isPlaying ? "Pause" : "Play", () => setPlaying(!isPlaying), {
			...look,
			icon: isPlaying ? "pause" : "play",
			kind: "primary",
		}),
		button("Step forward", next, { ...look, icon: "next" }),
		h("input", {
			type: "range",
			"aria-label": "Move",
			min: first,
			max: last,
			value: at,
			oninput: (event) => seek(/** @type {HTMLInputElement} */ (event.target).valueAsNumber),
		}),
	);
}
