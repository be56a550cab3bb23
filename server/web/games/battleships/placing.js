// Placing a fleet: drag a ship, tap it to turn it, or tap its two ends.

import { h } from "../../core/dom.js";
import { canMove, hasMoveInFlight, hasTurn, move } from "../../core/session.js";
import { play } from "../../core/sound.js";
import { button } from "../../ui/controls.js";
import { toast } from "../../ui/toast.js";
import { capital } from "../../ui/words.js";
import { Berths } from "./berths.js";
import { ARROWS, drawBoard } from "./board.js";
import { has, isDown, isSame, nameOf, shifted } from "./cells.js";
import { cellUnder, drag } from "./drag.js";
import { mark } from "./marks.js";
import { placed, portrait } from "./ships.js";

/**
 * @import { BattleshipsPosition, Cell, Draft, Ship, ShipKind } from "../../types.js"
 * @typedef {{size: number, ships: Ship[], draft: Draft}} Yard
 * @typedef {{ship: Ship, lifted?: number}} Moving `lifted` is its index, if it was on the board.
 */

/** The ship under the finger. @type {Moving | null} */
let held = null;
/** The ship that has been put down, until the server has agreed. @type {Moving | null} */
let dropped = null;
/** The first of two ends. @type {Cell | null} */
let anchor = null;
/** Which of the unplaced ships goes next. */
let chosen = 0;
/** As it was last drawn, since it can change under a drag. @type {Yard} */
let latest;

export function settlePlacing() {
	if (!hasMoveInFlight()) dropped = null;
}

export function resetPlacing() {
	held = null;
	dropped = null;
	anchor = null;
	chosen = 0;
}

/** @param {Yard} yard @param {number} [lifted] */
const berths = ({ size, draft }, lifted) => new Berths(size, draft.keep_clear, lifted);

/** @param {Yard} yard @param {Moving} moving */
function drop(yard, moving) {
	const { ship, lifted } = moving;
	resetPlacing();
	if (!berths(yard, lifted).isFree(ship.cells))
		return toast(`The ${ship.name} does not fit there.`);
	const which = lifted === undefined ? ship.name : `move ${nameOf(yard.ships[lifted].cells[0])}`;
	move(`${which} ${nameOf(ship.cells[0])} ${isDown(ship.cells) ? "v" : "h"}`);
	dropped = moving;
	play("card");
}

/**
 * @param {Yard} yard
 * @param {PointerEvent} event
 * @param {{kind: ShipKind, grip: number, goesDown: boolean, lifted?: number}} taken `grip` counts cells from its first.
 */
function carry(yard, event, { kind, grip, goesDown, lifted }) {
	/** @param {Cell | null} cell */
	const moved = (cell) => {
		const first = cell && (goesDown ? shifted(cell, 0, -grip) : shifted(cell, -grip, 0));
		const cells = first && berths(yard).within(first, kind.length, goesDown);
		held = cells && { ship: { name: kind.name, cells }, lifted };
		anchor = null;
	};
	drag(event, yard.size, moved, (isDropped) =>
		held && isDropped ? drop(latest, held) : resetPlacing(),
	);
}

/** @param {Yard} yard @param {Cell | null} cell */
const shipAt = ({ ships }, cell) => ships.findIndex(({ cells }) => cell && has(cells, cell));

/** @param {Yard} yard @param {PointerEvent} event */
function lift(yard, event) {
	const cell = cellUnder(event, yard.size);
	const lifted = shipAt(yard, cell);
	if (!cell || lifted < 0 || !hasTurn()) return;
	const { name, cells } = yard.ships[lifted];
	const grip = cells.findIndex((own) => isSame(own, cell));
	carry(yard, event, {
		kind: { name, length: cells.length },
		grip,
		goesDown: isDown(cells),
		lifted,
	});
}

/** @param {Yard} yard @param {Cell} cell */
function tap(yard, cell) {
	const lifted = shipAt(yard, cell);
	const kind = yard.draft.unplaced[chosen];
	if (lifted >= 0) {
		const { name, cells } = yard.ships[lifted];
		const turned = berths(yard, lifted).turned(cells, cell);
		if (turned) drop(yard, { ship: { name, cells: turned }, lifted });
		else toast(`There is no room to turn the ${name}.`);
	} else if (kind) {
		const places = berths(yard).from(anchor ?? cell, kind.length);
		const cells = places.find(({ end }) => isSame(end, cell))?.cells;
		if (cells) return drop(yard, { ship: { name: kind.name, cells } });
		const fits = berths(yard).from(cell, kind.length).length > 0;
		if (!fits) toast(`The ${kind.name} does not fit there.`);
		anchor = fits && !(anchor && isSame(anchor, cell)) ? cell : null;
	}
}

