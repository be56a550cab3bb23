import assert from "node:assert/strict";
import { test } from "node:test";
import { openPhone, phoneInLobby } from "./phone.js";
import { startServer, terminalPlayer } from "./server.js";

const cellsOf = (size) =>
	[...Array(size * size).keys()].map(
		(at) => `${"ABCDEFGHIJ"[at % size]}${Math.floor(at / size) + 1}`,
	);

const labelOf = (phone, cell) => phone.cell(cell).getAttribute("aria-label");

function holds(phone, cell, what) {
	return phone.page.locator(`.stage [aria-label="${cell}, ${what}"]`).waitFor();
}

/** A ship is drawn before the server agrees, and until then the page lets no other be picked up. */
async function settlesOn(phone, cell, ship) {
	await holds(phone, cell, ship);
	await phone.page.evaluate(async () => {
		const main = document.querySelector("script[type=module]").src;
		const { canMove } = await import(new URL("core/session.js", main));
		const deadline = performance.now() + 20_000;
		while (!canMove()) {
			if (performance.now() > deadline) throw new Error("The server never agreed.");
			await new Promise(requestAnimationFrame);
		}
	});
}

/** Waits for the player's turn, or else for the result. */
async function isMyTurn(phone) {
	await phone.page.locator(".status.yours, .result").waitFor();
	return phone.page.locator(".status.yours").isVisible();
}

async function centre(locator) {
	const { x, y, width, height } = await locator.boundingBox();
	return { x: x + width / 2, y: y + height / 2 };
}

async function dragByFinger(phone, from, to, beforeDrop) {
	const fingers = await phone.page.context().newCDPSession(phone.page);
	const touch = (type, ...touchPoints) =>
		fingers.send("Input.dispatchTouchEvent", { type, touchPoints });
	await touch("touchStart", await centre(from));
	await touch("touchMove", await centre(to));
	await phone.page.locator(".ship.held").waitFor();
	await beforeDrop?.();
	// Chromium takes a finger that lifts at speed for a fling, and drops the next tap.
	await phone.page.waitForTimeout(150);
	await touch("touchEnd");
}

async function shuffleAndStart(phone) {
	await phone.tap("Shuffle");
	await phone.tap("Ready");
}

test("a fleet is placed by taps, drags and keys, and outlives a reload", async (t) => {
	const phone = await phoneInLobby(t, await startServer(t), "Bob");
	await phone.newMatch("Battleships", "Computer");
	await phone.check("new-match");
	await phone.tap("Start");
	await phone.cell("A1").tap();
	await holds(phone, "B1", "can be the other end");
	await phone.cell("B1").tap();
	await settlesOn(phone, "B1", "destroyer");

	await dragByFinger(phone, phone.button(/^Carrier/), phone.cell("D4"));
	await settlesOn(phone, "F4", "carrier");
	await phone.cell("D4").tap();
	await settlesOn(phone, "D6", "carrier");
	await dragByFinger(phone, phone.cell("A1"), phone.cell("D4"), () =>
		phone.page.locator(".ship.blocked").waitFor(),
	);
	await phone.sees("The destroyer does not fit there.");
	await phone.cell("A1").press("Shift+ArrowDown");
	await settlesOn(phone, "B2", "destroyer");
	await phone.tap("Undo");
	await settlesOn(phone, "B1", "destroyer");

	await phone.reloadTo("Place your fleet");
	assert.equal(await labelOf(phone, "D2"), "D2, carrier");
	assert.ok(await phone.button("Undo").isDisabled(), "the last change is not known");
	await phone.check("placing");
});

test("a ship can be dragged the moment that placing opens", async (t) => {
	const phone = await phoneInLobby(t, await startServer(t), "Bob");
	await phone.newMatch("Battleships", "Computer");
	await phone.tap("Start");
	await dragByFinger(phone, phone.page.locator(".slot").last(), phone.cell("D4"));
	await holds(phone, "F4", "carrier");
});

