// A real server on loopback, with a temporary home.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const PROGRAM = process.env.WARDROOM ?? "target/debug/wardroom";

export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 20_000);

/** Runs the program, until the test `t` ends. */
function launcher(t) {
	const home = mkdtempSync(join(tmpdir(), "wardroom-"));
	const children = [];
	t.after(async () => {
		await Promise.all(children.map(kill));
		rmSync(home, { recursive: true, force: true });
	});
	return (...words) => {
		const env = { ...process.env, WARDROOM_HOME: home };
		const child = spawn(PROGRAM, words, { env, stdio: ["pipe", "pipe", "ignore"] });
		children.push(child);
		return { child, lines: createInterface(child.stdout)[Symbol.asyncIterator]() };
	};
}

async function kill(child) {
	if (child.kill("SIGKILL")) await once(child, "exit");
}

export async function startServer(t, ...flags) {
	const launch = launcher(t);
	let running;
	const listen = async (port) => {
		running = launch("serve", "--bind", `127.0.0.1:${port}`, ...flags);
		return Number((await running.lines.next()).value.match(/\d+$/)[0]);
	};
	const port = await listen(0);
	return {
		port,
		url: `http://127.0.0.1:${port}/`,
		kill: () => kill(running.child),
		restart: () => listen(port),
		restore: (file) => once(launch("restore", file).child, "exit"),
		/** Runs an operator's command, and returns its answer. */
		admin: async (...words) =>
			JSON.parse((await launch("--json", "admin", ...words).lines.next()).value),
	};
}

/** A link to the server that can be cut, or can fall silent as a sleeping phone's does. */
export async function flakyLink(t, server) {
	const open = new Set();
	const proxy = createServer((browser) => {
		const ends = [browser, connect(server.port, "127.0.0.1")];
		open.add(ends);
		browser.on("data", (bytes) => {
			ends.isSocket ||= bytes.includes("GET /ws");
		});
		for (const [from, to] of [ends, [...ends].reverse()]) {
			from.on("data", (bytes) => open.has(ends) && to.write(bytes));
			from.on("close", () => open.delete(ends) && to.destroy()).on("error", () => {});
		}
		t.after(() => browser.destroy());
	});
	await once(proxy.listen(0, "127.0.0.1"), "listening");
	t.after(() => proxy.close());
	return {
		url: `http://127.0.0.1:${proxy.address().port}/`,
		cut() {
			for (const [browser] of open) browser.destroy();
		},
		/** Only the page's socket, since a browser makes new connections after a sleep. */
		silence() {
			for (const ends of open) {
				if (ends.isSocket) open.delete(ends);
			}
		},
	};
}

/** A player in a terminal, with `--json`. */
export async function terminalPlayer(t, server, name) {
	const { child, lines } = launcher(t)(
		"join",
		`127.0.0.1:${server.port}`,
		"--json",
		"--name",
		name,
	);
	const patience = 3 * PATIENCE_MS;
	const player = {
		send: (...typed) => child.stdin.write(`${typed.join("\n")}\n`),
		leave: () => kill(child),
		async event(...kinds) {
			for (;;) {
				const late = setTimeout(() => kill(child), patience);
				const { value, done } = await lines.next().finally(() => clearTimeout(late));
				if (done) throw new Error(`${name} was sent no ${kinds}`);
				const event = JSON.parse(value);
				if (kinds.includes(event.event)) return event;
			}
		},
	};
	await player.event("welcome");
	return player;
}
