// Applies the server's changes to a view. The old view is left as it was, since it may be on screen.

/**
 * @template T
 * @param {T | null} old
 * @param {Record<string, any>} changes A key that ends in `+` adds to a list, and one that ends in
 *   `.` holds the changes to an object. Any other gives a field's new value.
 * @returns {T}
 */
export function applyChanges(old, changes) {
	/** @type {any} */
	const value = { ...old };
	for (const [key, change] of Object.entries(changes)) {
		const field = key.slice(0, -1);
		if (key.endsWith("+")) value[field] = [...value[field], ...change];
		else if (key.endsWith(".")) value[field] = applyChanges(value[field], change);
		else value[key] = change;
	}
	return value;
}
