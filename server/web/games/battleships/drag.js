// Follows a finger or the mouse from where it went down, in cells of the board.

import { redraw } from "../../core/dom.js";
import { isOnBoard } from "./cells.js";

/** @import { Cell } from "../../types.js" */

/** Less movement than this is a tap. */
const SLOP_PX = 8;

/** The cell under a pointer. Half a cell off the edge still counts. @param {{x: number, y: number}} point @param {number} size */
export function cellUnder({ x, y }, size) {
	const box = document.querySelector(".stage .sea")?.getBoundingClientRect();
	if (!box) return null;
	const [across, down] = [x - box.left, y - box.top].map((px) => (px / box.width) * size);
	const snap = (/** @type {number} */ at) =>
		Math.floor(at < 0 ? at + 0.5 : at >= size ? at - 0.5 : at);
	const cell = { column: snap(across), row: snap(down) };
	return isOnBoard(cell, size) ? cell : null;
}

/**
 * @param {PointerEvent} down
 * @param {number} size
 * @param {(cell: Cell | null) => void} moved
 * @param {(isDropped: boolean) => void} ended Runs only if it was a drag.
 */
export function drag(down, size, moved, ended) {
	const listening = new AbortController();
	const { signal } = listening;
	let isDrag = false;

	/** @param {PointerEvent} event */
	const follow = (event) => {
		if (event.pointerId !== down.pointerId) return;
		isDrag ||= Math.hypot(event.x - down.x, event.y - down.y) > SLOP_PX;
		if (isDrag) moved(cellUnder(event, size));
		redraw();
	};
	/** @param {PointerEvent} event */
	const finish = (event) => {
		if (event.pointerId !== down.pointerId) return;
		// A drag that ends where it began is followed by a click, which is no tap.
		setTimeout(() => listening.abort());
		if (!isDrag) return;
		addEventListener("click", (click) => click.stopPropagation(), { signal, capture: true });
		ended(event.type === "pointerup");
		redraw();
	};
	addEventListener("pointermove", follow, { signal });
	addEventListener("pointerup", finish, { signal });
	addEventListener("pointercancel", finish, { signal });
}
