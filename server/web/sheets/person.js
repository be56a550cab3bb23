// What can be done with one other person.

import { h } from "../core/dom.js";
import { go } from "../core/places.js";
import { openSheet } from "../core/route.js";
import { send, session } from "../core/session.js";
import { recall, remember } from "../core/storage.js";
import { emblem } from "../games/index.js";
import { canStart, presenceOf } from "../screens/lobby.js";
import { row, toggle } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { sheet } from "../ui/sheet.js";

/** @import { ConsoleEvent, View } from "../types.js" */

/** The server keeps mutes for one visit, so the browser keeps a copy to give it. */
export const savedMutes = () => recall("muted")?.split("\n").filter(Boolean) ?? [];

/** @param {ConsoleEvent} event */
export function hear(event) {
	if (event.kind === "welcome") for (const name of savedMutes()) send(`mute ${name}`);
	if (event.kind !== "news" || (event.data.kind !== "muted" && event.data.kind !== "unmuted"))
		return;
	const { kind, name: changed } = event.data;
	const others = savedMutes().filter((name) => name !== changed);
	remember("muted", [...others, ...(kind === "muted" ? [changed] : [])].join("\n"));
}

/** @param {string} name */
export function muteSwitch(name) {
	const isMuted = session.view?.muted.includes(name) ?? false;
	return toggle(`Mute ${name}`, isMuted, (isOn) => send(`${isOn ? "mute" : "unmute"} ${name}`));
}

/** @param {View} view @param {string} name */
export function personSheet({ lobby, audience, is_silenced }, name) {
	const state = presenceOf(name)?.state;
	// A private table or match is in neither list.
	const table = lobby?.tables.find(({ host }) => host === name);
	const match = lobby?.matches.find(({ players }) => players.includes(name));
	const canTalk = state && audience !== "nobody" && !is_silenced;
	const challenges = session.games.map(({ game }) =>
		row({ key: game.name, lead: emblem(game.name), title: `Challenge to ${game.title}` }, () =>
			go("new", game.name, "challenge", name),
		),
	);
	/** @param {import("../ui/icons.js").Icon} key @param {string} title @param {() => unknown} act */
	const action = (key, title, act) => row({ key, lead: icon(key), title }, act);
	return sheet(
		{ title: name },
		h(
			"ul.list",
			state && canStart() && challenges,
			table && canStart() && action("play", "Sit at their table", () => send(`join ${table.id}`)),
			match && action("eye", "Watch their match", () => go("match", match.id)),
			action("chart", "See their record", () => go("stats", name)),
			canTalk && action("chat", "Send a private message", () => openSheet("chat", name)),
		),
		muteSwitch(name),
	);
}
