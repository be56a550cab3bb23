// Icons, and the signal flag that stands for a player.

import { h } from "../core/dom.js";

export const ICONS = {
	anchor: "M12 7a2 2 0 1 1 .01 0V21M8 10h8M4 14c1 5 5 7 8 7s7-2 8-7M4 14l3 1M20 14l-3 1",
	back: "M15 5l-7 7 7 7",
	next: "M9 5l7 7-7 7",
	close: "M6 6l12 12M18 6L6 18",
	menu: "M4 7h16M4 12h16M4 17h16",
	chat: "M4 5h16v11H11l-4 4v-4H4z",
	send: "M4 12l16-8-5 16-3-6zM12 14l8-10",
	play: "M8 5l11 7-11 7z",
	pause: "M8 5v14M16 5v14",
	skip: "M6 5l9 7-9 7zM18 5v14",
	undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
	shuffle: "M4 4h16v16H4zM8.5 8.5h0M15.5 8.5h0M12 12h0M8.5 15.5h0M15.5 15.5h0",
	tick: "M5 13l4 4L19 7",
	hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
	aim: "M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6",
	chart: "M4 4v16h16M7 15l4-5 3 3 5-7",
	clock: "M12 3a9 9 0 1 0 .01 0M12 7v5l3 2",
	cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H4c0 4 1 5 3 5M17 6h3c0 4-1 5-3 5M12 15v5M8 20h8",
	person: "M12 4a4 4 0 1 0 .01 0M4 21c1-8 15-8 16 0",
	eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9a3 3 0 1 0 .01 0",
	copy: "M9 9h11v11H9zM5 15H4V4h11v1",
	share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
	flag: "M5 21V4h13l-3 4 3 4H5",
	phone: "M7 3h10v18H7zM11 18h2",
	keys: "M4 7l5 5-5 5M12 18h8",
	book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
	less: "M5 12h14",
	more: "M5 12h14M12 5v14",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
	return h(
		"svg.icon",
		{ viewBox: "0 0 24 24", "aria-hidden": true },
		h("path", { d: ICONS[name] }),
	);
}

const FLAG_COLOURS = [
	["#1f5fb0", "#fff"],
	["#f2c230", "#1f5fb0"],
	["#fff", "#cf3a2e"],
	["#cf3a2e", "#f2c230"],
	["#f2c230", "#16202b"],
	["#fff", "#1f5fb0"],
	["#1d7358", "#fff"],
	["#16202b", "#cf3a2e"],
];
const FLAG_SHAPES = [
	"M2 2h2v2H2z",
	"M0 2h6v2H0z",
	"M0 0h6L0 6z",
	"M0 0h3v6h3V3H0z",
	"M3 0l3 3-3 3-3-3z",
	"M2.4 0h1.2v2.4H6v1.2H3.6V6H2.4V3.6H0V2.4h2.4z",
	"M0 0l6 6V0L0 6z",
];

/** The same name always flies the same flag. @param {string} name */
export function flag(name) {
	const hash = [...name].reduce((sum, char) => (sum * 257 + char.charCodeAt(0)) % 65_521, 7);
	const [field, charge] = FLAG_COLOURS[hash % FLAG_COLOURS.length];
	return h(
		"svg.flag",
		{ viewBox: "0 0 6 6", "aria-hidden": true },
		h("path", { d: "M0 0h6v6H0z", fill: field }),
		h("path", { d: FLAG_SHAPES[hash % FLAG_SHAPES.length], fill: charge }),
	);
}
