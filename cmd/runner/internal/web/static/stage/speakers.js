// The page's sound output. It knows files, loudness and direction, and nothing of the game.
import { assetsByURL } from "../assets.js";

/** @typedef {{ gain: number, pan: number }} Level The pan runs from -1 on the left to 1 on the right. */

/** Sounds up to this size are fetched ahead, so that the first hit is heard. Larger ones take much memory once decoded. */
const SMALL_BYTES = 512 * 1024;
/** Seconds after which a sound that plays once has missed its moment. */
const LATEST_START = 0.5;
/** Seconds in which a change of level is mostly made. A sudden one would click. */
const EASING = 0.02;

/** One playing of a sound. */
export class Voice {
  /** Whether it has played to its end, was stopped, or could not start. */
  ended = false;
  #source;
  #gain;
  #panner;
  #started = false;

  /**
   * @param {AudioNode} output
   * @param {Promise<AudioBuffer | null>} decoding
   * @param {Level} level
   * @param {boolean} loop
   */
  constructor(output, decoding, level, loop) {
    const { context } = output;
    this.level = level;
    this.#source = new AudioBufferSourceNode(context, { loop });
    this.#gain = new GainNode(context, { gain: level.gain });
    this.#panner = new StereoPannerNode(context, { pan: level.pan });
    this.#source.connect(this.#gain).connect(this.#panner).connect(output);
    this.#source.onended = () => this.#end();

    const deadline = loop ? Infinity : performance.now() + LATEST_START * 1000;
    decoding.then((buffer) => {
      if (this.ended || !buffer || performance.now() > deadline) return this.#end();
      this.#source.buffer = buffer;
      this.#source.start();
      this.#started = true;
    });
  }

  /** @param {Level} level */
  move(level) {
    if (level.gain === this.level.gain && level.pan === this.level.pan) return;
    this.level = level;
    const now = this.#source.context.currentTime;
    this.#gain.gain.setTargetAtTime(level.gain, now, EASING);
    this.#panner.pan.setTargetAtTime(level.pan, now, EASING);
  }

  stop() {
    if (this.ended) return;
    this.ended = true;
    if (!this.#started) return;
    this.move({ ...this.level, gain: 0 });
    this.#source.stop(this.#source.context.currentTime + 4 * EASING);
  }

  #end() {
    this.ended = true;
    this.#panner.disconnect();
  }
}

export class Speakers {
  /** @type {GainNode | null} Null until the visitor has touched the page, before which browsers refuse to play. */
  #master = null;
  #volume = 1;
  /** @type {Map<string, Promise<AudioBuffer | null>>} By address. Null stands for a file that could not be played. */
  #decoded = new Map();

  constructor() {
    for (const gesture of ["keydown", "pointerdown", "pointerup"]) {
      window.addEventListener(gesture, () => this.#wake(), { capture: true });
    }
  }

  /** Whether anything that it plays can be heard. */
  get audible() {
    return this.#master !== null && this.#volume > 0;
  }

  /** @param {number} volume From 0 to 1. */
  setVolume(volume) {
    this.#volume = volume;
    if (this.#master) this.#master.gain.value = volume;
  }

  /** @type {(url: string, level: Level, loop: boolean) => Voice} It must be `audible`. */
  play(url, level, loop) {
    const master = /** @type {GainNode} */ (this.#master);
    return new Voice(master, this.#decode(url, master.context), level, loop);
  }

  /** Forgets the sounds that the game no longer has, and fetches its small ones. */
  refresh() {
    if (!this.#master) return;
    const assets = assetsByURL();
    for (const url of this.#decoded.keys()) if (!assets.has(url)) this.#decoded.delete(url);
    for (const [url, { type, bytes }] of assets) {
      if (type.startsWith("audio/") && bytes <= SMALL_BYTES) this.#decode(url, this.#master.context);
    }
  }

  #wake() {
    // Escape and some other keys do not count as a gesture.
    if (this.#master || !navigator.userActivation.isActive) return;
    const context = new AudioContext();
    this.#master = new GainNode(context, { gain: this.#volume });
    // Many sounds at once would clip without it.
    const limiter = new DynamicsCompressorNode(context, { threshold: -6, knee: 6 });
    this.#master.connect(limiter).connect(context.destination);
    this.refresh();
  }

  /** @type {(url: string, context: BaseAudioContext) => Promise<AudioBuffer | null>} */
  #decode(url, context) {
    const decoding = this.#decoded.get(url) ?? decode(url, context);
    this.#decoded.set(url, decoding);
    return decoding;
  }
}

/** @type {(url: string, context: BaseAudioContext) => Promise<AudioBuffer | null>} */
async function decode(url, context) {
  try {
    const response = await fetch(url);
    return await context.decodeAudioData(await response.arrayBuffer());
  } catch (error) {
    console.warn(`The sound at ${url} cannot be played: ${error}`);
    return null;
  }
}
