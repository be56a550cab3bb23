// Battleships.

import { canMove, hasMoveInFlight } from "../../core/session.js";
import { counted, other, who } from "../../ui/words.js";
import { battleScene, clearAim, showHint } from "./battle.js";
import { fire, resetGunfire, settleGunfire } from "./gunfire.js";
import { mark } from "./marks.js";
import { placingScene, resetPlacing, settlePlacing } from "./placing.js";
import { resetReview, review, takeReview } from "./review.js";
import { underWay } from "./seascape.js";

/** @import { BattleshipsEvent, BattleshipsPosition } from "../../types.js" */

/** @type {import("../game.js").Game<BattleshipsPosition, BattleshipsEvent>} */
export const battleships = {
	emblem: () => [
		underWay("battleship", 4, 14, 50),
		underWay("destroyer", 2, 16, 84),
		mark("hit", { column: 2, row: 1.4 }),
		mark("miss", { column: 3.4, row: 3.2 }),
	],

	rules: ({ rules }) => [
		`Hide your ${rules.fleet.length} ships. They may ${rules.ships_may_touch ? "touch" : "not touch, even at corners"}.`,
		rules.is_salvo
			? "On your turn, fire one shot for each of your ships that is afloat."
			: `On your turn, fire one shot.${rules.hit_shoots_again ? " A hit earns another." : ""}`,
		"A ring is a miss, and a flame is a hit. A ship sinks when all its cells are hit.",
		`Sink the other fleet first. That takes ${rules.hits_to_win} hits.`,
		"With a keyboard, the arrows move over a board, Enter taps, and Shift with an arrow moves a ship.",
	],

	scene: (match, position) =>
		position.draft && match.phase.kind === "playing"
			? placingScene(position, position.draft)
			: battleScene(match, position),

	async animate(event, { header }) {
		if (event.kind === "fired") await fire(header, event.by, event.shots, clearAim);
		if (event.kind === "hint") showHint(event.odds);
		if (event.kind === "review") takeReview(event);
	},

	settle() {
		settlePlacing();
		settleGunfire();
		if (!canMove() && !hasMoveInFlight()) clearAim();
	},

	reset() {
		resetPlacing();
		resetGunfire();
		resetReview();
		clearAim();
	},

	summary({ header }, { boards }, { winner }) {
		const side = winner ?? "near";
		return `${who(header, side)} sank the fleet in ${counted(boards[other(side)].shots.length, "shot")}.`;
	},

	review,
};
