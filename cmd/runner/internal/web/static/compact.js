// Reads compact ticks, by the rules of docs/compact.md.

/** @import { Entity, Message, Tick } from "./protocol.js" */

/** @typedef {Partial<Entity> & { id: number }} Change */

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
    if (message.type === "snapshot") {
      this.#poses.clear();
      this.#notePoses(message.entities);
    }
    if (message.type !== "tick") return message;

    const { forget, phrases, code, poses, ...tick } = message;
    if (forget) this.#phrases = [];
    for (const phrase of phrases ?? []) this.#phrases.push(phrase);
    if (code) Object.assign(tick, this.#readCode(code, tick.tick));
    const moves = this.#readPoses(poses ?? "");
    this.#notePoses(tick.entities ?? []);
    tick.entities = mergeByID([...moves, ...(tick.entities ?? [])]);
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
   * @param {string} poses
   * @returns {Change[]}
   */
  #readPoses(poses) {
    const numbers = new Numbers(poses);
    const changes = [];
    let id = 0;
    while (numbers.hasMore) {
      id += numbers.next();
      const mask = numbers.next();
      const last = this.#poses.get(id) ?? [];
      const pose = last.map((part, bit) => Math.floor(part + 0.5) + (mask & (1 << bit) ? numbers.nextSigned() : 0));
      this.#poses.set(id, pose);
      const [x, y, yaw, z, pitch] = pose;
      changes.push({ id, position: { x, y, z }, yaw, pitch });
    }
    return changes;
  }

  /** @param {Change[]} changes */
  #notePoses(changes) {
    for (const { id, position, yaw = 0, pitch } of changes) {
      if (position && pitch !== undefined) this.#poses.set(id, [position.x, position.y, yaw, position.z, pitch]);
    }
  }
}

/** @param {Change[]} changes Of two for one entity, the later wins. */
function mergeByID(changes) {
  /** @type {Map<number, Change>} */
  const merged = new Map();
  for (const change of changes) merged.set(change.id, { ...merged.get(change.id), ...change });
  return [...merged.values()];
}