/** Shift and an arrow move the ship under the cursor. @param {Yard} yard @param {KeyboardEvent} event */
function nudge(yard, event) {
	const step = event.shiftKey && ARROWS[event.key];
	const box = /** @type {Element} */ (event.target).getBoundingClientRect();
	const lifted = shipAt(yard, cellUnder({ x: box.x + 1, y: box.y + 1 }, yard.size));
	if (!step || lifted < 0 || !canMove()) return;
	const { name, cells } = yard.ships[lifted];
	drop(yard, { ship: { name, cells: cells.map((cell) => shifted(cell, ...step)) }, lifted });
}

/** @param {Yard} yard */
function tray(yard) {
	const { unplaced } = yard.draft;
	/** Ships of one kind share a slot. @param {ShipKind} kind @param {number} index */
	const slot = (kind, index) => {
		const grip = Math.floor(kind.length / 2);
		const alike = unplaced.filter(({ name }) => name === kind.name);
		if (alike[0] !== kind) return null;
		return h(
			"button.slot",
			{
				key: kind.name,
				type: "button",
				"aria-label": `${capital(kind.name)}, ${kind.length} long`,
				"aria-pressed": index === chosen,
				onclick: () => {
					resetPlacing();
					chosen = index;
				},
				onpointerdown: (event) => hasTurn() && carry(yard, event, { kind, grip, goesDown: false }),
			},
			portrait(kind),
			alike.length > 1 && h("span.badge", `×${alike.length}`),
		);
	};
	const done = h("p.empty", "Every ship is placed. Tap Ready when you like how they lie.");
	return h("div.tray", unplaced.length ? unplaced.map(slot) : done);
}

/** @param {string} line */
function order(line) {
	resetPlacing();
	play("card");
	move(line);
}

/** @param {BattleshipsPosition} position @param {Draft} draft @returns {import("../game.js").Scene} */
export function placingScene({ rules, boards }, draft) {
	const yard = { size: rules.size, ships: boards.near.ships ?? [], draft };
	latest = yard;
	const kind = draft.unplaced[chosen];
	const moving = held ?? dropped;
	const ends =
		anchor && kind
			? berths(yard)
					.from(anchor, kind.length)
					.map(({ end }) => end)
			: [];
	const isBlocked = moving && !berths(yard, moving.lifted).isFree(moving.ship.cells);
	const stage = drawBoard({
		label: "Your fleet",
		size: rules.size,
		board: { ...boards.near, ships: yard.ships.filter((_, index) => index !== moving?.lifted) },
		over: [
			moving && placed(moving.ship, { class: { held, blocked: isBlocked } }),
			isBlocked && moving.ship.cells.map((cell) => mark("sunk", cell)),
			anchor && mark("aimed", anchor),
			ends.map((end) => mark("end", end)),
		],
		note: (cell) =>
			anchor && isSame(anchor, cell) ? "first end" : has(ends, cell) && "can be the other end",
		pick: (cell) => canMove() && tap(yard, cell),
		props: {
			onpointerdown: (event) => lift(yard, event),
			onkeydown: (event) => nudge(yard, event),
		},
	});
	const how = kind?.length === 1 ? "tap a cell" : "tap its two ends";
	const next = anchor
		? "Now tap a dot for its other end."
		: `Drag the ${kind?.name} in, or ${how}.`;
	const isOff = Boolean(kind) || !canMove();
	return {
		layout: "placing",
		headline: "Place your fleet",
		detail: kind ? next : "Drag a ship to move it, or tap to turn it.",
		stage,
		aside: tray(yard),
		actions: [
			button("Undo", () => order("undo"), {
				icon: "undo",
				repeats: true,
				isOff: !draft.can_undo || !canMove(),
			}),
			button("Shuffle", () => order("random"), { icon: "shuffle", repeats: true }),
			button("Ready", () => order("ready"), { icon: "tick", kind: "primary", isOff }),
		],
	};
}
