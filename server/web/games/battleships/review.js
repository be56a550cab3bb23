// Each of one side's shots beside the expert's, tied to the board.

import { h, redraw } from "../../core/dom.js";
import { send, session } from "../../core/session.js";
import { chart } from "../../ui/chart.js";
import { row, segments } from "../../ui/controls.js";
import { transport } from "../../ui/transport.js";
import { counted, lastOf, other, percent, SIDES, who, whose } from "../../ui/words.js";
import { drawBoard } from "./board.js";
import { has, isSame, nameOf } from "./cells.js";
import { mark } from "./marks.js";

/** @import { BattleshipsPosition, MatchHeader, MatchView, Review, ReviewedShot, Side } from "../../types.js" */

const BETWEEN_SHOTS_MS = 900;

/** @type {Partial<Record<Side, Review>>} */
let reviews = {};
/** @type {Side} */
let side = "near";
/** The shot on show, from 1. */
let number = 1;
/** Runs while the shots are being played. */
let timer = 0;

/** @param {Review} review */
export function takeReview(review) {
	reviews[review.side] = review;
	side = review.side;
	seek(review.costliest[0]?.number ?? 1);
}

export function resetReview() {
	reviews = {};
	side = "near";
	seek(1);
}

/** @param {number} to */
function seek(to) {
	clearTimeout(timer);
	timer = 0;
	number = Math.min(to, reviews[side]?.shots.length ?? 1);
}

/** @param {number} from */
function playFrom(from) {
	seek(from);
	if (number === from) timer = setTimeout(() => playFrom(from + 1), BETWEEN_SHOTS_MS);
	redraw();
}

/** The board just after the shot on show. @param {MatchHeader} header @param {BattleshipsPosition} position @param {ReviewedShot} shot */
function boardAt(header, { rules, boards }, shot) {
	const whole = boards[other(side)];
	const shots = whole.shots.slice(0, number);
	const fired = shots.map(({ at }) => at);
	const wrecks = whole.wrecks.filter(({ cells }) => cells.every((cell) => has(fired, cell)));
	return drawBoard({
		label: `${whose(header, other(side))} fleet`,
		size: rules.size,
		board: { ...whole, shots, wrecks, cleared: [], volley_size: 1 },
		over: !isSame(shot.at, shot.best) && mark("suggested", shot.best),
	});
}

/** @param {ReviewedShot} shot */
function verdict({ at, best, best_odds }) {
	return isSame(at, best)
		? "As good as the expert’s"
		: `The expert: ${nameOf(best)}, at ${percent(best_odds)}`;
}

/** @param {Review} review @param {ReviewedShot} shot */
function shotRow(review, shot) {
	const isCostly = review.costliest.some(({ number }) => number === shot.number);
	const parts = {
		key: shot.number,
		lead: h("span.rank", { class: { chosen: shot.number === number } }, shot.number),
		title: `${nameOf(shot.at)}, ${shot.is_hit ? "a hit" : "a miss"}, at ${percent(shot.odds)}`,
		detail: verdict(shot),
		end: isCostly && "Costly",
	};
	return row(parts, () => seek(shot.number));
}

/** @param {MatchHeader} header @param {Review} review */
function summary(header, review) {
	const { shots, luck, hits, expected_hits, progress, hits_to_win } = review;
	const mean = (/** @type {number} */ sum) => percent(sum / shots.length);
	/** @param {string} title @param {string} figure @param {string} note */
	const tile = (title, figure, note) =>
		h("div.card.tile", h("small", title), h("b", figure), h("small", note));
	const peers = `Expert ${mean(review.best_expected_hits)}, blind ${mean(review.blind_expected_hits)}`;
	const series = SIDES.map((side) => ({
		side,
		name: who(header, side),
		values: [0, ...progress[side]],
	}));
	const totals = series.map(
		({ name, values }) =>
			`${name}: ${counted(lastOf(values) ?? 0, "hit")} in ${counted(values.length - 1, "shot")}`,
	);
	return [
		h(
			"div.tiles",
			tile("Skill: mean odds", mean(expected_hits), peers),
			tile(
				"Luck",
				`${luck < 0 ? "−" : "+"}${Math.abs(luck).toFixed(1)}`,
				`${counted(hits, "hit")}, ${expected_hits.toFixed(1)} due`,
			),
		),
		h(
			"div.card",
			h("h2", "Hits"),
			chart({
				summary: totals.join(". "),
				series,
				top: hits_to_win,
				unit: "shot",
				cursor: number,
			}),
		),
		h("p.note", "The odds are for a fleet placed at random."),
	];
}

/** @param {MatchView} match */
export function review({ header, game }) {
	const position = /** @type {BattleshipsPosition} */ (game);
	const shown = reviews[side];
	const shot = shown?.shots[number - 1];
	const hasShots = position.boards[other(side)].shots.length > 0;
	/** @type {[Side, string][]} */
	const tabs = SIDES.map((side) => [side, `${whose(header, side)} shots`]);
	const choose = segments("Whose shots", tabs, side, (chosen) => {
		side = chosen;
		seek(1);
	});
	if (!shown || !shot) {
		/** @param {HTMLElement} _ @param {boolean} isNew */
		const drawn = (_, isNew) => isNew && hasShots && send(`review ${header.names[side]}`);
		const props = { key: `${side} ${session.link.kind}`, class: { waiting: hasShots }, drawn };
		return h(
			"div.page",
			choose,
			h("p.empty", props, hasShots ? "Weighing each shot" : "No shot was fired."),
		);
	}
	const last = shown.shots.length;
	const controls = transport({
		at: number,
		first: 1,
		last,
		isPlaying: timer !== 0,
		seek,
		next: () => seek(number + 1),
		setPlaying: (isPlaying) => (isPlaying ? playFrom((number % last) + 1) : seek(number)),
	});
	const caption = `Shot ${number}: ${nameOf(shot.at)}, at ${percent(shot.odds)}. ${verdict(shot)}.`;
	return h(
		"div.review",
		h("div.pinned", boardAt(header, position, shot), h("p", { role: "status" }, caption), controls),
		h(
			"div.page",
			choose,
			summary(header, shown),
			h(
				"ul.list",
				{ "aria-label": "Shots" },
				shown.shots.map((shot) => shotRow(shown, shot)),
			),
		),
	);
}
