// A link or a code to pass on.

import { h } from "../core/dom.js";
import { button } from "./controls.js";
import { toast } from "./toast.js";

/** On plain `http://` there is no clipboard interface, but a selection can still be copied. */
function copyShownText() {
	const field = /** @type {HTMLInputElement} */ (
		[...document.querySelectorAll(".share input")].pop()
	);
	field.select();
	toast(document.execCommand("copy") ? "Copied." : "It is selected: copy it from there.");
}

/** @param {string} label @param {string} text */
export function shareBox(label, text) {
	// The promise is rejected when the player changes their mind.
	const share = () => navigator.share({ text }).catch(() => {});
	return h(
		"div.share",
		h("input", { readonly: true, value: text, "aria-label": label }),
		button("Copy", copyShownText, { icon: "copy", kind: "primary" }),
		"share" in navigator && button("Share", share, { icon: "share", isIconOnly: true }),
	);
}

/** Whether a link is of no use to another device. @param {string} link */
const isForOwnMachine = (link) => /^\w+:..(localhost|127\.0\.0\.1|\[::1\])[:/]/.test(link);

/** @param {string} label @param {string} link @param {import("../core/dom.js").Child} [more] */
export function invitation(label, link, more, lead = "They scan this, or open the link.") {
	return h(
		"div.card.invitation",
		qrCode(link),
		h("p", lead),
		shareBox(label, link),
		more,
		isForOwnMachine(link) && h("p.note", "This address works only on this machine."),
	);
}

/** @param {string} link */
export function qrCode(link) {
	const src = `qr.svg?${new URLSearchParams({ link })}`;
	return h("img.qr", { src, alt: "The link as a QR code", width: 200, height: 200 });
}
