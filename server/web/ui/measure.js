// Container units, for browsers that lack them: `--cqw` and `--cqh` are a hundredth of the nearest
// measured element's width and height.

import { h, redraw } from "../core/dom.js";

/** Below this, a large board has room for only every other label. */
const CRAMPED_PX = 215;

/** @param {HTMLElement} element */
function note(element) {
	const { clientWidth, clientHeight } = element;
	const least = Math.min(clientWidth, clientHeight);
	element.style.setProperty("--cqw", `${clientWidth / 100}px`);
	element.style.setProperty("--cqh", `${clientHeight / 100}px`);
	element.style.setProperty("--cqmin", `${least / 100}px`);
	element.toggleAttribute("data-cramped", least <= CRAMPED_PX);
}

const observer = new ResizeObserver((entries) => {
	for (const { target } of entries) {
		if (target.isConnected) note(/** @type {HTMLElement} */ (target));
		else observer.unobserve(target);
	}
	redraw();
});

/** A `drawn` hook, for an element whose size does not depend on what is in it. @param {HTMLElement} element @param {boolean} isNew */
export function measure(element, isNew) {
	if (!isNew) return;
	note(element);
	observer.observe(element);
}

/** Room for the largest square that fits. @param {import("../core/dom.js").Child} square */
export const fit = (square) => h("div.fit", { drawn: measure }, square);
