// Keeps the screen on while somebody else may start the player's match at any moment.

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
let isWanted = false;

/** Only a secure page has this. */
export const canKeepAwake = "wakeLock" in navigator;

/** The browser lets go by itself whenever the page is hidden. */
function update() {
	if (isWanted && !document.hidden) {
		lock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
	} else {
		lock?.then((held) => held?.release());
		lock = undefined;
	}
}
document.addEventListener("visibilitychange", update);

/** @param {import("../types.js").View} view */
export function keepAwake({ screen, tournament }) {
	const isOut = ["over", "knocked_out", "withdrawn", undefined].includes(tournament?.next.kind);
	isWanted = screen.kind === "table" || !isOut;
	update();
}
