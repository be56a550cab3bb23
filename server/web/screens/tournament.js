// A tournament: what is next for the player, and how everybody stands.

import { h, redraw } from "../core/dom.js";
import { go } from "../core/places.js";
import { closeSheet, openSheet, path } from "../core/route.js";
import { hasMoveInFlight, linkTo, move, send, session } from "../core/session.js";
import { recall, remember } from "../core/storage.js";
import { bracket } from "../tournament/bracket.js";
import { whatIsNext } from "../tournament/next.js";
import { podium } from "../tournament/podium.js";
import { nameplate, table } from "../tournament/table.js";
import { formatOf, length, roundName, rules, stage } from "../tournament/words.js";
import { timeLeft } from "../ui/clock.js";
import { button, list, row, stayAwakeNote } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { invitation } from "../ui/share.js";
import { sheet } from "../ui/sheet.js";
import { toast } from "../ui/toast.js";
import { capital, counted, quoted } from "../ui/words.js";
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

/** Whether that tournament was running then. */
let wasRunning = false;

/** @param {Tournament} tournament */
function heardAt(tournament) {
	const at = shownAt.get(tournament) ?? performance.now();
	shownAt.set(tournament, at);
	return at;
}

/** The player's tournament takes the lobby's place, until they have seen how it ended. @param {View} view */
export function atHome({ tournament: role }) {
	return role && recall("seen") !== String(role.id) ? role : null;
}

/** Whoever opens or enters a tournament is taken to it. @param {View} view */
export function settle({ tournament: role, standings, screen }) {
	standings.forEach(heardAt);
	const now = standings.find(({ info }) => info.id === role?.id)?.info.stage;
	if (wasRunning && now === "cancelled" && screen.kind === "match")
		toast("The tournament was cancelled. You can finish this match.");
	wasRunning = now === "running";
	if (role && role.next.kind !== "over") {
		remember("seen", null);
		if (role.id !== joined && ["new", "tournament"].includes(path()[0])) go();
	}
	joined = role?.id;
}

/** @param {Tournament} tournament @param {Role} role  */
function nextCard(tournament, role) {
	const { info } = tournament;
	if (role.next.kind === "over") return null;
	clearTimeout(countdownTimer);
	if (role.next.kind === "absent") countdownTimer = setTimeout(redraw, 1000);
	const [headline, detail] = whatIsNext(role, (performance.now() - heardAt(tournament)) / 1000);
	const isOff = hasMoveInFlight();
	const canEnter =
		role.next.kind === "enter" || (role.next.kind === "withdrawn" && role.next.can_return);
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
	const levels = entry?.levels.length ? entry.levels : [""];
	/** @param {string} level */
	const add = (level) => button(capital(level) || "Add it", () => send(`add ${level}`));
	const rows = standings.map((entrant) => h("li.row", { key: entrant.name }, nameplate(entrant)));
	return [
		list(counted(standings.length, "entrant"), rows, "Nobody has entered yet."),
		role?.is_organiser &&
			h("section", h("h2", "Add the computer"), h("div.actions.levels", levels.map(add))),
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
	const isIn =
		own !== null &&
		!standings[own].is_withdrawn &&
		!["rest", "knocked_out"].includes(role.next.kind);
	return h(
		"div.actions",
		button("Lobby", () => go("lobby")),
		isIn && button("Withdraw", () => openSheet("quit", "withdraw")),
	);
}

/** What its organiser and the operator can do. @param {Tournament} tournament @param {Role | null} role */
function controls({ info, is_paused, standings }, role) {
	const isOperator = session.view?.is_operator;
	if (!(isOperator || role?.is_organiser) || !["open", "running"].includes(info.stage)) return null;
	const canDirect = isOperator || role?.can_direct;
	const order = (/** @type {string} */ line) => () => send(`${line} ${info.id}`);
	const ask = (/** @type {string} */ line) => () => openSheet("quit", `${line} ${info.id}`);
	const inPlay = canDirect &&
		info.stage === "running" && [
			is_paused
				? button("Go on", order("unpause"), { kind: "primary" })
				: button("Pause", order("pause")),
			info.format !== "knockout" && button("Finish now", ask("finish")),
		];
	const feature = () => order("feature")() && toast("It is on the projector.");
	return h(
		"div.controls",
		inPlay,
		info.stage === "open" && !role?.can_begin && button("Begin", order("begin")),
		canDirect &&
			standings.length > 0 &&
			button("Remove…", () => openSheet("remove", String(info.id))),
		isOperator && !role?.is_organiser && button("Feature", feature),
		button("Cancel it", ask("cancel")),
		isOperator && button("Host’s page", () => go("host")),
	);
}

/** @param {View} view @param {string} id */
export function removeSheet({ standings }, id) {
	const entrants = standings.find(({ info }) => String(info.id) === id)?.standings ?? [];
	/** @param {string} name */
	const remove = (name) => {
		send(`remove ${quoted(name)} from ${id}`);
		closeSheet();
	};
	const rows = entrants
		.filter((it) => !it.is_removed)
		.map(({ name }) =>
			row({ key: name, lead: null, title: name, end: "Remove" }, () => remove(name)),
		);
	return sheet(
		{ title: "Remove an entrant" },
		h("p", "They cannot enter it again."),
		h("ul.list", rows),
	);
}

/** For each line that needs a second thought: the question, its effect and its button. @type {Record<string, string[]>} */
const WARNINGS = {
	cancel: ["Cancel the tournament?", "It ends for everybody, with no champion.", "Cancel it"],
	finish: ["Finish now?", "The leader is champion, and matches in play are void.", "Finish"],
	withdraw: [
		"Withdraw?",
		"Your results stand, and you forfeit the matches that you miss.",
		"Withdraw",
	],
};

/** @param {View} view @param {string} line */
export function quitSheet(view, line) {
	const [word] = line.split(" ");
	const [question, effect, action] = WARNINGS[word] ?? WARNINGS.withdraw;
	const confirm = () => {
		send(line);
		// The console asks an organiser again.
		if (word === "cancel" && view.tournament?.is_organiser && view.tournament.next.kind !== "over")
			send("yes");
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
		tournament.own === null &&
			tournament.takes_entries &&
			role?.next.kind !== "enter" &&
			h("div.actions", button("Enter", enter, { kind: role ? undefined : "primary" })),
		controls(tournament, role),
		tournament.info.stage === "cancelled" && h("p.empty", "This tournament was cancelled."),
		tournament.round > 0 && results(tournament),
		tournament.info.stage === "open" && entries(tournament, role),
		tournament.takes_entries && invitation("The tournament’s link", `${linkTo()}?join=${id}`),
		h(
			"p.note",
			`${rules(tournament.info)}${length(tournament)}. Opened by ${tournament.info.organiser}.`,
		),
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
		clock:
			tournament?.info.stage === "running" && !role
				? timeLeft(tournament, heardAt(tournament))
				: undefined,
		canGoBack: path().length > 0,
	};
}
