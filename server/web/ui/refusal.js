// Puts a refusal in the page's own terms. Most remedies need no words, since their buttons are in view.

/** @import { Refusal } from "../types.js" */

const REMEDIES = new Map([
	[
		"link_name",
		"If it is yours, bring it with a code from your other device, or ask the host to give it back.",
	],
	["get_link_code", "Get a new one from the menu on your other device."],
	["add_entrants", "Wait for somebody to enter, or add the computer."],
	["abort", "You may call the match off."],
]);

/** Drops each sentence that names something to type. @param {string} text */
export function untyped(text) {
	const sentences = text.split(/([.?!] )/);
	const kept = sentences.filter((_, at) => !sentences[at - (at % 2)].includes("`"));
	return kept.join("").trim();
}

/** @param {Refusal} refusal */
export function explain({ text, remedy }) {
	const advice = typeof remedy === "string" && REMEDIES.get(remedy);
	return (untyped(text) || "That cannot be done just now.") + (advice ? ` ${advice}` : "");
}
