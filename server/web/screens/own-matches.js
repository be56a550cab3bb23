// What waits for the player while they are elsewhere: matches, slow tables and challenges, and a link.

import { h } from "../core/dom.js";
import { canWait } from "../core/places.js";
import { closeSheet, openSheet } from "../core/route.js";
import { matchOf, send } from "../core/session.js";
import { emblem } from "../games/index.js";
import { button, list, row } from "../ui/controls.js";
import { sheet } from "../ui/sheet.js";
import { describe } from "../ui/words.js";

/** @import { OwnMatch, View } from "../types.js" */

const STATES = {
	your_move: "Your turn",
	your_answer: "Answer",
	their_move: "Their turn",
	opponent: "Waiting",
};

/** @param {OwnMatch} game */
const isChallenge = ({ needs, opponent }) =>
	needs === "your_answer" || (needs === "opponent" && opponent !== null);

/** @param {OwnMatch} game */
function ownRow(game) {
	const { id, setup, opponent, needs, moves } = game;
	const detail = describe(setup) + (moves > 0 ? ` · move ${moves}` : "");
	const state = h("span", { class: { due: needs.startsWith("your") } }, STATES[needs]);
	const parts = { key: id, lead: emblem(setup.game), detail, end: state };
	return row({ ...parts, title: opponent ?? "Your table" }, () =>
		isChallenge(game) ? openSheet("challenge", String(id)) : send(`resume ${id}`),
	);
}

/** @param {OwnMatch[]} games */
export const ownMatches = (games) =>
	games.length > 0 && list("Your matches", games.map(ownRow), "");

/** A slow challenge, sent or received. @param {View} view @param {string} number */
export function challengeSheet({ games }, number) {
	const game = games.find(({ id }) => String(id) === number);
	if (!game || !isChallenge(game)) return null;
	const isOwn = game.needs === "opponent";
	const answer = (/** @type {string} */ command) => () => {
		send(`${command} ${game.id}`);
		closeSheet();
	};
	return sheet(
		{ title: isOwn ? `Waiting for ${game.opponent}` : `${game.opponent} challenges you` },
		h("p", describe(game.setup)),
		h(
			"div.actions",
			button(isOwn ? "Take it back" : "Decline", answer("decline")),
			!isOwn && button("Accept", answer("join"), { kind: "primary" }),
		),
	);
}

/** The link that the player has turned down. @type {string | null} */
let putAway = null;

/** Offers the table of a link that came during a live match, once that is over. @param {View} view */
export function drawKeptLink(view) {
	const table = view.kept_link;
	if (!table || table === putAway || canWait(view) || matchOf(view)?.phase.kind === "playing")
		return null;
	const dismiss = () => {
		putAway = table;
	};
	return h(
		"section.announcement",
		{ key: "link", "aria-label": "Your invitation" },
		h("p", h("b", "A friend’s table is waiting")),
		button("No", dismiss),
		button("Join", () => send(`join ${table}`), { kind: "primary" }),
	);
}
