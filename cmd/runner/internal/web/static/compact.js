// Reads compact ticks, by the rules of docs/compact.md.

/** @import { Message, Tick } from "./protocol.js" */

const FIRST_LAST_DIGIT = 35;
const FIRST_LEADING_DIGIT = 93;
const LEADING_DIGITS = 32;

/** A row of numbers in a text. */
class Numbers {
  #text;
  #at = 0;

  /** @param {string} text */
  constructor(text) {
    this.#text = text;
  }

  get hasMore() {
    return this.#at < this.#text.length;
  }

  next() {
    let value = 0;
    let scale = 1;
    let code = this.#text.charCodeAt(this.#at++);
    while (code >= FIRST_LEADING_DIGIT) {
      value += (code - FIRST_LEADING_DIGIT) * scale;
      scale *= LEADING_DIGITS;
      code = this.#text.charCodeAt(this.#at++);
    }
    return value + (code - FIRST_LAST_DIGIT) * scale;
  }

  nextSigned() {
    const value = this.next();
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }
}

/** What one connection has to remember. */
export class Unpacker {
  /** @type {string[]} */
  #phrases = [];
  /** @type {Map<number, number[]>} By id: x, y, yaw, z and pitch. */
  #poses = new Map();

  /**
   * Takes every message. It returns an ordinary tick for a compact one, and any other as it is.
   * @param {Message} message
   * @returns {Message}
   */
  unpack(message) {
    if (message.type === "snapshot") this.#poses.clear();
    if (message.type !== "tick") return message;

    const { forget, phrases, code, poses, ...tick } = message;
    if (forget) this.#phrases = [];
    for (const phrase of phrases ?? []) this.#phrases.push(phrase);
    if (code) Object.assign(tick, this.#readCode(code, tick.tick));
    if (poses) this.#readPoses(poses, tick);
    for (const id of tick.removed ?? []) this.#poses.delete(id);
    return tick;
  }

  /**
   * @param {string} code
   * @param {number} tick
   * @returns {Partial<Tick>}
   */
  #readCode(code, tick) {
    const numbers = new Numbers(code);
    /** @param {string} hole */
    const fill = (hole) => String(hole === "^" ? tick - numbers.nextSigned() : numbers.nextSigned());
    let text = "";
    while (numbers.hasMore) text += this.#phrases[numbers.next()].replace(/[~^]/g, fill);
    return JSON.parse(text);
  }

  /**
   * Adds each pose to the change of its entity, or else as a change of its own.
   * @param {string} poses
   * @param {Tick} tick
   */
  #readPoses(poses, tick) {
    const numbers = new Numbers(poses);
    const changes = new Map((tick.entities ?? []).map((change) => [change.id, change]));
    let id = 0;
    while (numbers.hasMore) {
      id += numbers.next();
      const mask = numbers.next();
      const last = this.#poses.get(id) ?? [0, 0, 0, 0, 0];
      const pose = last.map((part, bit) => (mask & (1 << bit) ? part + numbers.nextSigned() : part));
      this.#poses.set(id, pose);
      const [x, y, yaw, z, pitch] = pose;
      changes.set(id, { ...changes.get(id), id, position: { x, y, z }, yaw, pitch });
    }
    tick.entities = [...changes.values()];
  }
}
