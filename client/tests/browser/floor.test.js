// Checks the page's scripts and styles against MDN's compat data, for the oldest browsers it claims.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { parse } from "acorn";
import { full } from "acorn-walk";
import * as css from "css-tree";
import { openPhone } from "./phone.js";
import { startServer } from "./server.js";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const FLOOR = { safari_ios: 15, chrome: 90, firefox: 90 };
/** The page works without these: it asks whether they are there, or they only add polish. */
const OPTIONAL = [
	...["wakeLock", "userActivation", "hasBeenActive", "vibrate", "share", "visualViewport"],
	...["accent-color", "overscroll-behavior", "color-scheme", "focus-visible", "cursor"],
	...["-webkit-tap-highlight-color", "user-select", "-webkit-user-select"],
];

function isMissing(feature) {
	const has = ([browser, floor]) =>
		[feature.__compat.support[browser]].flat().some((it) => {
			const since = Number.parseFloat(String(it?.version_added).replace("≤", ""));
			const isGone = Number.parseFloat(it?.version_removed) <= floor;
			return since <= floor && !isGone && !it.flags && !it.alternative_name;
		});
	return Boolean(feature?.__compat) && !Object.entries(FLOOR).every(has);
}

/** Each kind of object that has a member, by the member's name. */
const members = new Map();
for (const owner of [data.javascript.builtins, data.api].flatMap(Object.values)) {
	for (const [name, feature] of Object.entries(owner)) {
		members.set(name, [...(members.get(name) ?? []), feature]);
	}
}

/** Without types, a method is only known to be missing if it is from all that have its name. */
function faultsInScript(source, ownNames = []) {
	const faults = [];
	const global = (name) => data.api[name] ?? data.javascript.builtins[name];
	full(parse(source, { ecmaVersion: 2022, sourceType: "module" }), (node) => {
		const callee = node.callee ?? {};
		if (isMissing(global(callee.name))) faults.push(callee.name);
		// `new Intl.ListFormat().format` is known by its maker.
		const maker = data.javascript.builtins.Intl[callee.object?.callee?.property?.name];
		const [owner, name] = [maker ?? global(callee.object?.name), callee.property?.name];
		const own = owner?.[`${name}_static`] ?? owner?.[name];
		const onLists = data.javascript.builtins.Array[name];
		const all = own
			? [own]
			: onLists
				? [onLists]
				: (!ownNames.includes(name) && members.get(name)) || [];
		if (all.length && all.every(isMissing)) faults.push(name);
	});
	return faults;
}

function faultsInStyles(source) {
	const faults = [];
	const { properties, selectors, types } = data.css;
	const unit = (name) =>
		({
			cq: types.length.container_query_length_units,
			dv: types.length.viewport_percentage_units_dynamic,
		})[name.slice(0, 2)];
	css.walk(css.parse(source, { parseCustomProperty: true }), function (node) {
		const property = properties[this.declaration?.property];
		const feature = {
			Declaration: () => properties[node.property],
			Identifier: () => property?.[node.name],
			Dimension: () => unit(node.unit),
			Function: () => types[node.name] ?? types.color[node.name],
			Atrule: () => data.css["at-rules"][node.name],
			PseudoClassSelector: () => selectors[node.name],
			FeatureRange: () => data.css["at-rules"].media.range_syntax,
		}[node.type]?.();
		const name = node.property ?? node.name ?? node.unit ?? node.type;
		if (isMissing(feature) && !OPTIONAL.includes(this.declaration?.property)) faults.push(name);
	});
	return faults;
}

test("the checks know what the floor lacks", () => {
	const script = "a.toReversed(); a.at(-1); AbortSignal.timeout(1); reportError(e); a.flat()";
	assert.deepEqual(faultsInScript(script), ["toReversed", "at", "timeout", "reportError"]);
	const styles = "@container (min-width: 1px) { a:has(b) { translate: 1cqw; gap: 1px } }";
	assert.deepEqual(faultsInStyles(styles), ["container", "has", "translate", "cqw"]);
});

test("the page uses nothing that iOS 15, Chrome 90 or Firefox 90 lacks", () => {
	const files = readdirSync("server/web", { recursive: true }).filter((it) =>
		/\.(js|css)$/.test(it),
	);
	const read = (file) => readFileSync(`server/web/${file}`, "utf8");
	const definitions = /(?<=function |export const |@property .* |#|owner\.)\w+/g;
	const ownNames = files.flatMap((file) => read(file).match(definitions) ?? []);
	const faults = files.flatMap((file) => {
		const found = (file.endsWith(".js") ? faultsInScript : faultsInStyles)(read(file), ownNames);
		return found.filter((name) => !OPTIONAL.includes(name)).map((it) => `${file}: ${it}`);
	});
	assert.deepEqual([...new Set(faults)], []);
});

test("an older browser is told so", async (t) => {
	const { page } = await openPhone(t, "about:blank");
	await page.addInitScript(() => {
		const listen = addEventListener;
		window.addEventListener = (name, listener) => listen(name, listener);
	});
	await page.goto((await startServer(t)).url);
	await page.getByText("This browser is too old").waitFor();
});
