// The form for a new match or tournament, built from the server's description of the game's options.

import { h, redraw } from "../core/dom.js";
import { back, go } from "../core/places.js";
import { hasMoveInFlight, move, session } from "../core/session.js";
import { emblem } from "../games/index.js";
import { button, segments, textField, toggle } from "../ui/controls.js";
import { toast } from "../ui/toast.js";
import { capital, quoted, timeSpan } from "../ui/words.js";
import { canStart, presenceOf } from "./lobby.js";
import { page } from "./screen.js";

/** @import { Form, OptionField } from "../types.js" */

/** What a long range of numbers is stepped through, and the clocks on offer. */
const ROUND_NUMBERS = [1, 3, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000, 10_000];
const [HOUR, DAY] = [3600, 86_400];
const CLOCKS = [10, 20, 30, 45, 60, 120, 300, 600, HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY];
const LENGTHS = [10, 15, 20, 30, 45, 60, 90, 120].map((minutes) => minutes * 60);
const LONGEST_FULL_RANGE = 20;
const SHIP_LENGTHS = [5, 4, 3, 2, 1];

/** Owns one form's choices. The server says which of them work, and what can be chosen next. */
class Choices {
	/** @type {Form | null} */
	form = null;
	isSettled = false;
	/** By the option's key. `null` is off. @type {Map<string, string | null>} */
	#chosen = new Map();
	#query;
	#asked = 0;

	/** @param {string} game @param {string} purpose */
	constructor(game, purpose) {
		this.#query = { game, purpose };
	}

	/** @param {OptionField} field */
	of({ key, default: standing }) {
		const wanted = this.#chosen.get(key);
		return wanted === undefined || this.isSettled ? standing : wanted;
	}

