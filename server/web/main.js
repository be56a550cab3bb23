// Starts the page, and passes what the server says to the parts that want it.

import * as announcement from "./announcement.js";
import { drawApp, showTitle } from "./app.js";
import { keepAwake } from "./core/awake.js";
import { mount, redraw } from "./core/dom.js";
import * as places from "./core/places.js";
import * as route from "./core/route.js";
import { matchOf, session, start } from "./core/session.js";
import { allowSound } from "./core/sound.js";
import { dropStrayTap } from "./core/taps.js";
import * as games from "./games/index.js";
import { clearLog, log } from "./log.js";
import { announce, announceRestore } from "./news.js";
import * as arrival from "./screens/arrival.js";
import * as host from "./screens/host.js";
import * as replay from "./screens/replay.js";
import * as tournament from "./screens/tournament.js";
import * as chat from "./sheets/chat.js";
import * as link from "./sheets/link.js";
import * as member from "./sheets/member.js";
import * as person from "./sheets/person.js";

/** @import { Frame } from "./core/session.js" */

/** Whether the player has logged in, and has yet to be shown where they are. */
let hasArrived = false;

/** @param {import("./types.js").Item[]} items @param {import("./types.js").View} view */
function received(items, view) {
	chat.follow(view);
	for (const { event } of items) {
		if (!event) continue;
		for (const part of [announcement, arrival, chat, host, link, member, person]) part.hear(event);
	}
	redraw();
}

/** @param {Frame} frame */
async function play({ view, items }) {
	const [before, after] = [matchOf(session.view), matchOf(view)];
	const isSameMatch = before && before.header.uid === after?.header.uid;
	if (!isSameMatch) games.reset();
	else announceRestore(before, after);
	for (const item of items) {
		if (item.event && isSameMatch) await games.animate(item.event, before);
		if (item.event?.kind === "welcome") hasArrived = true;
		if (item.text && (!item.is_list || route.sheet()[0] === "commands")) log(item.text);
		announce(item, view);
	}
	// The last holder's lines would give their fleet away.
	if (view.screen.kind === "curtain") clearLog();
}

/** @param {Frame} frame */
function shown({ view, items }) {
	games.settle(matchOf(view));
	places.placeShown(view, hasArrived);
	if (items.some(({ event }) => event?.kind === "error")) places.refused(view);
	if (matchOf(view)?.phase.kind !== "loading") hasArrived = false;
	keepAwake(view);
	replay.settle(matchOf(view));
	tournament.settle(view);
	showTitle();
}

// An iPhone's keyboard covers the page, where others make it shorter.
function fitViewport() {
	const { height = innerHeight, scale = 1 } = visualViewport ?? {};
	document.body.style.setProperty("--height", `${height * scale}px`);
	if (scale === 1) scrollTo(0, 0);
	redraw();
}

addEventListener("click", dropStrayTap, { capture: true });
addEventListener("click", allowSound);
addEventListener("keydown", ({ key }) => {
	if (key === "Escape" && route.sheet().length) route.closeSheet();
});
visualViewport?.addEventListener("resize", fitViewport);
route.listen(places.back, places.go);
// `floor.js` takes it away from a browser that is too old.
const root = document.getElementById("app");
if (root) {
	fitViewport();
	mount(root, drawApp);
	host.useLink().then(() => start({ received, play, shown, lost: chat.takeBack }));
}
