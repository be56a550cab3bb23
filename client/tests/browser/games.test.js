import assert from "node:assert/strict";
import { test } from "node:test";
import { phoneInLobby } from "./phone.js";
import { startServer } from "./server.js";

test("War is flipped, played and skipped, through a reload and a killed server", async (t) => {
	const server = await startServer(t);
	const phone = await phoneInLobby(t, server, "Bob");
	await phone.newMatch("War", "Computer");
	await phone.choose("Three-down");
	await phone.tap("Start");
	await phone.tap("Flip");
	await phone.sees(/takes? \d+ cards/);
	await phone.check("war");
	await phone.reloadTo("Round 1");
	await server.kill();
	await phone.sees("Reconnecting");
	await server.restart();
	await phone.tap("Auto");
	await phone.sees("Round 4");
	await phone.tap("Pause");
	await phone.tap("Skip");
	await phone.sees("Cards held, round by round");
	const held = await phone.page.locator(".players .figure").allTextContents();
	assert.equal(Number(held[0]) + Number(held[1]), 52);
	await phone.check("war-result");
	await phone.reloadTo("Cards held, round by round");
	await phone.tap("Rematch");
	await phone.sees("Flip a card.");
});

test("Josephus is played to the biggest circle, and its result waits for the count", async (t) => {
	const phone = await phoneInLobby(t, await startServer(t), "Bob");
	await phone.newMatch("Josephus", "Computer");
	await phone.tap("Rounds: less");
	await phone.tap("Start");
	await phone.tap(/^Seat 3\b/);
	await phone.check("josephus");
	await phone.tap("Take seat 3");
	await phone.sees("Counting…");
	await phone.sees("Round 2 of 3");
	await phone.reloadTo("Round 2 of 3");

	await phone.button(/^Seat 1\b/).press("ArrowRight");
	await phone.page.keyboard.press("Enter");
	await phone.tap("Take seat 2");
	await phone.tap("Skip the count");
	await phone.sees("Round 3 of 3");

	await phone.tap(/^Seat 40\b/);
	await phone.tap("Next seat");
	await phone.check("josephus-41");
	await phone.tap("Take seat 41");
	await phone.page.locator(".seat.fallen").first().waitFor();
	assert.equal(await phone.page.locator(".result").count(), 0);
	await phone.sees(/\d rounds? to \d/);
	assert.equal(await phone.page.locator(".seat.fallen").count(), 40);
	await phone.check("josephus-result");
});

test("a double tap does one thing, and Back gives no match up", async (t) => {
	const phone = await phoneInLobby(t, await startServer(t), "Bob");
	const doubleTap = async (name) => {
		await phone.button(name).tap({ trial: true });
		const { x, y, width, height } = await phone.button(name).boundingBox();
		await phone.page.mouse.dblclick(x + width / 2, y + height / 2, { delay: 60 });
	};
	await phone.newMatch("War", "Computer");
	await phone.tap("Start");
	await phone.tap("Flip");
	await phone.sees(/takes? \d+ cards/);

	await phone.page.goBack();
	await phone.sees("Your matches");
	await phone.tap(/Your turn/);
	await phone.tap("Menu");
	await phone.tap("End the match");
	await phone.sees("End the match?");
	await phone.check("resign");
	await doubleTap("Play on");
	await phone.tap("Menu");
	await phone.check("menu");
	await phone.tap("How to play");
	await phone.sees("Ace is high.");
	await phone.page.keyboard.press("Escape");
	await phone.sees("Round 1");

	await phone.tap("Menu");
	await phone.tap("End the match");
	await doubleTap("Resign");
	await phone.sees("You resigned.");
	await phone.reloadTo("You resigned.");
	await phone.page.goBack();
	await phone.sees("Open tables");
});
