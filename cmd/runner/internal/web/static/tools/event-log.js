// The lines of the Events tab, which outlast a look at the past.

/** @import { Snapshot } from "../protocol.js" */
/** @import { Topic } from "./sentences.js" */

/** Each topic has a bound of its own, so that a noisy one cannot push out the others. */
const KEPT_PER_TOPIC = 1000;

/**
 * Names are those of the moment, since an entity may be long gone when its line is read.
 * @typedef {object} Line
 * @property {number} serial
 * @property {number} tick
 * @property {string} kind
 * @property {Topic} topic
 * @property {{ text: string, entity: number }[]} parts
 * @property {HTMLElement} [row]
 */

/** @typedef {Map<Topic, Line[]>} Lines */

export class EventLog {
  /** Goes up with every change. */
  version = 0;
  /** @type {Lines} */
  #live = new Map();
  /** @type {Lines | null} What has happened in the replay on show, if there is one. */
  #replay = null;
  /** The replay's lines up to this tick came from the live game. */
  #sharedUntil = -1;

  get inReplay() {
    return this.#replay !== null;
  }

  /** @param {Topic} topic */
  of(topic) {
    return (this.#replay ?? this.#live).get(topic) ?? [];
  }

  /** @param {Omit<Line, "serial">} line */
  add(line) {
    if (this.#replay && line.tick <= this.#sharedUntil) return;
    const lines = this.of(line.topic);
    lines.push({ ...line, serial: ++this.version });
    if (lines.length > KEPT_PER_TOPIC) lines.shift();
    (this.#replay ?? this.#live).set(line.topic, lines);
  }

  /**
   * Turns to the moment of a snapshot. A replay of the recorded files has the live game's past. One with changes may
   * have gone otherwise from the start, so it has only what led to the moment.
   * @param {Snapshot} snapshot
   * @param {Omit<Line, "serial">[]} leadUp
   */
  turnTo({ showing, tick }, leadUp) {
    this.version++;
    this.#replay = showing === "live" ? null : new Map();
    this.#sharedUntil = showing === "recorded" ? tick : -1;
    for (const [topic, lines] of this.#live) {
      const past = lines.filter((line) => line.tick <= this.#sharedUntil);
      this.#replay?.set(topic, past);
    }
    const numbered = leadUp.map((line) => ({ ...line, serial: ++this.version }));
    for (const topic of new Set(numbered.map((line) => line.topic))) this.#prepend(topic, numbered);
  }

  /**
   * Gives the replay the lines from before those that it has: ones that this page never saw, or has had to drop.
   * @param {Topic} topic
   * @param {Line[]} lines Of any topic.
   */
  #prepend(topic, lines) {
    const known = this.of(topic);
    const knownFrom = known[0]?.tick ?? Infinity;
    const missing = lines.filter((line) => line.topic === topic && line.tick < knownFrom);
    this.#replay?.set(topic, [...missing, ...known].slice(-KEPT_PER_TOPIC));
  }

  /** Makes the replay on show, if there is one, the live game. */
  playOn() {
    if (!this.#replay) return;
    this.version++;
    this.#live = this.#replay;
    this.#replay = null;
  }

  clear() {
    this.version++;
    this.#live.clear();
    this.#replay?.clear();
  }
}
