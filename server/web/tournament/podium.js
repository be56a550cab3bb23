// The first three places of a finished tournament.

import { h } from "../core/dom.js";
import { flag, icon } from "../ui/icons.js";
import { listed } from "./words.js";

/** More who share a step than this are only counted. */
const MOST_NAMES = 3;

/** @param {import("../types.js").Tournament} tournament */
export function podium({ standings, own }) {
	/** @param {number} wanted */
	const ranked = (wanted) =>
		standings
			.filter(({ rank, is_removed }) => rank === wanted && !is_removed)
			.map(({ name }) => name);
	/** @param {string[]} names */
	const named = (names) => (names.length > MOST_NAMES ? `${names.length} players` : listed(names));
	/** @param {number} rank */
	const step = (rank) => {
		const names = ranked(rank);
		const flags = h("span.flags", names.slice(0, MOST_NAMES).map(flag));
		const block = h("span.block", rank === 1 && icon("cup"), rank);
		return names.length > 0 && h(`li.step.place-${rank}`, flags, h("b", named(names)), block);
	};
	const champions = ranked(1);
	if (champions.length === 0) return h("div.podium", h("h2.display", "Nobody is champion"));
	const verdict =
		champions.length > 1
			? `${named(champions)} share the title`
			: `${own === 0 ? "You are" : `${champions[0]} is`} the champion`;
	return h("div.podium", h("h2.display", verdict), h("ul", [1, 2, 3].map(step)));
}
