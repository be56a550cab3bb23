import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { get } from "node:http";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { openPhone, phoneInLobby } from "./phone.js";
import { startServer, terminalPlayer } from "./server.js";

const MARKUP = "<img src=x onerror=document.title=1><b>hi</b>";

test("a private table's link outlives a reload, and seats a friend", async (t) => {
	const server = await startServer(t);
	const ann = await openPhone(t, server.url);
	await ann.sees("All hands to the table");
	await ann.check("arrival");
	await ann.arrive("Ann");
	await ann.newMatch("Josephus", "A friend");
	await ann.choose("Private table");
	await ann.tap("Open a table");
	const link = await ann.page.getByLabel("The table’s link").inputValue();
	await ann.reloadTo("Waiting for a friend");
	await ann.check("waiting");
	assert.ok(await ann.page.locator(".qr").evaluate((image) => image.naturalWidth));
	await ann.tap("Copy");
	await ann.sees("Copied.");

	const bob = await openPhone(t, link);
	await bob.arrive("Bob");
	await ann.sees("against Bob");
	await bob.tap("Menu");
	await bob.tap("End the match");
	await bob.tap("Call it off");
	await ann.sees("Called off");
	await bob.tap("Rematch");
	await ann.sees("Bob wants a rematch");
	await ann.tap("Rematch");
	await bob.sees("Round 1 of 5");
});

test("people are challenged, watched and ranked from the lobby", async (t) => {
	const server = await startServer(t);
	const [cat, dan, eve] = await Promise.all(
		["Cat", "Dan", "Eve O’Hara"].map((name) => terminalPlayer(t, server, name)),
	);
	const phone = await phoneInLobby(t, server, "Bob");
	cat.send("open battleships 6");
	await phone.button(/^Cat Battleships/).waitFor();
	await phone.check("lobby");

	dan.send("join Cat");
	for (const player of [cat, dan]) player.send("random", "ready", "A1");
	await phone.tap(/Watch$/);
	await phone.page.locator(".last").nth(1).waitFor();
	await phone.reloadTo(/’s turn/);
	for (const name of ["Cat", "Dan"]) await phone.sees(`${name}’s fleet`);
	await phone.check("watching");
	dan.send("resign");
	await phone.sees("Cat wins");
	await phone.tap("Lobby");
	await phone.tap("Rankings");
	await phone.sees("Won 1, lost 0");
	await phone.check("rankings");
	await phone.choose("War");
	await phone.reloadTo("Best at War");
	await phone.page.goBack();

	eve.send("challenge Bob josephus");
	await phone.sees("Eve O’Hara challenges you");
	await phone.check("challenged");
	await phone.tap("Decline");
	await phone.tap(/^Eve O’Hara/);
	await phone.check("person");
	await phone.tap("Challenge to War");
	await phone.choose("Coin");
	await phone.tap("Send the challenge");
	assert.equal((await eve.event("challenge")).game, "war");
	eve.send("accept");
	await phone.sees("against Eve O’Hara · coin");
	await eve.leave();
	await phone.sees("Eve O’Hara is away");
	await phone.tap("Call it off");
	await phone.sees("Called off");
});

test("chat stays text, keeps a draft, and says who will hear", async (t) => {
	const server = await startServer(t);
	const ann = await terminalPlayer(t, server, "<i>Ann</i>");
	const phone = await phoneInLobby(t, server, "Bob");
	ann.send(`say ${MARKUP}`);
	await ann.event("chat");
	await phone.tap("Chat, 1 unread");
	await phone.sees("everybody in the lobby");
	await phone.page.getByLabel("Message", { exact: true }).fill("Good evening");
	ann.send("tell Bob psst");
	await phone.sees("psst");
	await phone.sees(MARKUP);
	assert.equal(await phone.page.locator("#app img, #app i").count(), 0);
	assert.equal(await phone.page.evaluate(() => document.cookie), "");

	await phone.tap("Answer <i>Ann</i>");
	await phone.tap("Send");
	const { text, to } = await ann.event("chat");
	assert.deepEqual({ text, to }, { text: "Good evening", to: "you" });
	await phone.check("chat");
	await phone.page.goBack();

	await phone.tap("Menu");
	await phone.tap("Commands and log");
	await phone.page.getByLabel("A line, like help").fill("help");
	await phone.tap("Enter");
	await phone.sees("play the computer");
	await phone.check("commands");
});

