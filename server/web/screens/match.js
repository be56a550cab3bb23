// A match of any game: whose turn it is, the game's own scene, and what can be done now.

import { h, redraw } from "../core/dom.js";
import { path } from "../core/route.js";
import { canMove, send, session } from "../core/session.js";
import { gameOf } from "../games/index.js";
import { button } from "../ui/controls.js";
import { SIDES, who } from "../ui/words.js";
import { replayControls } from "./replay.js";
import { resultActions, resultBanner } from "./result.js";

/**
 * @import { Scene } from "../games/game.js"
 * @import { MatchView, Side } from "../types.js"
 */

const LOW_SECONDS = 10;
let ticker = 0;

/** @param {MatchView} match @param {Side} side */
function clock({ header, millis_left }, side) {
	const allowed = millis_left[side];
	if (allowed === null) return null;
	const left = Math.max(0, allowed - (performance.now() - session.receivedAt));
	clearTimeout(ticker);
	ticker = setTimeout(redraw, (left % 1000) + 20);
	const seconds = Math.ceil(left / 1000);
	const two = (/** @type {number} */ value) => String(Math.floor(value)).padStart(2, "0");
	const time =
		seconds < 3600
			? `${Math.floor(seconds / 60)}:${two(seconds % 60)}`
			: `${Math.floor(seconds / 3600)}h ${two((seconds / 60) % 60)}`;
	const props = { key: side, role: "timer", class: { low: seconds <= LOW_SECONDS } };
	return h("span.clock", props, h("small", who(header, side)), time);
}

/** The strongest thing that can be done about an opponent who does not move. @param {MatchView} match */
function remedy({ phase }) {
	if (phase.kind !== "playing") return null;
	const { abort, can_claim, can_hurry } = phase.remedies;
	if (can_claim) return button("Claim the win", () => send("claim"), { kind: "primary" });
	if (abort === "accept") return button("Agree to stop", () => send("abort"));
	if (abort === "alone" && phase.is_opponent_away)
		return button("Call it off", () => send("abort"));
	return can_hurry && button("Hurry them", () => send("hurry"));
}

/** @param {MatchView} match @param {Scene} scene */
function status(match, { headline, detail }) {
	const { phase, header } = match;
	const isAway = phase.kind === "playing" && phase.is_opponent_away;
	const text = h(
		"div.text",
		h("h2", isAway && !canMove() ? `${header.names.far} is away` : headline),
		h("p", isAway && canMove() ? `${header.names.far} is away. ${detail}` : detail),
	);
	const clocks = SIDES.map((side) => clock(match, side));
	return h("div.status", { class: { yours: canMove() } }, text, remedy(match), clocks);
}

/** @param {MatchView} match @returns {import("./screen.js").Screen} */
export function matchScreen(match) {
	const { header, phase } = match;
	const game = gameOf(match);
	const { near, far } = header.names;
	const players = header.perspective.is_seated ? `against ${far}` : `${near} v ${far}`;
	const { name, number } = header.fixture?.round ?? {};
	const round = header.fixture ? [name ?? `tournament round ${number}`] : [];
	const common = {
		title: header.setup.title,
		subtitle: [players, ...round, ...header.setup.summary].join(" · "),
		canGoBack: phase.kind !== "playing",
	};
	if (phase.kind === "finished" && path()[2] === "review" && game.review) {
		return { ...common, key: "review", title: "Review", body: game.review(match) };
	}
	const scene = game.scene(match, match.game);
	const isOver = phase.kind === "finished";
	const controls = phase.kind === "replaying" ? replayControls(phase) : scene.actions;
	const body = h(
		`div.match.${scene.layout}`,
		{ class: { over: isOver } },
		isOver ? resultBanner(match, phase) : status(match, scene),
		h("div.stage", scene.stage),
		h("div.aside", scene.aside),
		h("div.actions", isOver ? resultActions(match, phase) : controls),
	);
	return { ...common, key: `match ${header.id}`, body };
}
