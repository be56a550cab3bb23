// Applies the server's changes to a view. The old view is left as it was, since it may be on screen.

/** @import { Change, View } from "../types.js" */

/** @param {View | null} view @param {Change[]} changes @returns {View} */
export function applyChanges(view, changes) {
	return changes.reduce((/** @type {any} */ value, change) => {
		if ("set" in change) return replaced(value, change.set[0], () => change.set[1]);
		return replaced(value, change.add[0], (list) => [...list, ...change.add[1]]);
	}, view);
}

/**
 * @param {any} value
 * @param {string} path Field names, joined by dots.
 * @param {(old: any) => unknown} replace
 * @returns {any}
 */
function replaced(value, path, replace) {
	if (!path) return replace(value);
	const [field, ...rest] = path.split(".");
	return { ...value, [field]: replaced(value[field], rest.join("."), replace) };
}
