// Two phones tap, go back, reload and lose their links at random. `WARDROOM_MONKEY=SEED,STEPS` runs more.

import assert from "node:assert/strict";
import { test } from "node:test";
import { phoneInLobby } from "./phone.js";
import { flakyLink, startServer } from "./server.js";

const [SEED, STEPS] = (process.env.WARDROOM_MONKEY ?? "1,250").split(",").map(Number);
/** These end the session, or need typing. */
const AVOIDED = "Change name|Commands|Copy|^Share$|^Join$|^Send$|: (more|less)$|Step|Previous|Next";
/** These lead into matches, which are most of the page. */
const FAVOURED =
	"Join$|Open a table|^Start|Accept|Rematch|Shuffle|Ready|Take seat|Begin|^Enter|Flip|Send the";

function randomFrom(seed) {
	let state = seed;
	return () => {
		state = (state * 48_271) % 2_147_483_647;
		return state / 2_147_483_647;
	};
}

/** Runs in the page, and waits until it shows all that it has been sent. */
async function settle() {
	const main = document.querySelector("script[type=module]").src;
	const [{ session, isSettled }, { skipPauses }] = await Promise.all(
		["core/session.js", "core/pace.js"].map((file) => import(new URL(file, main))),
	);
	for (let calm = 0; calm < 3; calm = isSettled() ? calm + 1 : 0) {
		if (!isSettled()) skipPauses();
		await new Promise((resolve) => setTimeout(requestAnimationFrame, 5, resolve));
	}
	const { screen } = session.view;
	const isCurtain = screen.kind === "curtain";
	const kind = screen.phase?.kind === "replaying" ? "replay" : isCurtain ? "match" : screen.kind;
	return {
		name: session.view.name,
		place: kind === "lobby" ? null : `${kind}/${screen.id ?? screen.header.id}`,
		isPlaying: isCurtain || screen.phase?.kind === "playing",
		showsMatch: Boolean(document.querySelector(".match, .reviewing, .curtain")),
		hash: location.hash,
		error: document.querySelector(".toast.error")?.textContent,
	};
}

/** Runs in the page. Taps one of the controls that it offers, and returns its name. */
function tapAny([chance, avoided, favoured]) {
	const nameOf = (it) => it.getAttribute("aria-label") ?? it.textContent;
	const offered = [
		...document.querySelectorAll("button, label, .live [role=gridcell]:nth-child(3n)"),
	].filter(
		(it) =>
			!it.closest("[inert]") &&
			it.getAttribute("aria-disabled") !== "true" &&
			!nameOf(it).match(avoided),
	);
	const weighted = offered.flatMap((it) => Array(nameOf(it).match(favoured) ? 10 : 1).fill(it));
	const chosen = weighted[Math.floor(chance * weighted.length)];
	chosen?.click();
	return chosen && nameOf(chosen);
}

test(`a monkey with seed ${SEED} meets no error, no refusal and no false screen`, async (t) => {
	const server = await startServer(t);
	const random = randomFrom(SEED * 7919);
	const phones = await Promise.all(
		["Ann", "Bob"].map(async (name) => {
			const link = await flakyLink(t, server);
			return { name, link, ...(await phoneInLobby(t, link, name, { reducedMotion: "reduce" })) };
		}),
	);
	const story = [];
	let stepsInMatches = 0;
	for (let step = 0; step < STEPS; step += 1) {
		const { name, page, link } = phones[Math.floor(random() * 2)];
		const chance = random();
		let deed = "reload";
		if (chance < 0.04) await page.reload();
		else if (chance < 0.08) {
			deed = "cut";
			link.cut();
			await page.locator(".offline").waitFor({ state: "attached" });
		} else if (chance < 0.18 && new URL(page.url()).hash) {
			deed = "back";
			await page.goBack();
		} else deed = await page.evaluate(tapAny, [random(), AVOIDED, FAVOURED]);
		story.push(`${name}: ${deed}`);

		// The lobby is sent at most five times a second.
		if (!deed?.match(/^[A-P]\d|Flip|Seat|Shuffle/)) await page.waitForTimeout(230);
		const states = await Promise.all(phones.map((it) => it.page.evaluate(settle)));
		const { people } = await server.admin("who");
		for (const state of states) {
			const context = `${JSON.stringify(state)} after\n${story.slice(-12).join("\n")}`;
			assert.equal(state.error, undefined, context);
			assert.equal(
				state.hash.match(/(table|match|replay)\/\d+/)?.[0] ?? null,
				state.place,
				context,
			);
			assert.equal(state.showsMatch, /^(match|replay)/.test(state.place), context);
			const onServer = people.find((person) => person.name === state.name).state;
			assert.equal(state.isPlaying, onServer === "playing", context);
			stepsInMatches += state.isPlaying;
		}
	}
	assert.ok(stepsInMatches > STEPS / 10, `only ${stepsInMatches} steps were in a match`);
});
