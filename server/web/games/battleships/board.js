// One board: a picture of the sea, under a grid of cells for fingers, keys and screen readers.

import { h } from "../../core/dom.js";
import { fit } from "../../ui/measure.js";
import { has, letter, nameOf, rowsOf } from "./cells.js";
import { mark } from "./marks.js";
import { CELL, placed } from "./ships.js";

/**
 * @import { Child, Props } from "../../core/dom.js"
 * @import { Board, Cell } from "../../types.js"
 * @typedef {object} Look
 * @property {string} label
 * @property {boolean} [showsLabel]
 * @property {number} size
 * @property {Board} board
 * @property {Child} [under] Drawn beneath the ships.
 * @property {Child} [over]
 * @property {Child} [caption] Lies over the whole board.
 * @property {(cell: Cell) => string | false | undefined} [note] More for a screen reader to say of a cell.
 * @property {(cell: Cell, event: UIEvent) => unknown} [pick]
 * @property {Props} [props]
 */

/** @type {Record<string, [number, number]>} */
export const ARROWS = {
	ArrowLeft: [-1, 0],
	ArrowRight: [1, 0],
	ArrowUp: [0, -1],
	ArrowDown: [0, 1],
};

/** The cell of each board that Tab comes back to, by the board's label. @type {Map<string, string>} */
const cursors = new Map();

/** What is known of each cell, by its name. @param {Board} board */
function knowledge({ ships, shots, wrecks, cleared }) {
	const known = new Map(cleared.map((cell) => [nameOf(cell), "water"]));
	for (const { name, cells } of ships ?? []) for (const at of cells) known.set(nameOf(at), name);
	for (const { at, result } of shots) {
		const ship = result !== "miss" && known.get(nameOf(at));
		known.set(nameOf(at), result === "miss" ? "miss" : `hit${ship ? ` ${ship}` : ""}`);
	}
	for (const { name, cells } of wrecks)
		for (const at of cells) known.set(nameOf(at), `sunk ${name}`);
	return known;
}

/** @param {Look} look */
function picture({ size, board, under, over }) {
	const side = size * CELL;
	const lines = Array.from({ length: size - 1 }, (_, at) => (at + 1) * CELL);
	const wrecked = board.wrecks.flatMap(({ cells }) => cells);
	const afloat = board.ships?.filter(({ cells }) => !has(wrecked, cells[0]));
	const shots = board.shots.map(({ at, result }) => {
		if (result === "miss") return mark("miss", at);
		return mark(has(wrecked, at) || result === "sunk" ? "sunk" : "hit", at);
	});
	return h(
		"svg",
		{ viewBox: `0 0 ${side} ${side}`, "aria-hidden": true },
		h("g", under),
		h("path.lines", { d: lines.map((at) => `M${at} 0V${side}M0 ${at}H${side}`).join("") }),
		h(
			"g",
			afloat?.map((ship) => placed(ship)),
		),
		h(
			"g",
			board.wrecks.map((ship) => placed(ship, { class: { wreck: true } })),
		),
		h(
			"g",
			board.cleared.map((at) => mark("cleared", at)),
		),
		h("g", shots),
		h(
			"g",
			lastVolley(board).map(({ at }) => mark("last", at)),
		),
		h("g", over),
	);
}

/** @param {Look} look */
function grid({ label, size, board, note, pick }) {
	const known = knowledge(board);
	const rows = rowsOf(size);
	const cursor = rows.flat().find((cell) => nameOf(cell) === cursors.get(label)) ?? rows[0][0];

	/** @param {KeyboardEvent} event */
	const onkeydown = (event) => {
		const step = ARROWS[event.key];
		const element = /** @type {HTMLElement} */ (event.target);
		if (step) {
			const row = element.parentElement ?? element;
			const [column, rowIndex] = [element, row].map((it) =>
				[...(it.parentElement?.children ?? [])].indexOf(it),
			);
			const next = row.parentElement?.children[rowIndex + step[1]]?.children[column + step[0]];
			if (next instanceof HTMLElement) next.focus();
		} else if (event.key === "Enter" || event.key === " ") {
			element.click();
		} else {
			return;
		}
		event.preventDefault();
	};
	/** @param {Cell} cell */
	const square = (cell) => {
		const name = nameOf(cell);
		return h("div", {
			role: "gridcell",
			tabindex: cell === cursor ? 0 : -1,
			"aria-label": [name, known.get(name), note?.(cell)].filter(Boolean).join(", "),
			onfocus: () => cursors.set(label, name),
			onclick: pick && ((event) => pick(cell, event)),
		});
	};
	const props = { role: "grid", "aria-label": label, "aria-readonly": !pick, onkeydown };
	return h(
		"div.grid",
		props,
		rows.map((row) => h("div", { role: "row" }, row.map(square))),
	);
}

/** It is as large a square as its parent has room for. @param {Look} look */
export function drawBoard(look) {
	const { size, caption, pick, props } = look;
	const indices = [...Array(size).keys()];
	const hidden = { "aria-hidden": true };
	const square = fit(
		h(
			"div.board",
			{ style: { "--size": size }, class: { live: pick, large: size > 10 } },
			h(
				"div.columns",
				hidden,
				indices.map((at) => h("span", letter(at))),
			),
			h(
				"div.rows",
				hidden,
				indices.map((at) => h("span", at + 1)),
			),
			h("div.sea", props ?? {}, picture(look), grid(look), caption),
		),
	);
	return look.showsLabel ? h("div.owned", h("b", look.label), square) : square;
}

/** The shots of the latest turn. @param {Board} board */
export function lastVolley({ shots, volley_size }) {
	return shots.slice(shots.length - volley_size);
}
