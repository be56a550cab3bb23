// The controls of a replay. The server makes each step, so the page needs no rules.

import { redraw } from "../core/dom.js";
import { hasMoveInFlight, move } from "../core/session.js";
import { button } from "../ui/controls.js";
import { transport } from "../ui/transport.js";

/** @import { MatchView } from "../types.js" */

const BETWEEN_MOVES_MS = 500;

let isPlaying = false;
let timer = 0;
/** Where the slider is, while the server catches up with it. @type {number | null} */
let wanted = null;

/** @param {number} at */
function seek(at) {
	isPlaying = false;
	wanted = at;
	if (!hasMoveInFlight()) move(`goto ${at}`);
}

/** @param {MatchView | null} match */
export function settle(match) {
	clearTimeout(timer);
	if (match?.phase.kind !== "replaying") {
		isPlaying = false;
		wanted = null;
	} else if (wanted !== null && wanted !== Math.max(0, match.phase.shown - 1)) {
		seek(wanted);
	} else {
		wanted = null;
		if (isPlaying) timer = setTimeout(playOn, BETWEEN_MOVES_MS);
	}
}

function playOn() {
	if (isPlaying && !hasMoveInFlight()) move("next");
	redraw();
}

/** @param {{shown: number, steps: number}} phase The first step is the opening, which is no move. */
export function replayControls({ shown, steps }) {
	const controls = transport({
		at: wanted ?? Math.max(0, shown - 1),
		first: 0,
		last: steps - 1,
		isPlaying,
		seek,
		next: () => hasMoveInFlight() || move("next"),
		setPlaying: (value) => {
			isPlaying = value;
			playOn();
		},
	});
	return [
		controls,
		button("Skip to the end", () => move("skip"), { icon: "skip", isIconOnly: true }),
	];
}
