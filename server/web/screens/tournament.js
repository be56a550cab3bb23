// A tournament: what is next for the player, and how everybody stands.

import { h, redraw } from "../core/dom.js";
import { go } from "../core/places.js";
import { address, closeSheet, openSheet, path } from "../core/route.js";
import { hasMoveInFlight, move, send, session } from "../core/session.js";
import { recall, remember } from "../core/storage.js";
import { bracket } from "../tournament/bracket.js";
import { whatIsNext } from "../tournament/next.js";
import { podium } from "../tournament/podium.js";
import { nameplate, table } from "../tournament/table.js";
import { formatOf, roundName, rules, stage } from "../tournament/words.js";
import { button, list, row, stayAwakeNote } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { invitation } from "../ui/share.js";
import { sheet } from "../ui/sheet.js";
import { capital, counted } from "../ui/words.js";
import { page } from "./screen.js";

/**
 * @import { Role, Tournament, View } from "../types.js"
 * @import { Screen } from "./screen.js"
 */

/** When each state of a tournament was first shown, for its countdown. @type {WeakMap<Tournament, number>} */
const shownAt = new WeakMap();
/** The tournament that the player had a part in when it was last looked at. @type {number | undefined} */
let joined;
let countdownTimer = 0;

/** The player's tournament takes the lobby's place, until they have seen how it ended. @param {View} view */
export function atHome({ tournament: role }) {
	return role && recall("seen") !== String(role.id) ? role : null;
}

/** Whoever opens or enters a tournament is taken to it. @param {View} view */
export function settle({ tournament: role }) {
	if (role && role.next.kind !== "over") {
		remember("seen", null);
		if (role.id !== joined && ["new", "tournament"].includes(path()[0])) go();
	}
	joined = role?.id;
}

/** @param {Tournament} tournament @param {Role} role  */
function nextCard(tournament, role) {
	const { info } = tournament;
	const heardAt = shownAt.get(tournament) ?? performance.now();
	shownAt.set(tournament, heardAt);
	if (role.next.kind === "over") return null;
	clearTimeout(countdownTimer);
	if (role.next.kind === "absent") countdownTimer = setTimeout(redraw, 1000);
	const [headline, detail] = whatIsNext(role, (performance.now() - heardAt) / 1000);
	const isOff = hasMoveInFlight();
	const canEnter = ["enter", "withdrawn"].includes(role.next.kind);
	const actions = [
		canEnter && button("Enter", () => move(`enter ${info.id}`), { isOff }),
		role.can_begin &&
			button("Begin", () => move("begin"), { kind: "primary", isOff: isOff || info.entrants < 2 }),
	].filter(Boolean);
	const text = h("div.text", h("h2", headline), h("p", detail));
	return h("div.card.next", text, actions.length > 0 && h("div.actions", actions));
}

/** @param {Tournament} tournament @param {Role | null} role */
function entries({ info, standings }, role) {
	const entry = session.games.find(({ game }) => game.name === info.setup.game);
	const levels = entry?.has_levels ? ["easy", "medium", "hard", "expert"] : [""];
	/** @param {string} level */
	const add = (level) => button(capital(level) || "Add it", () => send(`add ${level}`));
	const rows = standings.map((entrant) => h("li.row", { key: entrant.name }, nameplate(entrant)));
	return [
		list(counted(standings.length, "entrant"), rows, "Nobody has entered yet."),
		role?.can_begin &&
			h("section", h("h2", "Add the computer"), h("div.actions.levels", levels.map(add))),
		invitation("The tournament’s link", `${address([])}?join=${info.id}`),
	];
}

/** @param {Tournament} tournament */
function results(tournament) {
	const { info, standings, matchups } = tournament;
	const live = matchups.flatMap(({ first, second, round, state }) => {
		if (state.kind !== "playing" || state.id === null || second === null) return [];
		const { id } = state;
		const players = `${standings[first].name} v ${standings[second].name}`;
		const parts = { key: id, lead: icon("eye"), title: players, end: "Watch" };
		return row({ ...parts, detail: roundName(tournament, round) }, () => go("match", id));
	});
	const isKnockout = info.format === "knockout";
	const heading = isKnockout ? "Bracket" : "Standings";
	const props = { tabindex: 0, role: "group", "aria-label": heading };
	const drawing = h(
		"div.list.scrolls",
		props,
		isKnockout ? bracket(tournament) : table(tournament),
	);
	return [
		info.stage === "finished" && podium(tournament),
		h("section", h("h2", heading), drawing),
		live.length > 0 && list("Being played", live, ""),
	];
}

/** @param {Tournament} tournament @param {Role | null} role */
function waysOut({ info, own, standings }, role) {
	if (!role) return null;
	if (role.next.kind === "over") {
		const leave = () => {
			remember("seen", String(info.id));
			go();
		};
		return h("div.actions.foot", button("To the lobby", leave, { kind: "primary" }));
	}
	const isIn = own !== null && !standings[own].is_withdrawn && role.next.kind !== "rest";
	return h(
		"div.actions",
		button("Lobby", () => go("lobby")),
		isIn && button("Withdraw", () => openSheet("quit", "withdraw")),
		role.is_organiser && button("Cancel it", () => openSheet("quit", "cancel")),
	);
}

/** @param {View} _ @param {string} what `withdraw` or `cancel`. */
export function quitSheet(_, what) {
	const [question, effect, action] =
		what === "cancel"
			? ["Cancel the tournament?", "It ends for everybody, with no champion.", "Cancel it"]
			: ["Withdraw?", "Your results stand, and you forfeit the matches that you miss.", "Withdraw"];
	const confirm = () => {
		send(what);
		if (what === "cancel") send("yes");
		closeSheet();
	};
	const actions = h(
		"div.actions",
		button("Go back", closeSheet),
		button(action, confirm, { kind: "danger" }),
	);
	return sheet({ title: question }, h("p", effect), actions);
}

/** @param {(string | number)[]} path The tournament's id. @returns {Screen} */
export function tournament([number]) {
	const id = Number(number);
	const tournament = session.view?.standings.find(({ info }) => info.id === id);
	const role = session.view?.tournament?.id === id ? session.view.tournament : null;
	const enter = () => move(`enter ${id}`);
	const content = tournament && [
		role && nextCard(tournament, role),
		role?.is_due && stayAwakeNote(),
		!role &&
			tournament.info.stage === "open" &&
			h("div.actions", button("Enter", enter, { kind: "primary" })),
		tournament.info.stage === "cancelled" && h("p.empty", "This tournament was cancelled."),
		tournament.round > 0 && results(tournament),
		tournament.info.stage === "open" && entries(tournament, role),
		h("p.note", `${rules(tournament.info)}. Opened by ${tournament.info.organiser}.`),
		waysOut(tournament, role),
	];
	// Its own people are told of each change. Anybody else is too, once they have asked.
	const stack = h(
		"div.stack",
		{
			key: `${id} ${session.link.kind} ${!role}`,
			drawn: (_, isNew) => isNew && !role && send(`standings ${id}`),
		},
		content ?? h("p.empty", "No such tournament has been found."),
	);
	return {
		...page(tournament?.info.setup.title ?? "Tournament", stack),
		key: `tournament ${id} ${tournament?.info.stage}`,
		subtitle: tournament && `${formatOf(tournament.info)} · ${stage(tournament)}`,
		canGoBack: path().length > 0,
	};
}
