// A panel over the screen, and a list in it that grows at the bottom.

import { h } from "../core/dom.js";
import { closeSheet } from "../core/route.js";
import { button } from "./controls.js";

/** @import { Child } from "../core/dom.js" */

/** @param {{title: string, isTall?: boolean}} look @param {Child[]} content */
export function sheet({ title, isTall }, ...content) {
	const close = button("Close", closeSheet, { icon: "close", kind: "bare", isIconOnly: true });
	const panel = h(
		"section.sheet",
		{
			role: "dialog",
			"aria-label": title,
			tabindex: -1,
			class: { tall: isTall },
			drawn: (element, isNew) => isNew && element.focus(),
		},
		h("div.heading", h("h2", title), close),
		content,
	);
	return h("div.overlay", { key: title }, h("div.backdrop", { onclick: closeSheet }), panel);
}

/** The lists whose reader has scrolled up. @type {WeakSet<EventTarget>} */
const beingRead = new WeakSet();

/** It follows new lines only while the reader is at its end. @param {string} label @param {Child[]} lines */
export function feed(label, lines) {
	return h(
		"div.feed",
		{
			role: "group",
			"aria-label": label,
			tabindex: 0,
			onscroll: (event) => {
				const list = /** @type {HTMLElement} */ (event.target);
				if (list.scrollHeight - list.scrollTop - list.clientHeight > 24) beingRead.add(list);
				else beingRead.delete(list);
			},
			drawn: (list) => beingRead.has(list) || list.scrollTo(0, list.scrollHeight),
		},
		lines,
	);
}
