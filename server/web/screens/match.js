// A match of any game: whose turn it is, the game's own scene, and what can be done now.

import { h } from "../core/dom.js";
import { path } from "../core/route.js";
import { canMove, hasMoveInFlight, move, send, session } from "../core/session.js";
import { gameOf } from "../games/index.js";
import { countDown } from "../ui/clock.js";
import { button } from "../ui/controls.js";
import { clockFace, SIDES, who } from "../ui/words.js";
import { replayControls } from "./replay.js";
import { rematchOffer, resultActions, resultBanner } from "./result.js";

/**
 * @import { Scene } from "../games/game.js"
 * @import { MatchView, Side } from "../types.js"
 */

const LOW_SECONDS = 10;

/** @param {MatchView} match @param {Side} side */
function clock({ header, millis_left }, side) {
	const allowed = millis_left[side];
	if (allowed === null) return null;
	const seconds = countDown(allowed);
	const props = { key: side, role: "timer", class: { low: seconds <= LOW_SECONDS } };
	return h("span.clock", props, h("small", who(header, side)), clockFace(seconds));
}

/** What holds the match up, for as long as it does. @param {MatchView} match */
function holdUp({ header, phase, is_away }) {
	const remedies = phase.kind === "playing" ? phase.remedies : null;
	if (remedies?.abort === "accept") return `${header.names.far} offers to call it off.`;
	const away = SIDES.filter((side) => is_away[side]).map((side) => header.names[side]);
	if (!away.length) return remedies?.abort === "offered" ? "You have offered to call it off." : "";
	const wait = remedies?.millis_to_claim;
	const claim = wait ? ` Claim in ${clockFace(countDown(wait))}.` : "";
	return `${away.join(" and ")} ${away.length > 1 ? "are" : "is"} away.${claim}`;
}

/** The strongest thing that can be done about an opponent who does not move. @param {MatchView} match */
function remedy({ phase, is_away }) {
	if (phase.kind !== "playing") return null;
	const { abort, can_claim, can_hurry } = phase.remedies;
	if (can_claim) return button("Claim the win", () => send("claim"), { kind: "primary" });
	if (abort === "accept") return button("Agree to stop", () => send("abort"));
	if (abort === "alone" && is_away.far) return button("Call it off", () => send("abort"));
	return can_hurry && button("Hurry them", () => send("hurry"));
}

/** Where two share the device, each sees what their move did before they pass it on. */
function handOver() {
	const prompt = session.view?.prompt;
	if (prompt?.kind !== "hand_over") return null;
	return button(`Pass to ${prompt.name}`, () => move(""), {
		kind: "primary",
		isOff: hasMoveInFlight(),
	});
}

/** @param {MatchView} match @param {Scene} scene */
function status(match, { headline, detail }) {
	const [trouble, way] = [holdUp(match), remedy(match)];
	const text = h("div.text", h("h2", headline), h("p", { class: { trouble } }, trouble || detail));
	// While both run, a player needs only their own.
	const running = SIDES.find((side) => match.millis_left[side] !== null);
	const clocks = running && !way && clock(match, running);
	return h("div.status", { class: { yours: canMove() } }, text, way, clocks);
}

/** @param {MatchView} match @returns {import("./screen.js").Screen} */
export function matchScreen(match) {
	const { header, phase } = match;
	const game = gameOf(match);
	const { near, far } = header.names;
	const players = header.perspective.is_seated ? `against ${far}` : `${near} v ${far}`;
	const { name, number } = header.fixture?.round ?? {};
	const series = (header.fixture?.best_of ?? 1) > 1 ? [`best of ${header.fixture?.best_of}`] : [];
	const round = header.fixture ? [name ?? `tournament round ${number}`, ...series] : [];
	const common = {
		title: header.setup.title,
		subtitle: [players, ...round, ...header.setup.summary].join(" · "),
		canGoBack: phase.kind !== "playing" || header.can_wait,
	};
	if (phase.kind === "finished" && path()[2] === "review" && game.review) {
		return {
			...common,
			key: "review",
			title: "Review",
			body: h("div.reviewing", rematchOffer(match, phase), game.review(match)),
		};
	}
	const scene = game.scene(match, match.game);
	const isOver = phase.kind === "finished";
	const controls =
		phase.kind === "replaying" ? replayControls(phase) : (handOver() ?? scene.actions);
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
