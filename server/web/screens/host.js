// The operator's page. Each button sends a line that `wardroom admin` takes.

import { h } from "../core/dom.js";
import { go } from "../core/places.js";
import { openSheet, path, show } from "../core/route.js";
import { send, session } from "../core/session.js";
import { button, lineForm, list, pager, row } from "../ui/controls.js";
import { flag, icon } from "../ui/icons.js";
import { capital, counted } from "../ui/words.js";
import { matchRow, tournamentRow } from "./lobby.js";
import { page } from "./screen.js";

/** @import { ConsoleEvent, Lobby, Members } from "../types.js" */

const announcement = { text: "" };
const motd = { text: "" };
/** @type {Members | null} */
let members = null;
let refusal = "Only the host can open this. `wardroom admin page` prints a link to it.";

/** Gives the server the code of the link that opened the page, if there is one. */
export async function useLink() {
	const [kind, code] = path();
	if (kind !== "host" || !code) return;
	show(["host"]);
	const answer = await fetch("operator", { method: "POST", body: code }).catch(() => null);
	if (answer && !answer.ok) refusal = await answer.text();
}

/** @param {ConsoleEvent} event */
export function hear(event) {
	if (event.kind === "report" && event.data.kind === "members") members = event.data;
	const isChange =
		(event.kind === "report" && event.data.kind === "sanctioned") ||
		(event.kind === "news" && event.data.kind === "renamed");
	if (isChange && members && path()[0] === "host") send(`members ${members.page}`);
}

/** @param {string} name */
export const memberCalled = (name) => members?.members.find((member) => member.name === name);

/** @param {string} name @param {(string | false | undefined)[]} facts */
function personRow(name, ...facts) {
	const { banned, silenced } = memberCalled(name) ?? {};
	const detail = [...facts, banned && "banned", silenced && "silenced"].filter(Boolean).join(" · ");
	return row({ key: name, lead: flag(name), title: name, detail, end: icon("next") }, () =>
		openSheet("member", name),
	);
}

/** @param {string} label @param {string} action @param {{text: string}} draft @param {(text: string) => string} line */
function order(label, action, draft, line) {
	return lineForm({ label, action, draft }, (text) => {
		if (send(line(text.trim()))) draft.text = "";
	});
}

/** @param {Lobby} now */
function sections(now) {
	const here = now.people.filter(({ name }) => name !== session.view?.name);
	const away =
		members?.members.filter(({ name }) => now.people.every((it) => it.name !== name)) ?? [];
	return [
		list(
			"Tournaments",
			now.tournaments.map(tournamentRow),
			"None is on.",
			h(
				"div.actions",
				h("a.button.plain", { href: "screen", target: "_blank" }, "Projector"),
				button("Open one", () => go("new", session.games[0].game.name, "tournament"), {
					kind: "primary",
				}),
			),
		),
		h(
			"section",
			h("h2", "Tell everybody"),
			order("An announcement", "Announce", announcement, (text) => `announce ${text}`),
			order("Message of the day", "Set", motd, (text) => `motd ${text || "off"}`),
		),
		list(
			`Here: ${now.total_people - 1}`,
			here.map(({ name, state }) => personRow(name, capital(state))),
			"Nobody else is here yet.",
		),
		list("Being played", now.matches.map(matchRow), "No match is on."),
		list(
			"Not here",
			away.map(({ name, matches }) => personRow(name, counted(matches, "result"))),
			"Nobody.",
			members && pager(members.page, members.more, (number) => send(`members ${number}`)),
		),
		h(
			"div.actions",
			h("a.button.plain", { href: "results.csv", download: "results.csv" }, "Download the results"),
		),
	];
}

export function host() {
	const { is_operator, lobby } = session.view ?? {};
	if (!is_operator) return page("The host’s page", h("p.empty", refusal.replaceAll("`", "")));
	/** @param {HTMLElement} _ @param {boolean} isNew */
	const drawn = (_, isNew) => isNew && send("members");
	const body = h(
		"div.lobby",
		h("div.lists", { key: session.link.kind, drawn }, lobby && sections(lobby)),
	);
	return { ...page("The host’s page"), body };
}
