// Keeps a WebSocket to the server open.

/**
 * @import { Update } from "../types.js"
 * @typedef {{kind: "connecting" | "open" | "blocked"} | {kind: "lost" | "dismissed", why: string}} Link
 *   `blocked` means that the server answers a plain request, but the socket does not open.
 */

/** The server sends something every 8 s. */
const DEAD_AFTER_MS = 25_000;
/** How long a page that has woken waits for a sign of life. */
const WAKING_MS = 1200;
/** How long a line may go unanswered before the link is tested, and how long that test may take. */
const ANSWER_MS = 3000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3000;
const TRIES_BEFORE_BLOCKED = 3;

export class Socket {
	/** @type {WebSocket | undefined} */
	#socket;
	#timer = 0;
	#retryMs = FIRST_RETRY_MS;
	#silentTries = 0;
	#isDismissed = false;
	/** Whether the timer is waiting for an answer, and not only for a heartbeat. */
	#isAwaited = false;
	/** @type {AbortController | undefined} */
	#probing;
	#owner;

	/**
	 * @param {object} owner
	 * @param {() => Record<string, string | null>} owner.query
	 * @param {(link: Link) => void} owner.linkChanged
	 * @param {(update: Update) => void} owner.received
	 */
	constructor(owner) {
		this.#owner = owner;
		// A socket that died while the phone slept may never say so.
		document.addEventListener("visibilitychange", () => this.#wake());
		addEventListener("pageshow", ({ persisted }) => persisted && this.#wake());
		addEventListener("online", () => this.#wake());
	}

	open() {
		this.#close();
		this.#isDismissed = false;
		const url = new URL("ws", location.href);
		url.protocol = url.protocol.replace("http", "ws");
		for (const [key, value] of Object.entries(this.#owner.query())) {
			if (value) url.searchParams.set(key, value);
		}
		this.#silentTries += 1;
		this.#socket = new WebSocket(url);
		this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
		this.#socket.onclose = () => this.#retry();
		this.#watch();
	}

	/** @param {string} line @returns {boolean} Whether it was sent. */
	send(line) {
		if (this.#socket?.readyState !== WebSocket.OPEN) return false;
		this.#socket.send(line);
		if (!this.#isAwaited) this.#after(ANSWER_MS, () => this.#test(ANSWER_MS));
		this.#isAwaited = true;
		return true;
	}

	/** Sends what is not a line. @param {{field: string} | "ping"} signal */
	signal(signal) {
		if (this.#socket?.readyState !== WebSocket.OPEN) return;
		this.#socket.send(new TextEncoder().encode(JSON.stringify(signal)));
	}

	#wake() {
		if (document.hidden || this.#isDismissed) return;
		this.#retryMs = FIRST_RETRY_MS;
		if (this.#socket) this.#test(WAKING_MS);
		else this.#probe();
	}

	/** @param {number} patience */
	#test(patience) {
		this.#isAwaited = true;
		this.signal("ping");
		this.#after(patience, () => this.#retry());
	}

	/** @param {number} ms @param {() => unknown} act */
	#after(ms, act) {
		clearTimeout(this.#timer);
		this.#timer = setTimeout(act, ms);
	}

	/** @param {Update | {dismissed: string} | Record<never, never>} message */
	#receive(message) {
		this.#watch();
		this.#retryMs = FIRST_RETRY_MS;
		this.#silentTries = 0;
		if ("dismissed" in message) {
			this.#close();
			this.#isDismissed = true;
			this.#owner.linkChanged({ kind: "dismissed", why: message.dismissed });
		} else if ("changes" in message) {
			this.#owner.received(message);
		}
	}

	#watch() {
		this.#isAwaited = false;
		this.#after(DEAD_AFTER_MS, () => this.#retry());
	}

	#close() {
		clearTimeout(this.#timer);
		if (!this.#socket) return;
		this.#socket.onmessage = null;
		this.#socket.onclose = null;
		this.#socket.close();
		this.#socket = undefined;
	}

	/** @param {string} why The server’s reason, if it has given one. */
	#retry(why = "") {
		this.#close();
		const isBlocked = this.#silentTries >= TRIES_BEFORE_BLOCKED;
		this.#owner.linkChanged(isBlocked ? { kind: "blocked" } : { kind: "lost", why });
		this.#after(this.#retryMs, () => this.#probe());
		this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
	}

	/** Firefox holds back repeated WebSocket attempts for up to 60 s, but not plain requests. */
	async #probe() {
		// A tab in the background waits, so that it never takes the seat from the one in use.
		if (document.hidden) return;
		this.#probing?.abort();
		const probing = new AbortController();
		this.#probing = probing;
		this.#after(LONGEST_RETRY_MS, () => probing.abort());
		const { signal } = probing;
		const answer = await fetch(".", { cache: "no-store", signal }).catch(() => null);
		if (probing !== this.#probing) return;
		if (!answer?.ok) {
			this.#silentTries = 0;
			// A proxy's own error is a whole page.
			const isFull =
				answer?.status === 503 && answer.headers.get("content-type")?.startsWith("text/plain");
			this.#retry(isFull ? await answer.text().catch(() => "") : "");
		} else if (await isStale(answer)) {
			location.reload();
		} else {
			this.open();
		}
	}
}

/**
 * Whether the server has been upgraded. The address of each script holds the version.
 * @param {Response} page
 */
async function isStale(page) {
	const script = document.querySelector("script")?.getAttribute("src") ?? "";
	return !(await page.text().catch(() => script)).includes(script);
}
