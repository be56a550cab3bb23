// The form for a new match or tournament, built from the server's description of the game's options.

import { h } from "../core/dom.js";
import { back, replace } from "../core/route.js";
import { hasMoveInFlight, move, session } from "../core/session.js";
import { emblem } from "../games/index.js";
import { button, segments, toggle } from "../ui/controls.js";
import { capital, quoted, timeSpan } from "../ui/words.js";
import { page } from "./screen.js";

/**
 * @import { GameForm, OptionField } from "../types.js"
 * @typedef {Map<string, string | null>} Choices By the option's key. `null` is off.
 */

/** What a long range of numbers is stepped through, and the clocks on offer. */
const ROUND_NUMBERS = [1, 3, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000, 10_000];
const CLOCKS = [10, 20, 30, 45, 60, 120, 300, 600, 3600, 86_400];
const LONGEST_FULL_RANGE = 20;
const SHIP_LENGTHS = [5, 4, 3, 2, 1];

/** By game, so that the next match starts from the last one's choices. @type {Map<string, Choices>} */
const chosen = new Map();

/** Whether the form shows its house rules. */
let areHouseRulesOpen = false;

/** The values that a field can take, in order. @param {OptionField} field @returns {(string | null)[]} */
function valuesOf({ values, default: usual }) {
	if (values.kind === "switch") return [usual ? "off" : null, "on"];
	if (values.kind === "choice") return values.choices.map(({ name }) => name);
	if (values.kind === "lengths") return [];
	const { least, most } = values;
	const within = (/** @type {number[]} */ all) =>
		all.filter((value) => value >= least && value <= most).map(String);
	if (values.kind === "seconds") return [null, ...within(CLOCKS)];
	const isShort = most - least <= LONGEST_FULL_RANGE;
	const all = isShort ? Array(most + 1).keys() : new Set([...ROUND_NUMBERS, Number(usual)]);
	return [...(usual ? [] : [null]), ...within([...all].sort((a, b) => a - b))];
}

/** A choice that another has ruled out gives way to the default. @param {OptionField} field @param {Choices} choices */
function chosenValue(field, choices) {
	const value = choices.get(field.key);
	if (value === undefined) return field.default;
	return field.values.kind === "lengths" || valuesOf(field).includes(value) ? value : field.default;
}

/** @param {GameForm} form @param {OptionField[]} fields @param {Choices} choices */
function withChanges(form, fields, choices) {
	const options = fields.map((field) => `${field.key}=${chosenValue(field, choices)}`);
	const changed = form.changed_by.flatMap(([by, fields]) => (options.includes(by) ? fields : []));
	return fields
		.map((field) => changed.find(({ key }) => key === field.key) ?? field)
		.filter((field) => !field.is_ruled_out);
}

/**
 * Only the server knows what board a house fleet needs, so the size is left to it unless one is chosen.
 * @param {OptionField[]} usual The fields before any choice. @param {OptionField[]} fields @param {Choices} choices
 */
function withHouseRules(usual, fields, choices) {
	const isChanged = (/** @type {OptionField} */ field) =>
		field.is_house_rule && field.key !== "again" && chosenValue(field, choices) !== field.default;
	const size = usual.find(({ key }) => key === "size");
	if (!size || !fields.some(isChanged)) return fields;
	return fields.map((field) => (field.key === size.key ? { ...size, default: null } : field));
}

/** A switch that shows the house rules, or clears and hides them. @param {OptionField[]} fields @param {Choices} choices */
function houseRules(fields, choices) {
	const own = fields.filter((field) => field.is_house_rule);
	if (!own.length) return null;
	const isOpen =
		areHouseRulesOpen || own.some((field) => chosenValue(field, choices) !== field.default);
	const open = (/** @type {boolean} */ isOn) => {
		areHouseRulesOpen = isOn;
		for (const { key } of own) choices.delete(key);
	};
	const controls = isOpen ? own.flatMap((field) => control(field, choices)) : [];
	return h("div.card.fields", toggle("House rules", isOpen, open), controls);
}

/** @param {OptionField} field @param {Choices} choices */
function control(field, choices) {
	const { key, label, values } = field;
	const value = chosenValue(field, choices);
	const set = (/** @type {string | null} */ next) => choices.set(key, next);
	if (values.kind === "switch") {
		return toggle(label, value === "on", (isOn) => set(valuesOf(field)[Number(isOn)] ?? null));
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
	const text = values.kind === "seconds" && value ? timeSpan(Number(value)) : (value ?? unset);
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

/** @param {GameForm} form @param {string} versus @param {string | undefined} rival */
function occasion(form, versus, rival) {
	if (versus === "tournament") {
		const against = "For everybody who enters";
		return { offered: form.for_tournament, against, action: "Open it", command: "tournament" };
	}
	if (versus === "computer") {
		const against = "Against the computer";
		return { offered: form.against_computer, against, action: "Start", command: "play" };
	}
	const [action, command] = rival
		? ["Send the challenge", `challenge ${quoted(rival)}`]
		: ["Open a table", "open"];
	return {
		offered: form.against_person,
		against: `Against ${rival ?? "a friend"}`,
		action,
		command,
	};
}

/** @param {string[]} path The game; `computer`, `person`, `tournament` or `challenge`; and whom to challenge. */
export function newMatch([name, versus, rival]) {
	const form = session.games.find(({ game }) => game.name === name);
	if (!form) return null;
	const isTournament = versus === "tournament";
	const choices = chosen.get(`${name} ${isTournament}`) ?? new Map();
	chosen.set(`${name} ${isTournament}`, choices);
	const { offered, against, action, command } = occasion(form, versus, rival);
	const fields = withHouseRules(offered, withChanges(form, offered, choices), choices);
	const options = fields.flatMap((field) => {
		const value = chosenValue(field, choices);
		return value ? [`${field.key}=${value}`] : [];
	});
	const begin = () => {
		move([command, name, ...options].join(" "));
		if (rival) back();
	};
	/** @type {[string, string][]} */
	const games = session.games.map(({ game }) => [game.name, game.title]);
	return page(
		isTournament ? "New tournament" : "New match",
		isTournament && segments("Game", games, name, (game) => replace(["new", game, versus])),
		h("div.game", emblem(name), h("div.text", h("h2", form.game.title), h("p", against))),
		h(
			"div.card.fields",
			fields.filter((field) => !field.is_house_rule).flatMap((field) => control(field, choices)),
		),
		houseRules(fields, choices),
		h("div.actions.foot", button(action, begin, { kind: "primary", isOff: hasMoveInFlight() })),
	);
}
