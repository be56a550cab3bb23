// The player's history and stats, and the rankings.

import { h } from "../core/dom.js";
import { go } from "../core/places.js";
import { send, session } from "../core/session.js";
import { title } from "../tournament/words.js";
import { button, list, pager, row, segments, toggle } from "../ui/controls.js";
import { flag, icon } from "../ui/icons.js";
import { capital, counted, describe, inWords, quoted, timeSpan } from "../ui/words.js";
import { page } from "./screen.js";

/**
 * @import { Child } from "../core/dom.js"
 * @import { PastMatch, PastTournament, Standing, Stats, Tally } from "../types.js"
 */

/** Sends `line` whenever this comes on screen. @param {string} line @param {Child} answer */
function asked(line, answer) {
	const props = { key: `${line} ${session.link.kind}` };
	const content = answer || h("p.empty.waiting", "Looking");
	return h("div.stack", { ...props, drawn: (_, isNew) => isNew && send(line) }, content);
}

/** @param {number} seconds */
const ago = (seconds) => (seconds < 60 ? "just now" : `${timeSpan(seconds)} ago`);

/** @param {PastTournament} past */
function tournamentRow({ info, rank, seconds_ago }) {
	const detail = `Place ${rank} of ${info.entrants} · ${ago(seconds_ago)}`;
	const parts = { key: info.id, lead: icon("cup"), title: title(info), detail, end: "Standings" };
	return row(parts, () => go("tournament", info.id));
}

/** @param {PastMatch} match */
function pastRow({ header, outcome, seconds_ago }) {
	const parts = {
		key: header.id,
		lead: h(`span.outcome.${outcome.winner ?? "none"}`, outcome.label),
		title: header.names.far,
		detail: [describe(header.setup), ago(seconds_ago), outcome.caveat].filter(Boolean).join(" · "),
		end: "Replay",
	};
	return row(parts, () => go("replay", header.id));
}

/** @param {string[]} path */
export function history([number, name = ""]) {
	const wanted = Number(number) || 1;
	const known = session.view?.records;
	const shown =
		known?.kind === "history" && known.page === wanted && (known.of ?? "") === name && known;
	const more =
		shown && pager(wanted, shown.has_more, (page) => go("history", page, ...(name ? [name] : [])));
	const [whose, empty] = name
		? [`${name}’s`, "None that is public."]
		: ["Your", "You have finished no match here yet."];
	const lists = shown && [
		shown.tournaments.length > 0 &&
			list(`${whose} tournaments`, shown.tournaments.map(tournamentRow), ""),
		list(`${whose} matches`, shown.matches.map(pastRow), empty, more),
	];
	return page("History", asked(`history ${name && quoted(name)} ${wanted}`, lists));
}

/** @param {Child} lead @param {string} title @param {Child} detail @param {Child} end */
function line(lead, title, detail, end) {
	return h(
		"li.row",
		lead,
		h("span.text", h("b", title), h("small", detail)),
		h("span.figure", end),
	);
}

/** @param {Standing} player @param {number} place */
function standingRow(player, place) {
	const { name, rating, deviation, provisional } = player;
	const detail = inWords(player) + (provisional && rating !== null ? " · provisional" : "");
	const figure = rating !== null && [rating, h("small", ` ±${deviation}`)];
	return line([h("span.rank", place), flag(name)], name, detail, figure);
}

/** @param {string[]} path */
export function rankings([wanted, who, number]) {
	const pageNumber = Number(number) || 1;
	const games = session.games.map(({ game }) => game);
	const { name } = games.find(({ name }) => name === wanted) ?? games[0];
	const ofBots = who === "bots";
	const known = session.view?.records;
	const shown =
		known?.kind === "ranking" && known.game === name && known.of_bots === ofBots ? known : null;
	const isRated = shown?.players.some(({ rating }) => rating !== null);
	const table =
		shown &&
		list(
			`Best at ${shown.title}`,
			shown.players.map((player, index) => standingRow(player, shown.first_place + index)),
			ofBots
				? "No bot has played this here yet."
				: "No two people have finished a match of this here yet.",
			pager(pageNumber, shown.next_page !== null, (page) =>
				go("rankings", name, ofBots ? "bots" : "people", page),
			),
			isRated && h("p.note", "Ranked by rating less twice the ±, which shrinks as you play."),
		);
	/** @type {[string, string][]} */
	const tabs = games.map(({ name, title }) => [name, title]);
	const choose = (/** @type {string} */ game) => go("rankings", game, ...(ofBots ? [who] : []));
	return page(
		"Rankings",
		segments("Game", tabs, name, choose),
		asked(`top ${ofBots ? "bots " : ""}${name} ${pageNumber}`, table),
		toggle("Show the bots’ ranking", ofBots, (on) => go("rankings", name, on ? "bots" : "people")),
	);
}

/** @param {Child} lead @param {string} title @param {Tally} tally */
function tallyRow(lead, title, tally) {
	const share = tally.wins / (tally.wins + tally.losses + tally.draws);
	return line(lead, title, inWords(tally), h("span.meter", { style: { "--share": share } }));
}

/** @param {Stats} stats */
function statLists({ of, games, boards, opponents }) {
	const byGame = games.map(({ title, level, tally }) =>
		tallyRow(null, `${title} v ${level ? `${capital(level)} computer` : "people"}`, tally),
	);
	const byBoard = boards.map(({ setup, wins, mean_shots }) =>
		line(null, describe(setup), `Over ${counted(wins, "win")}`, mean_shots.toFixed(1)),
	);
	const byPerson = opponents.map(({ name, tally }) => tallyRow(flag(name), name, tally));
	return [
		of
			? list(
					`${of}’s public record`,
					byGame,
					"Nothing yet.",
					button("Their matches", () => go("history", 1, of)),
				)
			: list("Your record", byGame, "Finish a match to begin one."),
		byBoard.length > 0 && list("Mean shots to win", byBoard, ""),
		byPerson.length > 0 && list("Against each person", byPerson, ""),
	];
}

/** @param {string[]} path Whose, if not the player's own. */
export function stats([name = ""]) {
	const known = session.view?.records;
	return page(
		"Stats",
		asked(
			`stats ${name && quoted(name)}`,
			known?.kind === "stats" && (known.of ?? "") === name && statLists(known),
		),
	);
}
