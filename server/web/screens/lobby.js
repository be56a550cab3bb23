// The games, and who and what is here now.

import { h } from "../core/dom.js";
import { go, openSheet, path } from "../core/route.js";
import { poll, send, session } from "../core/session.js";
import { emblem } from "../games/index.js";
import { title } from "../tournament/words.js";
import { button, lineForm, list, pager, row, VERBATIM } from "../ui/controls.js";
import { flag, icon } from "../ui/icons.js";
import { capital, counted, describe } from "../ui/words.js";

/** @import { ConsoleEvent, GameForm, Listing, People, Presence, TournamentRow } from "../types.js" */

/** The server tells nobody of an arrival unasked, so the lists are asked for, less often in a crowd. */
const REFRESH_MS = 3000;
const CROWDED_REFRESH_MS = 15_000;

/** @type {Listing} */
let listing = { page: 1, pages: 1, tables: [], matches: [], people: [], tournaments: [] };
/** @type {People} */
let people = { page: 1, pages: 1, people: [] };
const code = { text: "" };
let timer = 0;

/** @param {ConsoleEvent} event */
export function hear(event) {
	if (event.kind === "listing") listing = event.data;
	if (event.kind === "people") people = event.data;
	if (event.kind === "news" && ["table_opened", "tournament_opened"].includes(event.data.kind))
		refresh();
}

function refresh() {
	clearTimeout(timer);
	if (!document.querySelector(".lobby")) return;
	timer = setTimeout(refresh, people.pages > 1 ? CROWDED_REFRESH_MS : REFRESH_MS);
	poll(`list ${listing.page}`);
	poll(`who ${people.page}`);
}

/** @param {GameForm} form */
function gameCard({ game }) {
	return h(
		"section.card.game",
		{ "aria-label": game.title },
		emblem(game.name),
		h("div.text", h("h2", game.title), h("p", capital(game.about))),
		h(
			"div.actions",
			button("Computer", () => go("new", game.name, "computer"), { icon: "computer" }),
			button("A friend", () => go("new", game.name, "person"), { icon: "person", kind: "primary" }),
		),
	);
}

/** @param {Presence} person */
function personRow({ name, state, host, bot }) {
	const detail = [capital(state), host && "the host", bot && "a bot"].filter(Boolean).join(" · ");
	const end = state === "free" ? "Challenge" : icon("next");
	return row({ key: name, lead: flag(name), title: name, detail, end }, () =>
		openSheet("person", name),
	);
}

/** @param {TournamentRow} info */
function tournamentRow(info) {
	const detail = `${info.organiser}’s · ${counted(info.entrants, "entrant")}`;
	const parts = { key: info.id, lead: icon("cup"), title: title(info), detail };
	const end = info.stage === "open" ? "Open" : "Follow";
	return row({ ...parts, end }, () => go("tournament", info.id));
}

function tournaments() {
	const [{ game }] = session.games;
	return list(
		"Tournaments",
		listing.tournaments.map(tournamentRow),
		"Crown a champion, of 2 players or 200.",
		button("Open a tournament", () => go("new", game.name, "tournament"), { icon: "cup" }),
	);
}

function lists() {
	const tables = listing.tables.map(({ id, host, setup }) =>
		row({ key: id, lead: flag(host), title: host, detail: describe(setup), end: "Join" }, () =>
			send(`join ${id}`),
		),
	);
	const matches = listing.matches.map(({ id, players, setup }) => {
		const parts = { key: id, lead: icon("eye"), title: players.join(" v "), end: "Watch" };
		return row({ ...parts, detail: describe(setup) }, () => go("match", id));
	});
	const others = people.people.filter(({ name }) => name !== session.view?.name);
	const input = { ...VERBATIM, required: true };
	return [
		list(
			"Open tables",
			tables,
			"Nobody is waiting for a match.",
			lineForm({ label: "A private table’s code", action: "Join", draft: code, input }, (text) =>
				send(`join ${text}`),
			),
		),
		list(
			"People",
			others.map(personRow),
			"Nobody else is here yet.",
			pager(people.page, people.page < people.pages, (page) => send(`who ${page}`)),
		),
		list(
			"Matches to watch",
			matches,
			"No match is on.",
			pager(listing.page, listing.page < listing.pages, (page) => send(`list ${page}`)),
		),
		listing.tournaments.length === 0 && tournaments(),
	];
}

/** @param {string} name */
export function presenceOf(name) {
	return people.people.find((person) => person.name === name);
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
	const body = h(
		"div.lobby",
		{ drawn: (_, isNew) => isNew && refresh() },
		// A tournament is the evening's main event, so a phone shows it without scrolling.
		listing.tournaments.length > 0 && tournaments(),
		h("div.games", session.games.map(gameCard)),
		h("div.lists", lists()),
		records,
	);
	const canGoBack = path()[0] === "lobby";
	return { key: "lobby", title: "Wardroom", subtitle: `Welcome aboard, ${name}`, canGoBack, body };
}
