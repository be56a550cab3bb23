// The projector view, which keeps asking the server how things stand.

import { h, mount, redraw } from "../core/dom.js";
import { focusOnDesktop, lineForm } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { room } from "./room.js";

const REFRESH_MS = 1000;
const ANSWER_MS = 10_000;
const UNAUTHORIZED = 401;

/** @type {import("../types.js").Overview | null} */
let overview = null;
/** Why what is on screen is not up to date. */
let trouble = "";
let needsPassword = false;
let password = "";
const draft = { text: "" };

async function ask() {
	const asking = new AbortController();
	const { signal } = asking;
	setTimeout(() => asking.abort(), ANSWER_MS);
	const response = await fetch(location.pathname + location.search, {
		method: "POST",
		body: password,
		signal,
	});
	needsPassword = response.status === UNAUTHORIZED;
	if (response.ok) overview = await response.json();
	trouble = response.ok || (needsPassword && !password) ? "" : await response.text();
}

async function refresh() {
	await ask().catch(() => {
		trouble = "The server is away. This screen comes back with it.";
	});
	// Asking again with a wrong password would use up this address's tries.
	if (!needsPassword) setTimeout(refresh, REFRESH_MS);
	redraw();
}

/** @param {string} typed */
function givePassword(typed) {
	password = typed;
	draft.text = "";
	needsPassword = false;
	refresh();
}

function draw() {
	if (overview && !needsPassword) return room(overview, trouble);
	const input = { type: "password", required: true, drawn: focusOnDesktop };
	const form = lineForm(
		{ label: "The server’s password", action: "Show", draft, input },
		givePassword,
	);
	const alert = h("p", { role: "alert" }, trouble);
	return h("main.opening", icon("anchor"), h("h1", "Wardroom"), needsPassword && form, alert);
}

mount(/** @type {HTMLElement} */ (document.getElementById("app")), draw);
refresh();
