// Short sounds, made of tones and filtered noise.

import { isRushing } from "./pace.js";
import { recall, remember } from "./storage.js";

/**
 * One voice: its wave, its pitch at the start and end in Hz, its length, its volume and its delay.
 * @typedef {[OscillatorType | "noise", number, number, number, number, number?]} Voice
 */

/** @param {number[]} pitches @param {number} gap @returns {Voice[]} */
const tune = (pitches, gap) => pitches.map((hz, at) => ["triangle", hz, hz, 0.4, 0.16, at * gap]);

/** @satisfies {Record<string, Voice[]>} */
const SOUNDS = {
	fire: [["sine", 1300, 500, 0.35, 0.04]],
	miss: [["noise", 2600, 500, 0.45, 0.2]],
	hit: [
		["noise", 900, 80, 0.5, 0.5],
		["sine", 130, 40, 0.4, 0.4],
	],
	sunk: [
		["noise", 1200, 50, 1.1, 0.6],
		["sine", 110, 30, 0.9, 0.5],
	],
	card: [["noise", 5000, 2000, 0.07, 0.2]],
	tick: [["triangle", 420, 260, 0.07, 0.15]],
	war: tune([196, 196, 262], 0.11),
	bell: [
		["sine", 1046, 1046, 0.9, 0.12],
		["sine", 2830, 2830, 0.4, 0.03],
	],
	chat: tune([880], 0),
	win: tune([392, 523, 659, 784], 0.12),
	lose: tune([330, 294, 220], 0.2),
};

/** @type {AudioContext | undefined} */
let audio;

export function isSoundOn() {
	return recall("sound") !== "off";
}

/** @param {boolean} isOn */
export function setSound(isOn) {
	remember("sound", isOn ? null : "off");
}

/** A browser allows sound only once the player has touched the page. */
export function allowSound() {
	if (!isSoundOn()) return;
	audio ??= new AudioContext();
	if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
	// The bell is for somebody who is not looking.
	if (audio?.state !== "running" || !isSoundOn() || (isRushing() && name !== "bell")) return;
	for (const voice of SOUNDS[name]) sound(audio, voice);
}

/** @param {AudioContext} audio @param {Voice} voice */
function sound(audio, [wave, from, to, seconds, volume, delay = 0]) {
	const start = audio.currentTime + delay;
	const source =
		wave === "noise" ? noise(audio, seconds) : new OscillatorNode(audio, { type: wave });
	const filter = new BiquadFilterNode(audio, { frequency: 8000 });
	const { frequency } = source instanceof OscillatorNode ? source : filter;
	frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
	const fader = new GainNode(audio);
	fader.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + seconds);
	source.connect(filter).connect(fader).connect(audio.destination);
	source.start(start);
	source.stop(start + seconds);
}

/** @param {AudioContext} audio @param {number} seconds */
function noise(audio, seconds) {
	const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * seconds), audio.sampleRate);
	const samples = buffer.getChannelData(0);
	samples.set(samples.map(() => Math.random() * 2 - 1));
	return new AudioBufferSourceNode(audio, { buffer });
}