test("a whole match against a terminal, through reloads and a killed server", async (t) => {
	const server = await startServer(t);
	const ann = await terminalPlayer(t, server, "Ann");
	ann.send("open battleships 6 hints=on clock=5m");
	const phone = await openPhone(t, `${server.url}?join=${(await ann.event("table")).id}`);
	await phone.sees("Ann invites you to play");
	await phone.check("invited");
	await phone.arrive("Bob");
	await shuffleAndStart(phone);
	await phone.reloadTo("They are still placing their fleet.");

	// Her fleet fills the top left, and she fires from the bottom right.
	ann.send("A1 h", "A2 h", "A3 h", "A4 h", "A5 h", "ready", ...cellsOf(6).reverse());
	const hers = [2, 3, 3, 4, 5].flatMap((length, row) =>
		cellsOf(6).slice(row * 6, row * 6 + length),
	);
	for (const [fired, cell] of ["F1", "E3", ...hers].entries()) {
		if (!(await isMyTurn(phone))) break;
		if (fired === 3) await phone.reloadTo("Your turn");
		if (fired === 5) {
			await server.kill();
			await phone.sees("Reconnecting");
			await phone.check("offline");
			await server.restart();
			await phone.page.locator(".offline").waitFor({ state: "detached" });
			assert.equal(await labelOf(phone, "A1"), "A1, sunk destroyer");
		}
		if (fired === 9) {
			await phone.check("battle");
			await phone.tap("Hint");
			await phone.sees("Brighter is likelier");
			await phone.check("hint");
		}
		await phone.cell(cell).tap();
		await phone.page
			.locator(`.stage [aria-label^="${cell}, "]:not([aria-label*=aimed], [aria-label*=suggested])`)
			.waitFor();
	}
	const over = await ann.event("over");
	assert.equal(over.verified, true);
	const result = over.winner === "you" ? "You lose" : "You win";
	await phone.sees(result);
	await phone.check("result");
	await phone.reloadTo(result);

	await phone.tap("Review");
	await phone.tap(/F1, a miss/);
	await phone.sees("Shot 1: F1");
	await phone.tap("Step forward");
	await phone.sees("Shot 2: E3");
	await phone.reloadTo("Luck");
	await phone.check("review");
	await phone.page.goBack();

	await phone.tap("Lobby");
	await phone.tap("History");
	await phone.sees("Your matches");
	await phone.check("history");
	await phone.tap(/Replay/);
	await phone.sees("Move 0 of");
	await phone.page.getByRole("slider").fill("12");
	await holds(phone, "F1", "miss");
	await phone.tap("Step back");
	await phone.sees("Move 11 of");
	await phone.check("replay");
	await phone.tap("Play");
	await phone.sees("Move 13 of");
	await phone.reloadTo("Move 0 of");
	await phone.tap("Skip to the end");
	await phone.sees(result);
	await phone.page.goBack();
	await phone.sees("Your matches");
	await phone.tap("Back");
	await phone.tap("Stats");
	await phone.sees("Against each person");
	await phone.check("stats");
});

test("on small cells a first tap only aims", async (t) => {
	const server = await startServer(t);
	const phone = await phoneInLobby(t, server, "Bob");
	await phone.newMatch("Battleships", "Computer");
	await phone.choose("Russian");
	for (let size = 10; size < 16; size += 1) await phone.tap("Board size: more");
	await phone.tap("Start");
	await phone.sees("Drag the boat in");
	await phone.check("placing-russian");
	await shuffleAndStart(phone);
	await phone.sees("Tap a cell to aim.");
	await phone.cell("H8").tap();
	await holds(phone, "H8", "aimed");
	await phone.check("aimed");
	await phone.cell("H8").tap();
	await phone.page.locator(".stage .last").waitFor();
	assert.match(await labelOf(phone, "H8"), /miss|hit|sunk/);
});

test("a volley is picked, changed, then fired", async (t) => {
	const phone = await phoneInLobby(t, await startServer(t), "Bob");
	await phone.newMatch("Battleships", "Computer");
	await phone.choose("Salvo");
	await phone.tap("Start");
	await shuffleAndStart(phone);
	await phone.sees("Pick 5 cells.");
	for (const cell of ["A1", "C3", "E5", "G7", "C3", "I9"]) await phone.cell(cell).tap();
	await phone.sees("Pick 1 cell.");
	assert.ok(await phone.button("Fire").isDisabled());
	await phone.cell("J2").tap();
	await phone.tap("Fire");
	await phone.page.locator(".aside .last").first().waitFor();
	assert.equal(await labelOf(phone, "C3"), "C3");
	assert.match(await labelOf(phone, "J2"), /miss|hit|sunk/);
	await phone.check("salvo");
});

test("house rules are chosen in the form, and played", async (t) => {
	const phone = await phoneInLobby(t, await startServer(t), "Bob");
	await phone.newMatch("Battleships", "Computer");
	await phone.choose("House rules");
	await phone.choose("Salvo");
	await phone.page.getByLabel("A hit shoots again").waitFor({ state: "detached" });
	await phone.choose("Classic");
	for (const step of ["Ships of 5: less", "Ships of 1: more", "Ships of 1: more"]) {
		await phone.tap(step);
	}
	await phone.choose("Ships may touch");
	await phone.choose("A hit shoots again");
	await phone.check("house-rules");
	await phone.tap("Start");
	await phone.tap("Shuffle");
	const ships = (name) => phone.page.locator(`.stage [role=gridcell][aria-label$=", ${name}"]`);
	await ships("boat").first().waitFor();
	assert.deepEqual([await ships("boat").count(), await ships("carrier").count()], [2, 0]);
	await phone.check("house-placing");
	await phone.tap("Ready");
	await phone.tap("Hint");
	await phone.sees("in a random fleet");
	const widthOf = async (locator) => (await locator.first().boundingBox()).width;
	const [heat, cell] = await Promise.all(
		[phone.page.locator(".heat"), phone.cell("A1")].map(widthOf),
	);
	assert.ok(Math.abs(heat - cell) < 2, `a cell's odds are ${heat} wide, and the cell ${cell}`);
	await phone.check("house-battle");
});
