/** @import { Page } from "./session.js" */

import { Aim } from "./aim.js";
import { Cursor } from "./cursor.js";

const TURNING_KEYS = new Set(["Left", "Right", "Up", "Down"]);

/** The keys that the player holds, by the protocol's names. Every press that is sent is followed by its release. */
export class Controls {
  aim;
  cursor;

  #page;
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {Set<string>} */
  #turning = new Set();

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    this.aim = new Aim(page.connection, page.replica);
    this.cursor = new Cursor(page, this);
    page.session.watch(() => this.active || this.releaseAll());
    window.addEventListener("blur", () => this.releaseAll());
    document.addEventListener("visibilitychange", () => this.releaseAll());
  }

  /** Whether input goes to the game. */
  get active() {
    const { replica, session, stage } = this.#page;
    if (session.modalOpen) return false;
    return session.screen === "game" && session.seated && !stage.freeCamera && !replica.status.replay;
  }

  /** @param {string} key */
  isBound(key) {
    return this.#page.replica.you.bindings?.some((bound) => bound.key?.toLowerCase() === key.toLowerCase()) ?? false;
  }

  /** @param {string} key */
  isHeld(key) {
    return this.#held.has(key) || this.#turning.has(key);
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether the game has a use for it.
   */
  press(key) {
    if (!this.active) return false;
    if (this.isHeld(key)) return true;
    if (this.isBound(key)) {
      this.#held.add(key);
      this.cursor.flush();
      this.#page.connection.send({ type: "key", key, down: true });
    } else if (TURNING_KEYS.has(key)) {
      this.#turning.add(key);
      this.#steer();
    }
    return this.isHeld(key);
  }

  /** @param {string} key */
  release(key) {
    if (this.#turning.delete(key)) this.#steer();
    if (this.#held.delete(key) && this.#page.session.seated) {
      this.cursor.flush();
      this.#page.connection.send({ type: "key", key, down: false });
    }
  }

  /** @param {string} key */
  tap(key) {
    this.press(key);
    this.release(key);
  }

  releaseAll() {
    for (const key of [...this.#held, ...this.#turning]) this.release(key);
  }

  #steer() {
    const held = (/** @type {string} */ key) => Number(this.#turning.has(key));
    this.aim.steer(held("Right") - held("Left"), held("Up") - held("Down"));
  }
}
