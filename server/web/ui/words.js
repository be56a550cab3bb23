// Phrases that several screens use.

/** @import { MatchHeader, Setup, Side } from "../types.js" */

/** @type {Side[]} */
export const SIDES = ["near", "far"];

/** @param {Side} side @returns {Side} */
export const other = (side) => (side === "near" ? "far" : "near");

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} odds From 0 to 1. */
export const percent = (odds) => `${Math.round(odds * 100)}%`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Setup} setup */
export const describe = ({ title, summary }) => [title, ...summary].join(" · ");

/** Where two share a device, neither is. @param {MatchHeader} header @param {Side} side */
export const isYou = (header, side) =>
	side === "near" && header.perspective.is_seated && !header.is_shared;

/** @param {MatchHeader} header @param {Side} side */
export const who = (header, side) => (isYou(header, side) ? "You" : header.names[side]);

/** @param {MatchHeader} header @param {Side} side */
export const whose = (header, side) => (isYou(header, side) ? "Your" : `${header.names[side]}’s`);

/** `You win`, or `Ann wins`. @param {MatchHeader} header @param {Side} side @param {string} verb */
export const does = (header, side, verb) =>
	`${who(header, side)} ${verb}${isYou(header, side) ? "" : "s"}`;

/** @type {[number, string][]} */
const UNITS = [
	[86_400, "day"],
	[3600, "hour"],
	[60, "minute"],
];

/** In its largest whole unit. @param {number} seconds */
export function timeSpan(seconds) {
	const [length, unit] = UNITS.find(([length]) => seconds >= length) ?? [1, "second"];
	return counted(Math.floor(seconds / length), unit);
}

/** A name as a command takes it, whatever is in it. @param {string} name */
export const quoted = (name) => (name.includes('"') ? name : `"${name}"`);

/** Like `1:05`, `23 h` or `6 days`. @param {number} seconds */
export function clockFace(seconds) {
	if (seconds >= 2 * 86_400) return `${Math.round(seconds / 86_400)} days`;
	if (seconds >= 6000) return `${Math.round(seconds / 3600)} h`;
	return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @template T @param {T[]} list @returns {T | undefined} */
export const lastOf = (list) => list[list.length - 1];

/** @param {import("../types.js").Tally} tally */
export const inWords = ({ wins, losses, draws }) =>
	`Won ${wins}, lost ${losses}${draws ? `, drew ${draws}` : ""}`;
