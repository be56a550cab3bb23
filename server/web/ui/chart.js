// A line chart. Its labels are HTML, so they keep their size however it is stretched.

import { h } from "../core/dom.js";
import { counted } from "./words.js";

/** @typedef {{name: string, side: "near" | "far", values: number[]}} Series Value 0 is the start. */

/**
 * @param {object} chart
 * @param {string} chart.summary What it shows, for a screen reader.
 * @param {Series[]} chart.series
 * @param {number} chart.top The greatest value that there can be.
 * @param {string} chart.unit What runs along the bottom, in the singular.
 * @param {number} [chart.cursor]
 */
export function chart({ summary, series, top, unit, cursor }) {
	const last = Math.max(1, ...series.map(({ values }) => values.length - 1));
	/** @param {Series} series */
	const line = ({ values, side }) => {
		const points = values.map((value, at) => `${at},${top - value}`).join(" ");
		const area = `0,${top} ${points} ${values.length - 1},${top}`;
		const fill = side === "near" && h("polygon", { points: area });
		return h(`g.${side}`, fill, h("polyline", { points }));
	};
	const plot = h(
		"svg",
		{ viewBox: `0 0 ${last} ${top}`, preserveAspectRatio: "none" },
		h("path.rule", { d: `M0 0H${last}M0 ${top / 2}H${last}M0 ${top}H${last}` }),
		series.map(line),
		cursor !== undefined && h("path.cursor", { d: `M${cursor} 0V${top}` }),
	);
	const legend = series.map(({ name, side }) => h(`span.legend.${side}`, name));
	return h(
		"div.chart",
		{ role: "img", "aria-label": summary },
		h("div.up", h("span", top), h("span", 0)),
		plot,
		h("div.along", legend, h("span", counted(last, unit))),
	);
}
