// Keeps the path and the player's place on the server in step, whichever of them moves first.

import * as route from "./route.js";
import { matchOf, send, session } from "./session.js";

/** @import { View } from "../types.js" */

/** The path that the server's place had when it was last looked at. @type {string | undefined} */
let known;

/** @param {View} view @returns {string[]} */
function placeOf({ screen }) {
	if (screen.kind === "lobby") return [];
	if (screen.kind === "table") return ["table", String(screen.id)];
	return [screen.phase.kind === "replaying" ? "replay" : "match", String(screen.header.id)];
}

/** @param {string[]} path */
function isPlace([kind]) {
	return ["table", "match", "replay"].includes(kind);
}

/** Whether the path names a match that has to be asked for. @param {View} view */
function follow(view) {
	const [kind, id] = route.path();
	const [placeKind, placeId] = placeOf(view);
	const isSeated = placeKind === "table" || matchOf(view)?.phase.kind === "playing";
	const isThere = id === placeId && (kind === "match" || placeKind === kind);
	if (isSeated || isThere || !["match", "replay"].includes(kind)) return false;
	return send(`${kind === "match" ? "watch" : "replay"} ${Number(id)}`);
}

/** The server has said where the player is. @param {View} view @param {boolean} hasArrived */
export function placeShown(view, hasArrived) {
	if (!view.name || matchOf(view)?.phase.kind === "loading") return;
	const place = placeOf(view);
	const path = route.path();
	const hasMoved = place.join() !== known;
	known = place.join();
	if (hasArrived && follow(view)) return;
	// The link's table has been joined, or refused.
	if (location.search) route.replace(path);
	if (!hasMoved && !hasArrived) return;
	if (!place.length) {
		if (isPlace(path)) route.replace([]);
	} else if (path[1] !== place[1] || path[0] !== place[0]) {
		if (isPlace(path) || path[0] === "new") route.replace(place);
		else route.push(place);
	}
}

/** A link led nowhere, so the path goes back to where the player is. @param {View} view */
export function refused(view) {
	const place = placeOf(view);
	if (isPlace(route.path()) && route.path()[1] !== place[1]) route.replace(place);
}

/** The player has changed the path. */
export function pathChanged() {
	const { view } = session;
	if (!view?.name) return;
	const place = placeOf(view);
	const path = route.path();
	if (place.length && path[1] === place[1] && isPlace(path)) return;
	if (matchOf(view)?.phase.kind === "playing") {
		// A match is left only by ending it.
		route.push(place);
		route.openSheet("resign");
	} else if (!follow(view)) {
		if (place.length) send("leave");
		else if (isPlace(path)) route.replace([]);
	}
}
