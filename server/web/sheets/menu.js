// The menu, and the small sheets that it leads to.

import { h } from "../core/dom.js";
import { go } from "../core/places.js";
import { closeSheet, openSheet } from "../core/route.js";
import { changeName, linkTo, matchOf, send } from "../core/session.js";
import { allowSound, isSoundOn, play, setSound } from "../core/sound.js";
import { gameOf } from "../games/index.js";
import { button, row, toggle } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { invitation } from "../ui/share.js";
import { sheet } from "../ui/sheet.js";
import { describe } from "../ui/words.js";
import { muteSwitch } from "./person.js";

/** @import { View } from "../types.js" */

/** @param {import("../ui/icons.js").Icon} key @param {string} title @param {string} name */
const opens = (key, title, name) => row({ key, lead: icon(key), title }, () => openSheet(name));

/** @param {boolean} isOn */
function switchSound(isOn) {
	setSound(isOn);
	allowSound();
	play("bell");
}

/** @param {View} view */
export function menuSheet(view) {
	const match = matchOf(view);
	const { perspective, names, is_shared } = match?.header ?? {};
	const rival = perspective?.is_seated && !perspective.computer && !is_shared && names?.far;
	const isPrivate = is_shared || match?.header.setup.options.some(([key]) => key === "private");
	return sheet(
		{ title: view.name ?? "" },
		h(
			"ul.list",
			view.is_operator &&
				row({ key: "host", lead: icon("anchor"), title: "The host’s page" }, () => go("host")),
			match &&
				view.tournament?.is_due &&
				row({ key: "out", lead: icon("cup"), title: "Withdraw from the tournament" }, () =>
					openSheet("quit", "withdraw"),
				),
			match && opens("book", "How to play", "rules"),
			view.screen.kind !== "table" &&
				!isPrivate &&
				opens("share", match ? "Share this match" : "Invite somebody here", "share"),
			opens("phone", "Play on another device", "link"),
			opens("keys", "Commands and log", "commands"),
			row({ key: "name", lead: icon("person"), title: "Change name" }, changeName),
			match?.phase.kind === "playing" && opens("flag", "End the match", "resign"),
		),
		toggle("Sounds", isSoundOn(), switchSound),
		toggle("Alert me on my turn", view.has_bell, (isOn) => send(`bell ${isOn ? "on" : "off"}`)),
		rival && muteSwitch(rival),
	);
}

/** @param {View} view */
export function resignSheet(view) {
	const phase = matchOf(view)?.phase;
	if (phase?.kind !== "playing") return null;
	/** @param {string[]} lines */
	const end = (...lines) => {
		lines.forEach(send);
		closeSheet();
	};
	const { abort } = phase.remedies;
	const agreement = { offer: "Offer to call it off", accept: "Agree to call it off" };
	// A second `resign` confirms the first. Unlike `y`, it does nothing if the match has just ended.
	const [words, label, lines] =
		abort === "alone"
			? ["The match is not under way, so nobody wins and nothing counts.", "Call it off", ["abort"]]
			: [
					"If you resign, you lose. If you only close the page, it is kept.",
					"Resign",
					["resign", "resign"],
				];
	return sheet(
		{ title: "End the match?" },
		h("p", words),
		h(
			"div.actions",
			button(label, () => end(...lines), { kind: "danger" }),
			(abort === "offer" || abort === "accept") && button(agreement[abort], () => end("abort")),
			button("Play on", closeSheet, { kind: "primary" }),
		),
	);
}

/** @param {View} view */
export function rulesSheet(view) {
	const match = matchOf(view);
	const rules = match && gameOf(match).rules(match.game);
	return (
		rules &&
		sheet(
			{ title: "How to play" },
			h("p", h("b", describe(match.header.setup))),
			rules.map((rule) => h("p", rule)),
		)
	);
}

/** @param {View} view */
export function shareSheet(view) {
	const match = matchOf(view);
	const isOver = match?.phase.kind === "finished" || match?.phase.kind === "replaying";
	const link = match ? linkTo(isOver ? "replay" : "match", match.header.id) : linkTo();
	const purpose = isOver ? "replay this match" : "watch this match";
	const lead = `Others scan this, or open the link, to ${match ? purpose : "come to this lobby"}.`;
	return sheet({ title: "Share" }, invitation("The link", link, null, lead));
}
