// Tournaments on a phone, and on the projector.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openPhone, openProjector, phoneInLobby } from "./phone.js";
import { startServer, terminalPlayer } from "./server.js";

const NAMES = ["Bartholomew Junior", "<b>Cy</b>", "Dee", "Émile"];

/** Entrants who wait in their matches until `giveUp`. Then the later name always resigns. */
async function rivals(t, server, names) {
	const players = [];
	for (const name of names) {
		const player = await terminalPlayer(t, server, name);
		player.send("enter");
		await player.event("tournament");
		players.push(player);
	}
	const resignations = async (player, index) => {
		for (;;) {
			const { opponent } = await player.event("start");
			if (names.indexOf(opponent) < index) player.send("resign");
		}
	};
	// Each one's events end when the test does.
	return { giveUp: () => void Promise.allSettled(players.map(resignations)) };
}

test("a league runs from its form to its podium, through a killed server", async (t) => {
	const server = await startServer(t);
	const screen = await openProjector(t, server);
	await screen.sees("Scan the code");
	await screen.check("empty");

	const ann = await phoneInLobby(t, server, "Ann");
	await ann.tap("Open a tournament");
	await ann.choose("League");
	await ann.check("new-tournament");
	await ann.tap("Open it");
	await ann.tap("Enter");
	await ann.sees("You are in");
	const others = await rivals(t, server, NAMES);
	await ann.sees("5 entrants");
	await ann.check("entrants");
	await screen.sees("5 entrants so far");
	await screen.sees("<b>Cy</b>");
	await screen.check("open");

	await ann.tap("Begin");
	await screen.sees("Round 1 of 5");
	await screen.sees("ships afloat");
	await screen.check("league");

	await server.kill();
	await screen.sees("The server is away");
	await server.restart();
	await screen.sees("Round 1 of 5");

	others.giveUp();
	for (let win = 0; win < 4; win += 1) await ann.tap("Standings");
	await ann.sees("You are the champion");
	await ann.check("podium");
	await screen.sees("Ann is the champion");
	await screen.check("podium");

	await ann.tap("To the lobby");
	await ann.tap("History");
	await ann.tap(/Place 1 of 5/);
	await ann.reloadTo("You are the champion");
});

test("a link enters a knockout, whose matches can be watched while waiting", async (t) => {
	const server = await startServer(t);
	const organiser = await terminalPlayer(t, server, "Olive");
	organiser.send("tournament battleships format=knockout bestof=3");
	const { id } = await organiser.event("tournament");
	const ann = await openPhone(t, `${server.url}?join=${id}`);
	await ann.arrive("Ann");
	await ann.sees("Waiting for Olive to begin.");
	await ann.tap("Withdraw");
	await ann.confirm("Withdraw");
	await rivals(t, server, [...NAMES, ..."FGHIJ"]);
	organiser.send("begin");

	await ann.tap(/Follow/);
	await ann.sees("Quarter-finals");
	await ann.check("bracket");
	const screen = await openProjector(t, server);
	await screen.sees("ships afloat");
	await screen.check("bracket");
	await ann.tap(/Watch/);
	await ann.sees(/tournament round [12]/);
	await ann.tap("Back");

	organiser.send("cancel");
	await ann.sees("This tournament was cancelled.");
});

test("a bracket of three rounds fits a phone, and following it is not read aloud", async (t) => {
	const server = await startServer(t);
	const organiser = await terminalPlayer(t, server, "Olive");
	organiser.send("tournament war format=knockout");
	await organiser.event("tournament");
	await rivals(t, server, [...NAMES, "Fay"]);
	organiser.send("begin");
	const ann = await phoneInLobby(t, server, "Ann");
	await ann.tap(/Follow/);
	await ann.sees("Semi-finals");
	await ann.check("small-bracket");
	const spare = await ann.page
		.locator(".scrolls")
		.evaluate((it) => it.clientWidth - it.scrollWidth);
	assert.equal(spare, 0);
	assert.doesNotMatch(await ann.page.getByRole("log").innerText(), /Tournament 1 is in/);
});

test("the projector fits long names and a full table", async (t) => {
	const server = await startServer(t);
	const organiser = await terminalPlayer(t, server, "Olive");
	const screen = await openProjector(t, server);
	for (const [format, length] of Object.entries({ league: 6, swiss: 10 })) {
		organiser.send(`tournament josephus format=${format}`);
		await screen.sees("0 entrants");
		const names = Array.from({ length }, (_, index) => `Wilhelmina ${format} ${index}`);
		await rivals(t, server, names);
		organiser.send("begin");
		await screen.sees("Round 1 of");
		await screen.check(format + length);
		organiser.send("cancel");
	}
});

test("the projector fits a champion with a long name", async (t) => {
	const server = await startServer(t);
	const organiser = await terminalPlayer(t, server, "Olive");
	const screen = await openProjector(t, server);
	organiser.send("tournament josephus format=league");
	await screen.sees("0 entrants");
	const names = ["Wilhelmina Wimbledon", "Marmaduke Montgomery", "Bartholomew Mowbray"];
	const entrants = await rivals(t, server, names);
	organiser.send("begin");
	entrants.giveUp();
	await screen.sees("Wilhelmina Wimbledon is the champion");
	await screen.check("long-podium");
});

test("the projector shows nothing without the server's password", async (t) => {
	const server = await startServer(t, "--password", "anchor");
	const screen = await openProjector(t, server);
	const field = screen.page.getByLabel("The server’s password");
	await field.fill("Anchor");
	await field.press("Enter");
	await screen.sees("That is not the password");
	assert.equal(await screen.page.locator(".room").count(), 0);
	await field.fill("anchor");
	await field.press("Enter");
	await screen.sees("Scan the code");
});
