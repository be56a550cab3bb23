// Where a ship may lie while a fleet is placed. The server says which cells are taken.

import { has, isDown, isOnBoard, rowsOf, run, shifted } from "./cells.js";

/** @import { Cell } from "../../types.js" */

export class Berths {
	#size;
	#taken;

	/** @param {number} size @param {Cell[][]} keepClear @param {number} [lifted] The ship that is being moved. */
	constructor(size, keepClear, lifted) {
		this.#size = size;
		this.#taken = keepClear.filter((_, index) => index !== lifted).flat();
	}

	/** @param {Cell[]} cells */
	isFree(cells) {
		return cells.every((cell) => isOnBoard(cell, this.#size) && !has(this.#taken, cell));
	}

	/** The free places that have an end at `anchor`, each with its other end. @param {Cell} anchor @param {number} length */
	from(anchor, length) {
		const reach = length - 1;
		const ends = [
			[reach, 0],
			[0, reach],
			[-reach, 0],
			[0, -reach],
		].map(([across, down]) => {
			const first = shifted(anchor, Math.min(across, 0), Math.min(down, 0));
			return { end: shifted(anchor, across, down), cells: run(first, length, down !== 0) };
		});
		return ends.filter(({ cells }) => this.isFree(cells));
	}

	/** The ship turned about `pivot`, or else the nearest free place that way. @param {Cell[]} cells @param {Cell} pivot */
	turned(cells, pivot) {
		const along = pivot.column - cells[0].column + pivot.row - cells[0].row;
		const goesDown = !isDown(cells);
		const ideal = goesDown ? shifted(pivot, 0, -along) : shifted(pivot, -along, 0);
		const distance = (/** @type {Cell} */ { column, row }) =>
			Math.hypot(column - ideal.column, row - ideal.row);
		return rowsOf(this.#size)
			.flat()
			.sort((a, b) => distance(a) - distance(b))
			.map((first) => run(first, cells.length, goesDown))
			.find((place) => this.isFree(place));
	}

	/** A place that starts as near `first` as the edges allow. @param {Cell} first @param {number} length @param {boolean} goesDown */
	within(first, length, goesDown) {
		/** @param {number} value @param {boolean} isAlong */
		const clamp = (value, isAlong) =>
			Math.max(0, Math.min(value, this.#size - (isAlong ? length : 1)));
		const start = { column: clamp(first.column, !goesDown), row: clamp(first.row, goesDown) };
		return run(start, length, goesDown);
	}
}
