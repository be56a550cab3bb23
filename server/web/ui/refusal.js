// Puts a refusal in the page's own terms. Most remedies need no words, since their buttons are in view.

/** @import { Refusal } from "../types.js" */

const REMEDIES = new Map([
	["link_name", "If it is yours, bring it from your other device with a code."],
	["get_link_code", "Get a new one from the menu on your other device."],
	["add_entrants", "Wait for somebody to enter, or add the computer."],
	["abort", "You may call the match off."],
]);

/** @param {Refusal} refusal */
export function explain({ text, remedy }) {
	const advice = typeof remedy === "string" && REMEDIES.get(remedy);
	return text.replaceAll("`", "") + (advice ? ` ${advice}` : "");
}
