import assert from "node:assert/strict";
import { test } from "node:test";
import { openPhone, phoneInLobby } from "./phone.js";
import { startServer, terminalPlayer } from "./server.js";

test("two on one device see only their own fleet, on the screen and in the log", async (t) => {
	const phone = await phoneInLobby(t, await startServer(t), "Ann");
	const ships = () => phone.page.locator(".stage .ship, .aside .ship").count();
	await phone.newMatch("Battleships", "Two here");
	await phone.page.getByLabel("The other player’s name").fill("Little Tom");
	await phone.check("share-form");
	await phone.tap("Start");
	await phone.tap("Shuffle");
	await phone.tap("Ready");
	await phone.tap("Pass to Little Tom");
	await phone.sees("Pass it to Little Tom");
	await phone.check("curtain");
	assert.equal(await ships(), 0);
	assert.equal(await phone.page.getByRole("log").textContent(), "");
	await phone.tap("I am Little Tom");
	await phone.tap("Shuffle");
	await phone.tap("Ready");
	await phone.button("Pass to Ann").waitFor();
	await phone.reloadTo("Pass it to Ann");
	await phone.tap("I am Ann");
	await phone.cell("A1").tap();
	await phone.button("Pass to Little Tom").waitFor();
	await phone.check("hand-over");
});

test("War needs no curtain, and Josephus hides a pick", async (t) => {
	const phone = await phoneInLobby(t, await startServer(t), "Ann");
	await phone.newMatch("War", "Two here");
	await phone.tap("Start");
	await phone.tap(/^Flip/);
	await phone.sees(/^(Ann|Guest) takes|War!/);
	await phone.check("shared-war");
	await phone.tap("Back");
	await phone.newMatch("Josephus", "Two here");
	await phone.tap("Start");
	await phone.page.locator(".seat").first().tap();
	await phone.tap(/^(Take|Sit)/);
	await phone.tap("Pass to Guest");
	await phone.tap("I am Guest");
	await phone.sees("Round 1");
	assert.equal(await phone.page.locator(".seat.near, .seat.far").count(), 0);
});

test("a slow match waits in the lobby, and the title says when it is due", async (t) => {
	const server = await startServer(t);
	const gran = await terminalPlayer(t, server, "Gran");
	const phone = await phoneInLobby(t, server, "Ann");
	gran.send("open war clock=3d");
	await phone.tap(/^Gran War/);
	await phone.tap(/^Flip/);
	await phone.tap("Back");
	await phone.button(/Their turn$/).waitFor();
	assert.equal(await phone.page.title(), "Wardroom");
	await phone.newMatch("Josephus", "Computer");
	await phone.tap("Start");
	await phone.tap("Back");
	gran.send("flip");
	await phone.button(/^Gran.*Your turn$/).waitFor();
	assert.match(await phone.page.title(), /Your turn/);
	await phone.check("own-matches");
	await phone.tap(/^Gran.*Your turn$/);
	await phone.reloadTo("against Gran");

	await phone.tap("Menu");
	await phone.tap("Change name");
	await phone.arrive("Tom");
	assert.equal(await phone.heading("Your matches").count(), 0);
	await phone.tap("Menu");
	await phone.tap("Change name");
	await phone.tap("Play as Ann");
	await phone.sees("against Gran");
});

test("a link that comes during a live match is offered after it", async (t) => {
	const server = await startServer(t);
	const [bob, cat] = await Promise.all(["Bob", "Cat"].map((it) => terminalPlayer(t, server, it)));
	const phone = await phoneInLobby(t, server, "Ann");
	bob.send("open war");
	await phone.tap(/^Bob War/);
	await bob.event("start");
	cat.send("open josephus");
	await phone.page.goto(`${server.url}?join=${(await cat.event("table")).id}`);
	await phone.sees("Your invitation is kept");
	bob.send("abort");
	await phone.sees("A friend’s table is waiting");
	await phone.check("kept-link");
	await phone.tap("Join");
	await phone.sees("against Cat");
});

test("a lost name comes back by the host's link", async (t) => {
	const server = await startServer(t);
	await (await phoneInLobby(t, server, "Gran")).page.goto("about:blank");
	const phone = await openPhone(t, server.url);
	await phone.page.getByLabel("Your name").fill("Gran");
	await phone.tap("Come aboard");
	await phone.sees("ask the host to give it back");
	await phone.page.getByLabel("Your name").fill("Nan");
	await phone.page.keyboard.press("Enter");
	await phone.sees("Welcome aboard, Nan");
	await phone.page.goto((await server.admin("link", "Gran")).link);
	await phone.tap("Sign in");
	await phone.sees(/Welcome aboard, Gran$/);
	assert.equal(phone.page.url(), server.url);
});