test("a muted person's chat stays hidden after a reload", async (t) => {
	const server = await startServer(t);
	const ann = await terminalPlayer(t, server, "Ann");
	const phone = await phoneInLobby(t, server, "Bob");
	ann.send("open war");
	await phone.tap(/^Ann War/);
	await phone.tap("Menu");
	await phone.choose("Mute Ann");
	await phone.page.goBack();
	ann.send("say nuisance");
	await ann.event("chat");
	await phone.tap(/^Chat/);
	await phone.page.getByLabel("Message", { exact: true }).fill("Good luck");
	await phone.tap("Send");
	await ann.event("chat");
	await phone.reloadTo("Good luck");
	assert.equal(await phone.page.locator(".bubble").count(), 1);
});

test("a page that cannot get back into a full server says why", async (t) => {
	const server = await startServer(t);
	const phone = await phoneInLobby(t, server, "Bob");
	await server.kill();
	await phone.sees("Nothing is lost");
	await phone.page.route(server.url, (route) =>
		route.fulfill({ status: 503, contentType: "text/plain", body: "The server is full." }),
	);
	await phone.sees("The server is full.");
});

test("the page tells of a restore, of a challenge behind a sheet, and of a ban", async (t) => {
	const server = await startServer(t);
	const phone = await phoneInLobby(t, server, "Bob");
	const ann = await terminalPlayer(t, server, "Ann");
	await phone.tap("Menu");
	ann.send("challenge Bob war");
	await phone.sees("Close this to answer");
	await phone.page.goBack();
	await phone.tap("Accept");
	await ann.event("start");
	const folder = mkdtempSync(join(tmpdir(), "wardroom-"));
	t.after(() => rmSync(folder, { recursive: true }));
	const { file } = await server.admin("backup", join(folder, "backup"));
	await phone.tap("Flip");
	await phone.sees("Waiting for Ann");
	await server.kill();
	await server.restore(file);
	await server.restart();
	await phone.sees("went back to an earlier move");

	await server.admin("ban", "Bob");
	await phone.sees("The host has banned you");
	await phone.page.locator(".result", { hasText: "You lose" }).waitFor();
	await phone.check("banned");
});

test("a name is carried to another device", async (t) => {
	const server = await startServer(t);
	const first = await phoneInLobby(t, server, "Bob");
	await first.tap("Menu");
	await first.tap("Play on another device");
	await first.sees("for 10 minutes");
	await first.check("link");
	const code = await first.page.locator(".invitation code").textContent();

	const second = await openPhone(t, server.url);
	await second.page.getByLabel("Your name").fill("Bob");
	await second.tap("Come aboard");
	await second.sees("belongs to somebody else");
	await second.tap("Use my name from another device");
	await second.page.getByLabel("Five-word code").fill(code);
	await second.tap("Sign in");
	await second.sees("Welcome aboard, Bob");
	await first.sees("Not connected");
	await first.check("dismissed");
});

// Browsers connect while an address is still being typed, and then use that connection.
test("the page loads over a connection that was first greeted as a person", async (t) => {
	const server = await startServer(t);
	let isFirst = true;
	const slow = createServer(async (browser) => {
		const upstream = connect(server.port, "127.0.0.1");
		for (const end of [browser, upstream]) end.on("error", () => {});
		if (isFirst) await once(upstream, "readable");
		isFirst = false;
		browser.pipe(upstream).pipe(browser);
	});
	await once(slow.listen(0, "127.0.0.1"), "listening");
	t.after(() => slow.close());
	const url = `http://127.0.0.1:${slow.address().port}/`;
	const [answer] = await once(get(url, { agent: false }), "response");
	assert.equal(answer.resume().statusCode, 200, "Node's strict parser takes the greeting too");
	isFirst = true;
	const phone = await openPhone(t, url);
	await phone.arrive("Bob");
	await phone.sees("Welcome aboard, Bob");
});
