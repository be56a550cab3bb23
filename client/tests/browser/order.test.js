import assert from "node:assert/strict";
import { test } from "node:test";
import { openPhone, phoneInLobby } from "./phone.js";
import { startServer, terminalPlayer } from "./server.js";

test("the password is asked once, and the host's words stay text", async (t) => {
	const motd = "<b>Be kind</b> to one another";
	const server = await startServer(t, "--password", "open sesame", "--motd", motd);
	const ann = await openPhone(t, server.url);
	await ann.page.getByRole("textbox").fill("Ann");
	await ann.page.keyboard.press("Enter");
	const give = async (text) => {
		await ann.page.getByLabel("Password").fill(text);
		await ann.tap("Let me in");
	};
	await give("sesame");
	await ann.sees("not the password");
	await ann.check("password");
	await give("open sesame");
	await ann.sees(motd);
	await ann.check("motd");
	await ann.tap("OK");
	await ann.reloadTo("Battleships");
	assert.equal(await ann.page.locator(".announcement").count(), 0);
});

test("a player hears an announcement, is renamed, and is told of a kick and a ban", async (t) => {
	const server = await startServer(t);
	const cat = await terminalPlayer(t, server, "Cat");
	const phone = await phoneInLobby(t, server, "Bob");
	cat.send("open josephus");
	await phone.tap(/^Cat Josephus/);
	await phone.sees("against Cat");
	await server.admin("announce", "Five minutes left, then tidy up");
	await phone.sees("Five minutes left");
	await server.admin("rename", "Cat", "to", "Kate");
	await phone.sees("against Kate");
	await phone.check("announcement");

	await server.admin("kick", "Bob");
	await phone.sees("removed you");
	await phone.check("kicked");
	assert.equal((await cat.event("over")).reason, "removed");
	assert.equal((await server.admin("who")).people.length, 1);
	await server.admin("ban", "Bob");
	await phone.reloadTo("banned");
	await phone.check("banned");
});

test("the host gives a name back to a browser that has lost its cookie", async (t) => {
	const server = await startServer(t);
	await phoneInLobby(t, server, "Bob");
	const phone = await openPhone(t, server.url);
	await phone.tap("Use my name from another device");
	await phone.page.getByRole("textbox").fill((await server.admin("link", "Bob")).code);
	await phone.page.keyboard.press("Enter");
	await phone.button("Menu").waitFor();
	await phone.sees("Bob");
});
