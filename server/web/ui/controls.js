// Buttons, rows and fields.

import { canKeepAwake } from "../core/awake.js";
import { h } from "../core/dom.js";
import { icon } from "./icons.js";

/**
 * @import { Child, Props } from "../core/dom.js"
 * @import { Icon } from "./icons.js"
 * @typedef {object} Look
 * @property {Icon} [icon]
 * @property {"primary" | "danger" | "bare"} [kind]
 * @property {boolean} [isOff] It cannot be used now, but it keeps its place and the focus.
 * @property {boolean} [isIconOnly]
 * @property {boolean} [repeats] Whether two quick taps mean it twice. An icon alone always does.
 * @property {string} [key] For a button whose label changes, though its meaning does not.
 * @property {Child} [badge]
 */

/**
 * A new label makes a new button, and a new button ignores taps for a moment.
 * @param {string} label @param {() => unknown} act @param {Look} [look]
 */
export function button(label, act, look = {}) {
	const props = {
		key: look.key ?? label,
		type: "button",
		class: {
			[look.kind ?? "plain"]: true,
			round: look.isIconOnly,
			repeats: look.repeats ?? look.isIconOnly,
		},
		"aria-label": look.isIconOnly ? label : undefined,
		"aria-disabled": look.isOff,
		onclick: look.isOff ? undefined : act,
	};
	const text = !look.isIconOnly && h("span", label);
	return h("button.button", props, look.icon && icon(look.icon), text, look.badge);
}

/**
 * A row of a list, all of which is a button.
 * @param {{key: string | number, lead: Child, title: Child, detail?: Child, end?: Child}} parts
 * @param {() => unknown} act
 */
export function row({ key, lead, title, detail, end }, act) {
	const text = h("span.text", h("b", title), detail && h("small", detail));
	const props = { type: "button", onclick: act };
	return h("li", { key }, h("button.row", props, lead, text, end && h("span.end", end)));
}

/** @param {string} title @param {Child[]} rows @param {string} empty @param {Child[]} more */
export function list(title, rows, empty, ...more) {
	const body = rows.length ? h("ul.list", rows) : h("p.empty", empty);
	return h("section", { key: title }, h("h2", title), body, more);
}

/**
 * One choice of several, all in view.
 * @template T
 * @param {string} label @param {[T, string][]} choices @param {T} chosen @param {(value: T) => unknown} choose
 */
export function segments(label, choices, chosen, choose) {
	const segment = (/** @type {[T, string]} */ [value, text]) => {
		const props = { type: "radio", name: label, checked: value === chosen };
		const input = h("input", { ...props, onchange: () => choose(value) });
		return h("label", { key: text }, input, h("span", text));
	};
	return h("div.segments", { role: "radiogroup", "aria-label": label }, choices.map(segment));
}

/** @param {string} label @param {boolean} isOn @param {(isOn: boolean) => unknown} set */
export function toggle(label, isOn, set) {
	const props = { type: "checkbox", role: "switch", checked: isOn, onchange: () => set(!isOn) };
	return h("label.toggle", { key: label }, h("span", label), h("input", props));
}

/**
 * `draft` holds the text, so that it outlives the field.
 * @param {string} label @param {{text: string}} draft @param {Props} [input]
 */
export function textField(label, draft, input) {
	return h("input", {
		"aria-label": label,
		placeholder: label,
		autocomplete: "off",
		maxlength: 400,
		value: draft.text,
		oninput: (event) => {
			draft.text = /** @type {HTMLInputElement} */ (event.target).value;
		},
		...input,
	});
}

/**
 * One line of text, with the button that sends it.
 * @param {{label: string, action: string, icon?: Icon, draft: {text: string}, input?: Props}} parts
 * @param {(text: string) => unknown} submit
 */
export function lineForm({ label, action, icon: name, draft, input }, submit) {
	const field = textField(label, draft, { enterkeyhint: "send", ...input });
	/** @param {SubmitEvent} event */
	const onsubmit = (event) => {
		event.preventDefault();
		submit(draft.text);
	};
	const props = { class: { round: name }, "aria-label": action };
	const go = h("button.button.primary", props, name ? icon(name) : action);
	return h("form.line", { key: action, onsubmit }, field, go);
}

/** For a field that takes a code or a command. */
export const VERBATIM = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

/**
 * Where there is a mouse, there is no keyboard to slide over the page.
 * @param {HTMLElement} element @param {boolean} isNew
 */
export function focusOnDesktop(element, isNew) {
	if (isNew && matchMedia("(pointer: fine)").matches) setTimeout(() => element.focus());
}

/** @param {number} page @param {boolean} hasMore @param {(page: number) => unknown} turnTo */
export function pager(page, hasMore, turnTo) {
	if (page === 1 && !hasMore) return null;
	const look = { isIconOnly: true };
	return h(
		"div.pager",
		button("Previous page", () => turnTo(page - 1), { ...look, icon: "back", isOff: page === 1 }),
		h("span", `Page ${page}`),
		button("Next page", () => turnTo(page + 1), { ...look, icon: "next", isOff: !hasMore }),
	);
}

/** For somebody who waits, on a phone that could lock meanwhile. */
export function stayAwakeNote() {
	const canSleep = !canKeepAwake && matchMedia("(pointer: coarse)").matches;
	return canSleep && h("p.note.centred", "Keep this screen on: a locked phone cannot call you.");
}
