// Draws the state of the room, for the back row. What does not fit is shown a page at a time.

import { h } from "../core/dom.js";
import { drawBoard } from "../games/battleships/board.js";
import { bracket } from "../tournament/bracket.js";
import { podium } from "../tournament/podium.js";
import { nameplate, table } from "../tournament/table.js";
import { length, listed, rules, stage, title } from "../tournament/words.js";
import { flag, icon } from "../ui/icons.js";
import { qrCode } from "../ui/share.js";
import { clockFace, counted, SIDES } from "../ui/words.js";

/** @import { LiveMatch, Overview, Ranking, TopMatch, Tournament } from "../types.js" */

const PAGE_MS = 8000;
const ROWS = 10;
const ROWS_UNDER_PODIUM = 3;
const COLUMNS = 6;
const ENTRANTS = 24;
const MATCHES = 3;
const BRACKET_ROUNDS = 4;
const TALLIES = new Map([
	["battleships", "ships afloat"],
	["war", "cards"],
	["josephus", "rounds won"],
]);

/** @param {number} pages */
const pageNow = (pages) => Math.floor(Date.now() / PAGE_MS) % Math.max(1, pages);

/** @template T @param {T[]} items @param {number} size */
function paged(items, size) {
	const start = pageNow(Math.ceil(items.length / size)) * size;
	return items.slice(start, start + size);
}

/** @param {Tournament} tournament */
function bracketInPlay(tournament) {
	const { round, rounds } = tournament;
	const first = Math.max(1, Math.min(round, rounds - BRACKET_ROUNDS + 1));
	const last = Math.min(rounds, first + BRACKET_ROUNDS - 1);
	const drawing = bracket(tournament, first, last, pageNow(2 ** (rounds - last)));
	return h(`div.rounds-${last - first + 1}`, drawing);
}

/** @param {Tournament} tournament @param {number} columns */
function progress(tournament, columns) {
	const { info, standings } = tournament;
	const rows = [...standings.keys()];
	if (info.stage === "open") {
		const names = paged(standings, ENTRANTS).map((entrant) => h("li", nameplate(entrant)));
		return [h("h2", `${counted(standings.length, "entrant")} so far`), h("ul.entrants", names)];
	}
	const isKnockout = info.format === "knockout";
	if (info.stage === "finished") {
		return [
			podium(tournament),
			!isKnockout && table(tournament, paged(rows, ROWS_UNDER_PODIUM), COLUMNS),
		];
	}
	if (isKnockout) return bracketInPlay(tournament);
	const style = { "--rows": Math.min(ROWS, rows.length) };
	return h("div", { style }, table(tournament, paged(rows, ROWS), columns));
}

/** @param {Ranking} ranking */
function best(ranking) {
	if (!ranking.players.length) {
		return h("div.welcome", icon("anchor"), h("h2", "Scan the code, and challenge somebody"));
	}
	const rows = ranking.players
		.slice(0, ROWS - 1)
		.map(({ name, rating, wins, losses }, index) =>
			h(
				"tr",
				h("td.place", index + 1),
				h("th", { scope: "row" }, h("span.nameplate", flag(name), h("b", name))),
				h("td.place", `won ${wins}, lost ${losses}`),
				h("td.points", rating),
			),
		);
	return [h("h2", `Best at ${ranking.title}`), h("table.standings", h("tbody", rows))];
}

/** @param {LiveMatch} match */
function scoreboard({ row, tally, is_awaited }) {
	const sides = row.players.map((name, seat) =>
		h(
			"p",
			{ class: { awaited: is_awaited[seat] } },
			h("span.nameplate", flag(name), h("b", name)),
			h("b.tally", tally[seat]),
		),
	);
	const caption = `${row.setup.title}: ${TALLIES.get(row.setup.game) ?? "score"}`;
	return h("li.card", { key: row.id }, sides, h("small", caption));
}

/** @param {TopMatch} match */
function boards({ header, game }) {
	if (game.game !== "battleships") return null;
	const board = (/** @type {import("../types.js").Side} */ side) =>
		drawBoard({
			label: header.names[side],
			showsLabel: true,
			size: game.rules.size,
			board: game.boards[side],
		});
	return h("div.top-match", SIDES.map(board));
}

/** Whom the others cannot go on without. @param {Tournament} tournament */
function awaited({ info, standings, matchups, seconds_left }) {
	const open = matchups.filter(({ state }) => state.kind === "due" || state.kind === "playing");
	const entrants = open.flatMap(({ first, second }) => [
		standings[first],
		standings[second ?? first],
	]);
	const isLast =
		open.length <= 2 && standings.length > 4 && (info.format !== "arena" || seconds_left === 0);
	const names = entrants.filter(({ is_here }) => isLast || !is_here).map(({ name }) => name);
	return info.stage === "running" && names.length > 0 && `Waiting for ${listed(names.slice(0, 4))}`;
}

/** @param {Tournament} tournament */
function time(tournament) {
	const { info, is_paused, seconds_left } = tournament;
	if (is_paused) return "Paused";
	if (info.stage !== "running" || seconds_left === null) return stage(tournament);
	return seconds_left ? `${clockFace(seconds_left)} left` : "Time is up";
}

/** @param {Overview} overview @param {string} trouble */
export function room(
	{ link, tournament, matches, total_matches, ranking, top_match, announcement },
	trouble,
) {
	const home = link ?? new URL(".", location.href).href;
	const header = h(
		"header",
		icon(tournament ? "cup" : "anchor"),
		h(
			"div.text",
			h("h1", tournament ? title(tournament.info) : "Wardroom"),
			tournament && h("small", awaited(tournament) || rules(tournament.info) + length(tournament)),
		),
		h("p", { class: { error: trouble } }, trouble || (tournament && time(tournament))),
	);
	const entry = tournament?.takes_entries && `${home}?join=${tournament.info.id}`;
	const door = h(
		"div.door",
		qrCode(entry || home),
		h(
			"p",
			h("small", entry ? "Scan to enter, or open" : "Scan to join, or open"),
			h("b", home.replace(/^http:\/\/|\/$/g, "")),
		),
	);
	const isOn = !tournament || tournament.info.stage === "running";
	// A bracket needs the width.
	const top = isOn && tournament?.info.format !== "knockout" && top_match && boards(top_match);
	const live = tournament?.info.stage !== "open" &&
		matches.length > 0 && [
			top || h("h2", `Being played${total_matches > MATCHES ? `: ${total_matches}` : ""}`),
			h("ul.live", paged(matches, top ? 2 : MATCHES).map(scoreboard)),
		];
	return h(
		"div.room",
		{ class: { showing: top } },
		header,
		h("main", tournament ? progress(tournament, top ? 0 : COLUMNS) : best(ranking)),
		h("aside", { class: { busy: live } }, door, live),
		announcement && h("footer", announcement),
	);
}
