// Where the player is, and the ways to go elsewhere. At a table or a match the server has the last
// word, and the path follows its view.

import { toast } from "../ui/toast.js";
import * as route from "./route.js";
import { matchOf, send, session } from "./session.js";

/** @import { View } from "../types.js" */

/** The place that the server had for the player when it was last looked at. @type {string | undefined} */
let known;
/** The page to show once they have left it. @type {string[]} */
let afterwards = [];

/** @param {View | null} view @returns {string[]} */
function placeOf(view) {
	const screen = view?.screen;
	if (!screen || screen.kind === "lobby") return [];
	if (screen.kind === "table") return ["table", String(screen.id)];
	if (screen.kind === "curtain") return ["match", String(screen.header.id)];
	return [screen.phase.kind === "replaying" ? "replay" : "match", String(screen.header.id)];
}

/** @param {string[]} path */
const isMatch = ([kind]) => kind === "match" || kind === "replay";

export const BROKEN_LINK = "That link has been cut short or changed. Ask for it again.";

/** @param {string[]} path */
export const isBroken = ([kind, id]) =>
	["match", "replay", "tournament"].includes(kind) && !/^\d{1,15}$/.test(id ?? "");

/** Whether the player has a seat, at a table or in a match that is not over. @param {View | null} view */
function isSeated(view) {
	const kind = view?.screen.kind;
	return kind === "table" || kind === "curtain" || matchOf(view)?.phase.kind === "playing";
}

/** Whether their seat is kept while they are elsewhere. @param {View | null} view */
export function canWait(view) {
	const screen = view?.screen;
	if (!screen || screen.kind === "lobby" || !isSeated(view)) return false;
	return screen.kind === "table" ? screen.is_slow : screen.header.can_wait;
}

/** The sheet that asks before the player gives their place up, if they have one to lose. @param {View | null} view */
function question(view) {
	if (!isSeated(view) || canWait(view)) return null;
	return view?.screen.kind === "table" ? "close" : "resign";
}

/** @param {string[]} path @param {View | null} view */
function isAt([kind, id], view) {
	const [placeKind, placeId] = placeOf(view);
	return id === placeId && (kind === "match" || kind === placeKind);
}

/** @param {string[]} path */
function askFor([kind, id]) {
	if (canWait(session.view)) send("lobby");
	send(`${kind === "match" ? "watch" : "replay"} ${id}`);
}

/** @param {(string | number)[]} parts */
export function go(...parts) {
	const [wanted, { view }] = [parts.map(String), session];
	const [isPlaced, asking] = [placeOf(view).length > 0, question(view)];
	if (wanted[0] === "login" || (wanted[0] === "host" && wanted[1])) {
		route.show(wanted);
		return location.reload();
	}
	if (!view?.name || (isPlaced && isAt(wanted, view))) return route.show(wanted);
	if (asking) return route.openSheet(asking);
	route.closeSheet();
	if (isBroken(wanted)) return toast(BROKEN_LINK, true);
	if (wanted[0] === "table") return;
	if (isMatch(wanted)) {
		if (!isPlaced) afterwards = route.path();
		askFor(wanted);
	} else if (isPlaced) {
		afterwards = wanted;
		send(canWait(view) ? "lobby" : "leave");
	} else {
		route.show(wanted);
	}
}

/** A tournament takes the lobby's place at the empty path. */
export function toLobby() {
	go(...(session.view?.tournament ? ["lobby"] : []));
}

/** Takes one step towards the lobby. Returns `false` if there is none to take. */
export function back() {
	const path = route.path();
	if (route.sheet().length) route.closeSheet();
	else if (!path.length || !session.view?.name) return false;
	else if (path[2] === "review") route.show(path.slice(0, 2));
	else go(...(placeOf(session.view).length ? afterwards : []));
	return true;
}

/** The server has said where the player is. @param {View} view @param {boolean} hasArrived */
export function placeShown(view, hasArrived) {
	if (!view.name || matchOf(view)?.phase.kind === "loading") return;
	const [place, path] = [placeOf(view), route.path()];
	const hasMoved = place.join() !== known;
	known = place.join();
	if (isSeated(view)) afterwards = [];
	else if (hasArrived && path[0] === "replay") afterwards = ["history"];
	if (!hasArrived) {
		if (hasMoved) route.show(place.length ? place : afterwards);
	} else if (isBroken(path)) {
		route.show(place);
	} else if (place.length ? isAt(path, view) : !isMatch(path) && path[0] !== "table") {
		route.show(path, route.sheet());
	} else if (isMatch(path) && !question(view)) {
		askFor(path);
	} else {
		route.show(place);
	}
}

/** A link led nowhere, so the path goes back to where the player is. @param {View} view */
export function refused(view) {
	if (view.name && isMatch(route.path()) && !isAt(route.path(), view)) route.show(placeOf(view));
}
