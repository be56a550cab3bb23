// The games, and who and what is here now.

import { h } from "../core/dom.js";
import { go } from "../core/places.js";
import { openSheet, path } from "../core/route.js";
import { send, session } from "../core/session.js";
import { emblem } from "../games/index.js";
import { title } from "../tournament/words.js";
import { button, lineForm, list, pager, row, VERBATIM } from "../ui/controls.js";
import { flag, icon } from "../ui/icons.js";
import { capital, counted, describe } from "../ui/words.js";
import { ownMatches } from "./own-matches.js";

/**
 * @import { Child } from "../core/dom.js"
 * @import { GameEntry, Lobby, Presence, TournamentRow } from "../types.js"
 */

const PAGE_ROWS = 20;

const code = { text: "" };
/** The page that each list has been turned to. @type {Record<string, number>} */
const pages = {};

/**
 * One page of a list. In a crowd the server sends only the start of it.
 * @param {string} title @param {Child[]} rows @param {number} unlisted @param {string} empty @param {Child} [form]
 */
function pagedList(title, rows, unlisted, empty, form) {
	const last = Math.max(1, Math.ceil(rows.length / PAGE_ROWS));
	const page = Math.min(pages[title] ?? 1, last);
	const turnTo = (/** @type {number} */ wanted) => {
		pages[title] = wanted;
	};
	return list(
		title,
		rows.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS),
		empty,
		page === last && unlisted > 0 && h("p.note", `And ${unlisted} more.`),
		pager(page, page < last, turnTo),
		form,
	);
}

/** A player whose tournament match may start at any moment can start none against a person. */
export const canStart = () => !session.view?.tournament?.is_due;

/** @param {GameEntry} entry */
function gameCard({ game }) {
	return h(
		"section.card.game",
		{ "aria-label": game.title },
		emblem(game.name),
		h("div.text", h("h2", game.title), h("p", capital(game.about))),
		h(
			"div.actions",
			button("Computer", () => go("new", game.name, "computer")),
			button("Two here", () => go("new", game.name, "partner")),
			button("A friend", () => go("new", game.name, "person"), {
				kind: "primary",
				isOff: !canStart(),
			}),
		),
	);
}

/** @param {Presence} person */
function personRow({ name, state, host, bot }) {
	const detail = [capital(state), host && "the host", bot && "a bot"].filter(Boolean).join(" · ");
	const end = state === "free" && canStart() ? "Challenge" : icon("next");
	return row({ key: name, lead: flag(name), title: name, detail, end }, () =>
		openSheet("person", name),
	);
}

/** @param {TournamentRow} info */
export function tournamentRow(info) {
	const detail = `${info.organiser}’s · ${counted(info.entrants, "entrant")}`;
	const parts = { key: info.id, lead: icon("cup"), title: title(info), detail };
	const end = info.stage === "open" ? "Open" : "Follow";
	return row({ ...parts, end }, () => go("tournament", info.id));
}

/** @param {Lobby} now */
function tournaments(now) {
	const [{ game }] = session.games;
	const role = session.view?.tournament;
	const isEngaged =
		role &&
		role.next.kind !== "over" &&
		(role.is_organiser || !["withdrawn", "removed"].includes(role.next.kind));
	return list(
		"Tournaments",
		now.tournaments.map(tournamentRow),
		"Crown a champion, of 2 players or 200.",
		!isEngaged &&
			button("Open a tournament", () => go("new", game.name, "tournament"), { icon: "cup" }),
	);
}

/** @param {Lobby["matches"][number]} match */
export function matchRow({ id, players, setup }) {
	const parts = { key: id, lead: icon("eye"), title: players.join(" v "), end: "Watch" };
	return row({ ...parts, detail: describe(setup) }, () => go("match", id));
}

/** @param {Lobby} now */
function lists(now) {
	const tables = now.tables.map(({ id, host, setup }) =>
		row(
			{
				key: id,
				lead: flag(host),
				title: host,
				detail: describe(setup),
				end: canStart() && "Join",
			},
			() => canStart() && send(`join ${id}`),
		),
	);
	const matches = now.matches.map(matchRow);
	const others = now.people.filter(({ name }) => name !== session.view?.name);
	const input = { ...VERBATIM, required: true };
	return [
		pagedList(
			"Open tables",
			tables,
			now.total_tables - tables.length,
			"Nobody is waiting for a match.",
			lineForm(
				{ label: "A private table’s code", action: "Join", draft: code, input },
				(text) => text.trim() && send(`join ${text}`),
			),
		),
		pagedList(
			"People",
			others.map(personRow),
			now.total_people - now.people.length,
			"Nobody else is here yet.",
		),
		pagedList("Matches to watch", matches, now.total_matches - matches.length, "No match is on."),
		now.tournaments.length === 0 && tournaments(now),
	];
}

/** @param {string} name */
export function presenceOf(name) {
	return session.view?.lobby?.people.find((person) => person.name === name);
}

/** @param {string} name @returns {import("./screen.js").Screen} */
export function lobby(name) {
	const records = h(
		"nav.tabs",
		{ "aria-label": "Records" },
		button("History", () => go("history"), { icon: "clock" }),
		button("Rankings", () => go("rankings"), { icon: "cup" }),
		button("Stats", () => go("stats"), { icon: "chart" }),
	);
	const now = session.view?.lobby;
	const body = h(
		"div.lobby",
		session.view?.is_operator && button("The host’s page", () => go("host"), { icon: "anchor" }),
		ownMatches(session.view?.games ?? []),
		// A tournament is the evening's main event, so a phone shows it without scrolling.
		now && now.tournaments.length > 0 && tournaments(now),
		h("div.games", session.games.map(gameCard)),
		h("div.lists", now && lists(now)),
		records,
	);
	const canGoBack = path()[0] === "lobby";
	return { key: "lobby", title: "Wardroom", subtitle: `Welcome aboard, ${name}`, canGoBack, body };
}
