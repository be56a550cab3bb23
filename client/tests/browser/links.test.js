// Sleeping, waking and a link that drops are the normal life of a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { phoneInLobby } from "./phone.js";
import { flakyLink, startServer, terminalPlayer } from "./server.js";

async function pair(t, name = "Ann") {
	const server = await startServer(t);
	const link = await flakyLink(t, server);
	const ann = await terminalPlayer(t, server, name);
	return { server, link, ann, phone: await phoneInLobby(t, link, "Bob") };
}

test("a page that wakes does not trust a silent socket", async (t) => {
	const { link, ann, phone } = await pair(t);
	// Otherwise only the 25 s of silence would end it, which is longer than a test waits.
	for (const event of ["visibilitychange", "online"]) {
		link.silence();
		ann.send(`open war rounds=${event.length}`);
		await phone.page.evaluate(
			(name) => document.dispatchEvent(new Event(name, { bubbles: true })),
			event,
		);
		await phone.sees(`${event.length} rounds`);
	}
});

test("a chat line that the link swallowed comes back to the field", async (t) => {
	const { link, ann, phone } = await pair(t);
	await phone.tap("Chat");
	link.silence();
	await phone.say("Anybody there?");
	await phone.page.waitForFunction(() => document.querySelector(".line input").value);
	await phone.tap("Send");
	assert.equal((await ann.event("chat")).text, "Anybody there?");
});

test("a reply goes to whoever wrote, and a new table has none of the last one's chat", async (t) => {
	const { server, ann, phone } = await pair(t);
	ann.send("tell Bob psst");
	await phone.tap("Chat, 1 unread");
	await phone.say("Only for you");
	assert.equal((await ann.event("chat")).to, "you");
	await phone.page.goBack();

	ann.send("open war");
	await phone.tap(/^Ann War/);
	await ann.event("start");
	ann.send("say At the first table", "abort");
	await phone.tap("Lobby");
	const cat = await terminalPlayer(t, server, "Cat");
	cat.send("open war");
	await phone.tap(/^Cat War/);
	await phone.sees("against Cat");
	await phone.tap(/^Chat/);
	await phone.sees("psst");
	assert.doesNotMatch(await phone.page.locator(".feed").innerText(), /first table/);
});

test("a right-to-left name keeps its place in a line", async (t) => {
	const { ann, phone } = await pair(t, "علي");
	ann.send("say 3 more games?");
	const order = await phone.page.locator(".toast").evaluate(({ firstChild: text }) =>
		["ع", ":", "3"].map((letter) => {
			const range = new Range();
			range.setStart(text, text.data.indexOf(letter));
			range.setEnd(text, text.data.indexOf(letter) + 1);
			return range.getBoundingClientRect().x;
		}),
	);
	assert.deepEqual(
		order,
		[...order].sort((a, b) => a - b),
	);
});

test("War on Auto goes on after a reconnection", async (t) => {
	const { link, phone } = await pair(t);
	await phone.newMatch("War", "Computer");
	await phone.tap("Start");
	await phone.tap("Auto");
	await phone.sees("Round 1");
	link.cut();
	await phone.sees("Round 4");
});

test("an absence stays in view with the time to a claim, and a rematch shows in Review", async (t) => {
	const { server, ann, phone } = await pair(t);
	ann.send("open battleships 6 sealed=off", "random", "ready");
	await phone.tap(/^Ann Battleships/);
	await phone.tap("Shuffle");
	await phone.tap("Ready");
	ann.send("A1");
	await phone.sees("Your turn");
	await phone.cell("A1").tap();
	await phone.page.locator(".stage .last").waitFor();
	ann.send("resign");
	await phone.tap("Review");
	await phone.sees("Luck");
	ann.send("y");
	await phone.sees("Ann wants a rematch");
	await phone.check("review-offer");
	await phone.tap("Rematch");
	await phone.tap("Shuffle");
	await phone.tap("Ready");
	await phone.sees("still placing");
	await ann.leave();
	await phone.sees(/Ann is away/);
	const cat = await phoneInLobby(t, server, "Cat");
	await cat.tap(/Watch$/);
	await cat.sees("Ann is away");
});

test("the largest content fits, and a hint does not move the board", async (t) => {
	const { ann, phone } = await pair(t, "WWWWWWWWWWWWWWWWWWWW");
	ann.send("open battleships 16 fleet=5,5,5,4,4,4,3,3,3,2,2,2,1,1,1 clock=1d hints");
	await phone.tap(/move Join$/);
	await phone.sees("Place your fleet");
	await phone.check("largest-placing");
	await phone.tap("Shuffle");
	await phone.tap("Ready");
	await phone.sees("still placing");
	await phone.check("largest-waiting");
	// Out of turn, a shot would hold up her resignation.
	const { players } = await ann.event("start");
	ann.send("random", "ready", ...(players[0] === "Bob" ? [] : ["A1"]));
	await phone.sees("Your turn");
	await phone.sees("24 h");
	await phone.check("largest");
	await phone.page.setViewportSize({ width: 320, height: 568 });
	await phone.cell("H8").tap();
	const before = await phone.cell("P16").boundingBox();
	await phone.tap("Hint");
	await phone.page.locator(".heat").first().waitFor();
	assert.deepEqual(await phone.cell("P16").boundingBox(), before);
	ann.send("resign");
	await phone.sees("You win");
	await phone.check("largest-result");
});

test("skipping a count shows the round's result, and a replay opens with its circle", async (t) => {
	const phone = await phoneInLobby(t, await startServer(t), "Bob");
	await phone.newMatch("Josephus", "Computer");
	await phone.tap("Start");
	await phone.tap(/^Seat 2/);
	await phone.tap("Take seat 2");
	await phone.tap("Skip the count");
	await phone.heading(/stays? longer|a tie/).waitFor();
	await phone.tap("Menu");
	await phone.tap("End the match");
	await phone.tap("Resign");
	await phone.tap("Lobby");
	await phone.tap("History");
	await phone.tap(/Replay/);
	await phone.sees("Move 0 of");
	await phone.sees("Round 1 of 5");
	await phone.tap("Step forward");
	await phone.sees("Last round");
});
