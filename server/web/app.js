// The frame round every screen: the bar, the open sheet, and whatever lies over both.

import { drawAnnouncement } from "./announcement.js";
import { h } from "./core/dom.js";
import { back } from "./core/places.js";
import * as route from "./core/route.js";
import { canMove, matchOf, session } from "./core/session.js";
import { liveRegion } from "./log.js";
import { drawChallenge, drawLink } from "./overlays.js";
import { arrival } from "./screens/arrival.js";
import { curtain } from "./screens/curtain.js";
import { host } from "./screens/host.js";
import { lobby } from "./screens/lobby.js";
import { matchScreen } from "./screens/match.js";
import { newMatch } from "./screens/new-match.js";
import { challengeSheet, drawKeptLink } from "./screens/own-matches.js";
import { history, rankings, stats } from "./screens/records.js";
import { atHome, quitSheet, removeSheet, tournament } from "./screens/tournament.js";
import { closeTableSheet, waiting } from "./screens/waiting.js";
import { chatButton, chatSheet } from "./sheets/chat.js";
import { commandsSheet } from "./sheets/commands.js";
import { linkSheet } from "./sheets/link.js";
import { memberSheet } from "./sheets/member.js";
import { menuSheet, resignSheet, rulesSheet, shareSheet } from "./sheets/menu.js";
import { personSheet } from "./sheets/person.js";
import { timeLeft } from "./ui/clock.js";
import { button } from "./ui/controls.js";
import { icon } from "./ui/icons.js";
import { measure } from "./ui/measure.js";
import { drawToast } from "./ui/toast.js";

/**
 * @import { Child } from "./core/dom.js"
 * @import { Screen } from "./screens/screen.js"
 * @import { View } from "./types.js"
 */

/** By the first part of the path. @type {Map<string, (rest: string[]) => Screen | null>} */
const LOBBY_PAGES = new Map(
	Object.entries({ new: newMatch, history, host, rankings, stats, tournament }),
);

/** @type {Record<string, (view: View, subject: string) => Child>} */
const SHEETS = {
	challenge: challengeSheet,
	chat: chatSheet,
	close: closeTableSheet,
	commands: commandsSheet,
	link: linkSheet,
	member: memberSheet,
	menu: menuSheet,
	person: personSheet,
	quit: quitSheet,
	remove: removeSheet,
	resign: resignSheet,
	rules: rulesSheet,
	share: shareSheet,
};

/** What had the focus before a sheet took it. @type {Element | null} */
let opener = null;

/** @param {View} view @returns {Screen} */
function screenOf(view) {
	const [page, ...rest] = route.path();
	if (!view.name) return arrival(view.prompt);
	if (view.screen.kind === "table") return waiting(view.screen);
	if (view.screen.kind === "curtain") return curtain(view.screen.header);
	if (view.screen.kind === "match") return matchScreen(view.screen);
	const role = !page && atHome(view);
	if (role) return tournament([role.id]);
	return LOBBY_PAGES.get(page)?.(rest) ?? lobby(view.name);
}

/** @param {Screen} screen */
function bar({ title, subtitle, canGoBack, clock }) {
	const look = /** @type {const} */ ({ kind: "bare", isIconOnly: true });
	return h(
		"header.bar",
		canGoBack ? button("Back", back, { ...look, icon: "back" }) : icon("anchor"),
		h("div.text", h("h1", title), subtitle && h("small", subtitle)),
		clock ?? (session.view?.countdown && timeLeft(session.view.countdown)),
		session.view?.name && [
			chatButton(session.view),
			button("Menu", () => route.openSheet("menu"), { ...look, icon: "menu" }),
		],
	);
}

/** @param {View} view */
function drawSheet(view) {
	const [name, subject] = route.sheet();
	// A typed `play` asks questions, which only the drawer can answer.
	if (view.prompt?.kind === "menu") return commandsSheet();
	return view.name && SHEETS[name]?.(view, subject);
}

export function drawApp() {
	const { view, link } = session;
	if (!view) return h("main.opening", icon("anchor"), h("h1", "Wardroom"), drawLink(link));
	const screen = screenOf(view);
	const sheet = drawSheet(view);
	const isOffline = link.kind !== "open";
	if (sheet) opener ??= document.activeElement;

	/** @param {HTMLElement} main @param {boolean} isNew */
	const keepFocus = (main, isNew) => {
		measure(main, isNew);
		if (sheet || isOffline) return;
		if (!isNew && opener instanceof HTMLElement) opener.focus();
		opener = null;
		if (document.activeElement === document.body) main.focus();
	};
	const main = h("main", { key: screen.key, tabindex: -1, drawn: keepFocus }, screen.body);
	return [
		h(
			"div.app",
			{ inert: Boolean(sheet) || isOffline },
			bar(screen),
			drawAnnouncement(),
			drawKeptLink(view),
			main,
			drawChallenge(view),
		),
		h("div", { inert: isOffline }, sheet),
		drawToast(Boolean(sheet)),
		drawLink(link),
		liveRegion(),
	];
}

/** A hidden tab is not drawn, but its title is seen. */
export function showTitle() {
	const { view } = session;
	const needs = view?.games.map((game) => game.needs) ?? [];
	const isChallenged = (view?.challenge && !view.challenge.is_own) || needs.includes("your_answer");
	const hasTurn = (matchOf(view) && canMove()) || needs.includes("your_move");
	const news = hasTurn ? "Your turn" : isChallenged && "A challenge";
	document.title = news ? `● ${news} – Wardroom` : "Wardroom";
}
