// What this browser remembers. Storage can be turned off, and then it lasts until a reload.

/** @typedef {"name" | "bell" | "sound" | "muted" | "motd" | "seen"} Key */

/** @type {Map<Key, string | null>} */
const latest = new Map();

/** @param {Key} key */
export function recall(key) {
	try {
		return latest.has(key) ? (latest.get(key) ?? null) : localStorage.getItem(key);
	} catch {
		return null;
	}
}

/** @param {Key} key @param {string | null} value `null` forgets it. */
export function remember(key, value) {
	if (latest.get(key) === value) return;
	latest.set(key, value);
	try {
		if (value === null) localStorage.removeItem(key);
		else localStorage.setItem(key, value);
	} catch {
		// `latest` has it.
	}
}