	/** @param {string} key @param {string | null} value */
	async set(key, value) {
		const before = new Map(this.#chosen);
		this.#chosen.set(key, value);
		if (!(await this.ask()) || !value || this.form?.kept.includes(`${key}=${value}`)) return;
		toast(
			key === "fleet"
				? "Those ships would not fit on any board."
				: "That does not go with the choices above.",
		);
		this.#chosen = before;
		this.ask();
	}

	/** @param {OptionField[]} fields */
	clear(fields) {
		for (const { key } of fields) this.#chosen.delete(key);
		this.ask();
	}

	/** Returns `false` if there was no answer, or a later question has been asked. */
	async ask() {
		this.isSettled = false;
		this.#asked += 1;
		const asked = this.#asked;
		const chosen = [...this.#chosen].flatMap(([key, value]) => (value ? `${key}=${value}` : []));
		const query = new URLSearchParams({ ...this.#query, chosen: chosen.join(" ") });
		const form = await fetch(`form?${query}`)
			.then((it) => it.json())
			.catch(() => null);
		if (!form || asked !== this.#asked) return false;
		this.form = form;
		this.isSettled = true;
		redraw();
		return true;
	}
}

/** By game and purpose, so that the next match starts from the last one's choices. @type {Map<string, Choices>} */
const forms = new Map();

/** The name of whoever shares the device. */
const partner = { text: "" };

/** Whether the form shows its house rules. */
let areHouseRulesOpen = false;

/** The values that a field can take, in order. @param {OptionField} field @returns {(string | null)[]} */
function valuesOf({ key, values, default: usual }) {
	if (values.kind !== "number" && values.kind !== "seconds") return [];
	const { least, most } = values;
	const within = (/** @type {number[]} */ all) =>
		all.filter((value) => value >= least && value <= most).map(String);
	if (values.kind === "seconds") return [null, ...within(key === "length" ? LENGTHS : CLOCKS)];
	const isShort = most - least <= LONGEST_FULL_RANGE;
	const all = isShort ? Array(most + 1).keys() : new Set([...ROUND_NUMBERS, Number(usual)]);
	return [...(usual ? [] : [null]), ...within([...all].sort((a, b) => a - b))];
}

/** A switch that shows the house rules, or clears and hides them. @param {OptionField[]} fields @param {Choices} choices */
function houseRules(fields, choices) {
	const own = fields.filter((field) => field.is_house_rule);
	if (!own.length) return null;
	const isOpen =
		areHouseRulesOpen ||
		own.some(({ key }) => choices.form?.kept.some((it) => it.startsWith(`${key}=`)));
	const open = (/** @type {boolean} */ isOn) => {
		areHouseRulesOpen = isOn;
		choices.clear(own);
	};
	const controls = isOpen ? own.flatMap((field) => control(field, choices)) : [];
	return h("div.card.fields", toggle("House rules", isOpen, open), controls);
}

/** @param {OptionField} field @param {Choices} choices */
function control(field, choices) {
	const { key, label, values } = field;
	const value = choices.of(field);
	const set = (/** @type {string | null} */ next) => choices.set(key, next);
	if (values.kind === "switch") {
		return toggle(label, value === "on", (isOn) => set(isOn ? "on" : "off"));
	}
	if (values.kind === "choice") {
		const about = values.choices.find(({ name }) => name === value)?.about ?? "";
		/** @type {[string | null, string][]} */
		const named = values.choices.map(({ name }) => [name, capital(name)]);
		const parts = [h("b", label), segments(label, named, value, set), h("small", capital(about))];
		return h("div.field", { key }, parts);
	}
	if (values.kind === "lengths") return fleetSteppers(value ?? "", values.most_ships, set);
	const all = valuesOf(field);
	const unset = values.kind === "seconds" ? "No limit" : "To suit";
	const text =
		values.kind === "seconds" && value
			? key === "length"
				? `${Number(value) / 60} minutes`
				: timeSpan(Number(value))
			: (value ?? unset);
	return stepper(label, text, (by) => {
		const next = all[all.indexOf(value) + by];
		return next === undefined ? null : () => set(next);
	});
}

/** How many ships there are of each length. @param {string} fleet @param {number} most @param {(fleet: string) => void} set */
function fleetSteppers(fleet, most, set) {
	const lengths = fleet.split(",").map(Number);
	return SHIP_LENGTHS.map((length) => {
		const count = lengths.filter((it) => it === length).length;
		return stepper(`Ships of ${length}`, String(count), (by) => {
			const total = lengths.length + by;
			if (count + by < 0 || total < 1 || total > most) return null;
			const next = [...lengths.filter((it) => it !== length), ...Array(count + by).fill(length)];
			return () => set(next.sort((a, b) => b - a).join(","));
		});
	});
}

/** @param {string} label @param {string} text @param {(by: number) => (() => void) | null} stepBy Gives `null` at the end of the range. */
function stepper(label, text, stepBy) {
	/** @param {"less" | "more"} icon @param {number} by */
	const step = (icon, by) => {
		const act = stepBy(by);
		return button(`${label}: ${icon}`, () => act?.(), { icon, isIconOnly: true, isOff: !act });
	};
	const parts = [h("b", label), step("less", -1), h("output", text), step("more", 1)];
	return h("div.stepper", { key: label }, parts);
}

/** @param {string} versus @param {string | undefined} rival */
function occasion(versus, rival) {
	if (versus === "tournament") return ["For everybody who enters", "Open it", "tournament"];
	if (versus === "computer") return ["Against the computer", "Start", "play"];
	if (versus === "partner") {
		const name = partner.text.replaceAll('"', "").trim() || "Guest";
		return ["Two on this device, taking turns", "Start", `share ${quoted(name)}`];
	}
	if (rival) return [`Against ${rival}`, "Send the challenge", `challenge ${quoted(rival)}`];
	return ["Against a friend", "Open a table", "open"];
}

/** @param {string[]} path The game; `computer`, `partner`, `person`, `tournament` or `challenge`; and whom to challenge. */
export function newMatch([name, versus, rival]) {
	const entry = session.games.find(({ game }) => game.name === name);
	if (!entry) return null;
	const isTournament = versus === "tournament";
	const isAlone = versus === "computer" || versus === "partner";
	const purpose = isTournament || isAlone ? versus : "person";
	const choices = forms.get(`${name} ${purpose}`) ?? new Choices(name, purpose);
	forms.set(`${name} ${purpose}`, choices);
	const { fields = [], kept = [], is_slow: isSlow = false } = choices.form ?? {};
	const [against, action, command] = occasion(versus, rival);
	const begin = () => {
		move([command, name, ...kept].join(" "));
		if (rival) back();
	};
	const isRivalBusy = Boolean(rival) && !isSlow && presenceOf(rival)?.state !== "free";
	const isOff = hasMoveInFlight() || !choices.isSettled || isRivalBusy || !(isAlone || canStart());
	/** @param {HTMLElement} _ @param {boolean} isNew */
	const drawn = (_, isNew) => isNew && !choices.isSettled && choices.ask();
	/** @type {[string, string][]} */
	const games = session.games.map(({ game }) => [game.name, game.title]);
	return page(
		isTournament ? "New tournament" : "New match",
		isTournament && segments("Game", games, name, (game) => go("new", game, versus)),
		h(
			"div.game",
			emblem(name),
			h(
				"div.text",
				h("h2", entry.game.title),
				h("p", isRivalBusy ? `${rival} is not free now. A slow match can wait.` : against),
			),
		),
		h(
			"div.card.fields",
			{ key: `${name} ${purpose} ${session.link.kind}`, drawn },
			versus === "partner" &&
				h(
					"div.field",
					h("b", "The other player’s name"),
					h("div.line", textField("Guest", partner, { "aria-label": "The other player’s name" })),
				),
			fields.filter((field) => !field.is_house_rule).flatMap((field) => control(field, choices)),
			isSlow && purpose === "person" && h("p.note", "A slow match: come and go between moves."),
		),
		houseRules(fields, choices),
		h("div.actions.foot", button(action, begin, { kind: "primary", isOff })),
	);
}
