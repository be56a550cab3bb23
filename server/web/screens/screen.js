// What every screen has in common.

import { h } from "../core/dom.js";

/**
 * @import { Child } from "../core/dom.js"
 * @typedef {object} Screen
 * @property {string} key A screen with a new key starts afresh, at its top.
 * @property {string} title
 * @property {string} [subtitle]
 * @property {boolean} [canGoBack]
 * @property {Child} [clock] In place of the time of the player's own tournament.
 * @property {Child} body
 */

/** A column of content, with a way back. @param {string} title @param {Child[]} content @returns {Screen} */
export function page(title, ...content) {
	return { key: title, title, canGoBack: true, body: h("div.page", content) };
}
