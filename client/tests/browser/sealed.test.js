import assert from "node:assert/strict";
import { test } from "node:test";
import { openPhone } from "./phone.js";
import { startServer, terminalPlayer } from "./server.js";

test("a phone can only resign a terminal's sealed match", async (t) => {
	const server = await startServer(t);
	const ann = await terminalPlayer(t, server, "Ann");
	ann.send("open battleships");
	const bob = await openPhone(t, `${server.url}?join=${(await ann.event("table")).id}`);
	await bob.arrive("Bob");

	ann.send("random");
	ann.send("ready");
	assert.equal((await ann.event("placed")).sealed, true);
	ann.send("link");
	const { code } = await ann.event("link");
	const phone = await openPhone(t, server.url);
	await phone.tap("Use my name from another device");
	await phone.page.getByRole("textbox").fill(code);
	await phone.page.keyboard.press("Enter");
	await phone.sees("sealed on another device");
	await phone.check("fleet-elsewhere");
	await phone.tap("Resign that match");
	await bob.sees("Ann resigned.");
});
