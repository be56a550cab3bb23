// Chromium as a phone, and the checks that every screen must pass.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { PATIENCE_MS } from "./server.js";

const SIZES = {
	small: { width: 320, height: 568 },
	sideways: { width: 740, height: 340 },
	desktop: { width: 1280, height: 760 },
	phone: { width: 390, height: 750 },
};
/** With this set to a folder, each check also saves screenshots there. */
const SHOTS = process.env.WARDROOM_SHOTS;

const browser = await chromium.launch({
	executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
	args: [
		"--disable-background-networking",
		"--disable-component-update",
		"--disable-quic",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
	],
});
after(() => browser.close());

/** Runs in the page. Lists what is too small, or sticks out. */
function layoutFaults() {
	const faults = [];
	for (const element of document.querySelectorAll("#app *:not(svg *, .unseen *, [inert] *)")) {
		const { width, height, right } = element.getBoundingClientRect();
		const name = `${element.tagName}.${element.getAttribute("class")} ${element.textContent.slice(0, 20)}`;
		if (!width) continue;
		const hasText = [...element.childNodes].some((node) => node instanceof Text);
		if (hasText && Number.parseFloat(getComputedStyle(element).fontSize) < 12) {
			faults.push(`small text: ${name}`);
		}
		const isControl = element.matches("button:not(.seat), label, input:not(label *)");
		if (isControl && Math.min(width, height) < 43.5) faults.push(`small control: ${name}`);
		const isCut = right > innerWidth + 1 && !element.closest(".scrolls");
		if ((hasText || isControl) && isCut) faults.push(`off screen: ${name}`);
	}
	const main = document.querySelector("main");
	if (main.scrollWidth > main.clientWidth) faults.push("it scrolls sideways");
	if (main.querySelector(".match") && main.scrollHeight > main.clientHeight + 1) {
		faults.push("the match needs scrolling");
	}
	for (const part of main.querySelectorAll(".status, .fleets, .tray, .clock")) {
		const room = (part.closest(".aside") ?? part).getBoundingClientRect();
		const boxes = [...part.children].map((it) => it.getBoundingClientRect());
		if (boxes.some((it) => it.top < room.top - 2 || it.bottom > room.bottom + 2))
			faults.push(`cut off: ${part.className}`);
	}
	const target = main.querySelector(".live [role=gridcell]")?.getBoundingClientRect();
	if (target?.width < 14) faults.push(`cells of ${target.width} px`);
	return faults;
}

/** Opens `url` in a browser with no cookies. A script error or a breach of the policy fails the test. */
export async function openPhone(t, url, options = {}) {
	const context = await browser.newContext({
		viewport: SIZES.phone,
		hasTouch: true,
		isMobile: true,
		deviceScaleFactor: SHOTS ? 2 : 1,
		...options,
	});
	const page = await context.newPage();
	page.setDefaultTimeout(PATIENCE_MS);
	const errors = [];
	page.on("pageerror", (error) => errors.push(error.stack));
	page.on("console", (line) => /Content.Security/.test(line.text()) && errors.push(line.text()));
	t.after(async () => {
		if (SHOTS) await page.screenshot({ path: `${SHOTS}/last ${t.name.slice(0, 24)}.png` });
		await context.close();
		assert.deepEqual(errors, []);
	});
	await page.goto(url);

	const open = () => page.locator("#app > :not([inert], .unseen)");
	const phone = {
		page,
		button: (name) => open().getByRole("button", { name, exact: typeof name === "string" }),
		tap: (name) => phone.button(name).first().tap(),
		/** For a sheet's button that has the name of the one that opened it. */
		confirm: (name) => page.getByRole("dialog").getByRole("button", { name, exact: true }).tap(),
		choose: (name) => open().getByLabel(name, { exact: true }).tap(),
		sees: (text) => open().getByText(text).first().waitFor(),
		heading: (name) => page.getByRole("heading", { name, exact: typeof name === "string" }),
		cell: (name) =>
			page.locator(`.stage [role=gridcell]:is([aria-label="${name}"], [aria-label^="${name},"])`),

		async arrive(name) {
			await page.getByLabel("Your name").fill(name);
			await phone.tap("Come aboard");
			await phone.button("Menu").waitFor();
		},

		async newMatch(game, against) {
			await page.getByRole("region", { name: game }).getByRole("button", { name: against }).tap();
		},

		/** Two taps, as quick as a finger makes them. */
		async doubleTap(name) {
			await phone.button(name).first().tap({ trial: true });
			const { x, y } = await phone.button(name).first().boundingBox();
			await page.mouse.dblclick(x + 20, y + 20, { delay: 40 });
		},

		async say(text) {
			await page.getByLabel("Message", { exact: true }).fill(text);
			await phone.tap("Send");
		},

		async reloadTo(text) {
			await page.reload();
			await phone.sees(text);
		},

		/** The screen must fit every size, and pass axe-core in light and dark. */
		async check(name) {
			await page.evaluate(axe.source);
			const settled = () =>
				page.evaluate(async () => {
					for (let frame = 0; frame < 3; frame += 1) await new Promise(requestAnimationFrame);
					const ending = document
						.getAnimations()
						.filter((it) => it.effect.getTiming().iterations === 1);
					await Promise.allSettled(ending.map((it) => it.finished));
				});
			const shoot = (how) => SHOTS && page.screenshot({ path: `${SHOTS}/${how}-${name}.png` });
			const faults = [];
			for (const [size, viewport] of Object.entries(SIZES)) {
				await page.setViewportSize(viewport);
				await settled();
				faults.push(...(await page.evaluate(layoutFaults)).map((fault) => `${size}: ${fault}`));
				await shoot(size);
			}
			for (const colorScheme of ["dark", "light"]) {
				await page.emulateMedia({ colorScheme });
				await settled();
				if (colorScheme === "dark") await shoot(colorScheme);
				const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
				const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
				faults.push(...grave.map(({ id, nodes }) => `${colorScheme}: ${id}: ${nodes[0].html}`));
			}
			assert.deepEqual(faults, [], name);
		},
	};
	return phone;
}

/** `/screen` at 1920×1080. `check` fails on small text, or on anything that does not fit. */
export async function openProjector(t, server) {
	const size = { viewport: { width: 1920, height: 1080 }, deviceScaleFactor: 1 };
	const { page, sees } = await openPhone(t, `${server.url}screen`, { ...size, isMobile: false });
	const faults = async () => {
		await Promise.allSettled(document.getAnimations().map((it) => it.finished));
		const isSmall = (element) =>
			element.checkVisibility() &&
			[...element.childNodes].some((node) => node instanceof Text) &&
			Number.parseFloat(getComputedStyle(element).fontSize) < 23;
		const overflows = (element) =>
			element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
		return [
			...[...document.querySelectorAll(".room *")].filter(isSmall),
			...[...document.querySelectorAll(".room > *")].filter(overflows),
		].map((element) => element.outerHTML.slice(0, 80));
	};
	const check = async (name) => {
		const found = await page.evaluate(faults);
		if (SHOTS) await page.screenshot({ path: `${SHOTS}/screen-${name}.png` });
		await page.evaluate(axe.source);
		const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
		const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
		assert.deepEqual([...found, ...grave.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)], []);
	};
	return { page, sees, check };
}

/** A phone that is in the lobby. */
export async function phoneInLobby(t, server, name, options) {
	const phone = await openPhone(t, server.url, options);
	await phone.arrive(name);
	return phone;
}
