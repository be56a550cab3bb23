import assert from "node:assert/strict";
import { test } from "node:test";
import { openPhone, openProjector, phoneInLobby } from "./phone.js";
import { startServer, terminalPlayer } from "./server.js";

/** `WARDROOM_PUPILS=26` makes it a whole class. */
const PUPILS = Number(process.env.WARDROOM_PUPILS ?? 4);

/** Enters, and then plays slowly until the test ends. */
async function attend(pupil, pace) {
	pupil.send("enter");
	let cells = [];
	for (;;) {
		const { event, action } = await pupil.event("start", "turn");
		if (event === "start") cells = [..."ABCDEF"].flatMap((x) => [..."123456"].map((y) => x + y));
		else if (action === "place") pupil.send("random", "ready");
		else
			setTimeout(
				pupil.send,
				pace * Math.random(),
				...cells.splice(Math.random() * cells.length, 1),
			).unref();
	}
}

test("a teacher runs an arena from the host's page, through a nuisance and a crash", async (t) => {
	const server = await startServer(t);
	const link = (await server.admin("page")).link.replace("localhost", "127.0.0.1");
	const teacher = await openPhone(t, link);
	await teacher.arrive("Teacher");
	await teacher.tap("Open one");
	for (let step = 0; step < 2; step += 1) await teacher.tap("Board size: less");
	await teacher.tap("Time you have: more");
	await teacher.sees("10 minutes");
	await teacher.check("tournament-form");
	await teacher.tap("Open it");
	const screen = await openProjector(t, server);
	await screen.sees("Battleships · Arena");

	const names = [...Array(PUPILS).keys()].map((number) => `Pupil ${number + 1}`);
	for (const name of [...names, "Bumface"]) {
		attend(await terminalPlayer(t, server, name), 300).catch(() => {});
	}
	await teacher.sees(`${PUPILS + 1} entrants`);
	await teacher.tap("Begin");
	await screen.sees(/\d:\d\d left/);

	await teacher.tap("Host’s page");
	await teacher
		.button(/^Bumface/)
		.first()
		.waitFor();
	await teacher.check("host");
	await teacher.tap(/^Bumface (Playing|Waiting)/);
	await teacher.check("member");
	await teacher.tap("Rename");
	await teacher.tap(/^Player \d+ (Playing|Waiting)/);
	await teacher.tap("Ban");
	await teacher.sees("is banned");
	await teacher.page.getByLabel("An announcement").fill("Five minutes to go");
	await teacher.tap("Announce");
	await screen.sees("Five minutes to go");
	await screen.page.locator(".top-match .miss").first().waitFor();
	await screen.check("arena");
	assert.equal(await screen.page.locator(".top-match .ship:not(.wreck)").count(), 0);

	await server.kill();
	await server.restart();
	const late = await phoneInLobby(t, server, "Late");
	await late.tap(/^Battleships · Arena/);
	await late.tap("Enter");
	await late.sees("Place your fleet");
	await late.check("arena-match");
	await teacher.tap(/^Battleships · Arena/);
	await teacher.tap("Pause");
	await Promise.all([screen, late].map((it) => it.sees("Paused")));
	await teacher.check("directing");
	await teacher.tap("Go on");
	await screen.page.locator("td.points", { hasText: /[1-9]/ }).first().waitFor();
	await teacher.tap("Finish now");
	await teacher.confirm("Finish");
	await screen.page.locator(".podium").waitFor();

	const csv = (phone) => phone.page.evaluate(async () => (await fetch("results.csv")).text());
	assert.match(await csv(teacher), /arena/);
	assert.match(await csv(late), /^Only this server's operator/);
	const pupil = await openPhone(t, link);
	await pupil.arrive("Sly");
	await pupil.sees("That link is used or out of date");
});
