import assert from "node:assert/strict";
import { test } from "node:test";
import { openPhone, phoneInLobby } from "./phone.js";
import { startServer, terminalPlayer } from "./server.js";

const hashOf = (phone) => new URL(phone.page.url()).hash;

test("Lobby leads to the lobby after a rematch, and Back never to an old result", async (t) => {
	const server = await startServer(t);
	const ann = await terminalPlayer(t, server, "Ann");
	const phone = await phoneInLobby(t, server, "Bob");
	ann.send("open war");
	await phone.tap(/^Ann War/);
	ann.send("resign", "y");
	await phone.sees("You win");
	await phone.tap("Chat");
	await phone.page.goBack();
	await phone.tap("Rematch");
	await phone.tap("Menu");
	await phone.tap("End the match");
	await phone.tap("Call it off");
	await phone.tap("Lobby");
	await phone.sees("Welcome aboard, Bob");
	assert.equal(hashOf(phone), "");
	await phone.page.evaluate(() => history.back());
	await phone.page.waitForURL("about:blank");
});

test("Back asks before it closes a table", async (t) => {
	const server = await startServer(t);
	const phone = await phoneInLobby(t, server, "Bob");
	await phone.newMatch("War", "A friend");
	await phone.tap("Open a table");
	await phone.sees("Waiting for a friend");
	await phone.page.goBack();
	await phone.tap("Keep waiting");
	const ann = await terminalPlayer(t, server, "Ann");
	ann.send("list");
	assert.equal((await ann.event("list")).tables.length, 1);
	await phone.tap("Back");
	await phone.tap("Close it");
	await phone.sees("Nobody is waiting for a match.");
});

test("a link says what it is for, or why it is dead, before a name is asked for", async (t) => {
	const server = await startServer(t);
	const ann = await terminalPlayer(t, server, "Ann");
	ann.send("tournament war");
	const { id } = await ann.event("tournament");
	for (const [link, words] of [
		[`?join=${id}`, "Ann invites you to a tournament"],
		["?join=99", "That link no longer works"],
		["#/match/abc", "That link has been cut short"],
		["#/replay/7", "this link will replay match 7"],
	]) {
		await (await openPhone(t, server.url + link)).sees(words);
	}
});

test("a field is never a command, and a refusal never names one", async (t) => {
	const server = await startServer(t);
	await terminalPlayer(t, server, "Ann");
	const phone = await openPhone(t, server.url);
	await phone.page.getByLabel("Your name").fill("Ann");
	await phone.tap("Come aboard");
	await phone.sees("ask the host to give it back");
	assert.doesNotMatch(await phone.page.locator("main").innerText(), /`|type /i);
	await phone.page.waitForTimeout(400);
	await phone.arrive("quit");
	await phone.sees("Welcome aboard, quit");
	await phone.page.getByLabel("A private table’s code").fill("apple arrow badger cloud");
	await phone.tap("Join");
	await phone.sees("No table has that code");
});

test("a browser whose storage was cleared is offered its names", async (t) => {
	const phone = await phoneInLobby(t, await startServer(t), "Bob");
	await phone.page.evaluate(() => localStorage.clear());
	await phone.reloadTo("Play as Bob");
	await phone.check("known-name");
	await phone.tap("Play as Bob");
	await phone.sees("Welcome aboard, Bob");
});

test("each list of a full lobby is true, and nothing private or silent is offered", async (t) => {
	const server = await startServer(t, "--no-chat");
	const names = Array.from({ length: 14 }, (_, at) => `Bartholomew-Fitz ${at + 101}`);
	const players = await Promise.all(names.map((name) => terminalPlayer(t, server, name)));
	players.forEach((player, at) => {
		player.send(at < 11 ? "open war" : at < 13 ? "play war" : "open war private");
	});
	await Promise.all(players.map((player) => player.event("table", "start")));
	const phone = await phoneInLobby(t, server, "Bob");
	await phone
		.button(/ War Join$/)
		.nth(10)
		.waitFor();
	await phone
		.button(/Watch$/)
		.nth(1)
		.waitFor();
	await phone.check("full-lobby");
	assert.equal(await phone.button("Chat").count(), 0);
	await phone.tap(new RegExp(`^${names[13]} Waiting`));
	const offered = await phone.page.getByRole("dialog").getByRole("button").allInnerTexts();
	assert.doesNotMatch(offered.join(), /Sit|Watch|message/);
	await phone.tap(/Challenge to War/);
	await phone.sees("is not free now. A slow match can wait.");
});

test("a double tap is one action", async (t) => {
	const phone = await phoneInLobby(t, await startServer(t), "Bob");
	await phone.tap("Open a tournament");
	await phone.doubleTap("Open it");
	await phone.doubleTap("Easy");
	await phone.sees("1 entrant");
	await phone.page.waitForTimeout(300);
	assert.equal(await phone.page.locator(".nameplate, .toast.error").count(), 1);
});

test("the form offers only sizes that the fleet fits", async (t) => {
	const phone = await phoneInLobby(t, await startServer(t), "Bob");
	await phone.newMatch("Battleships", "A friend");
	await phone.tap("Board size: less");
	await phone.choose("House rules");
	await phone.choose("Ships may touch");
	for (let more = 0; more < 4; more += 1) await phone.tap("Ships of 5: more");
	assert.doesNotMatch(await phone.page.locator("main").innerText(), /seal/);
	await phone.tap("Open a table");
	await phone.sees("ships 5 5 5 5 5 4 3 3 2");
});

test("a waiting phone is kept awake, or else told to stay so", async (t) => {
	const server = await startServer(t);
	const wait = async (name, script) => {
		const phone = await openPhone(t, "about:blank");
		await phone.page.addInitScript(script);
		await phone.page.goto(server.url);
		await phone.arrive(name);
		await phone.newMatch("War", "A friend");
		await phone.tap("Open a table");
		return phone;
	};
	const secure = await wait("Ann", () => {
		navigator.wakeLock.request = async (kind) => {
			window.locked = kind;
		};
	});
	await secure.page.waitForFunction(() => window.locked === "screen");
	const plain = await wait("Bob", () => delete Navigator.prototype.wakeLock);
	await plain.sees("Keep this screen on");
});
