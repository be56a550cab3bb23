// Cells, and the straight runs of them that ships lie on.

/** @import { Cell } from "../../types.js" */

/** @param {number} column */
export const letter = (column) => String.fromCharCode(65 + column);

/** @param {Cell} cell */
export const nameOf = ({ column, row }) => letter(column) + (row + 1);

/** @param {Cell} a @param {Cell} b */
export const isSame = (a, b) => a.column === b.column && a.row === b.row;

/** @param {Cell[]} cells @param {Cell} cell */
export const has = (cells, cell) => cells.some((other) => isSame(other, cell));

/** @param {Cell[]} cells */
export const isDown = (cells) => cells.length > 1 && cells[0].column === cells[1].column;

/** @param {Cell} cell @param {number} columns @param {number} rows @returns {Cell} */
export const shifted = ({ column, row }, columns, rows) => ({
	column: column + columns,
	row: row + rows,
});

/** @param {Cell} first @param {number} length @param {boolean} goesDown */
export const run = (first, length, goesDown) =>
	Array.from({ length }, (_, at) => (goesDown ? shifted(first, 0, at) : shifted(first, at, 0)));

/** @param {Cell} cell @param {number} size */
export const isOnBoard = ({ column, row }, size) =>
	Math.min(column, row) >= 0 && Math.max(column, row) < size;

/** Row by row. @param {number} size */
export const rowsOf = (size) =>
	Array.from({ length: size }, (_, row) => run({ column: 0, row }, size, false));
