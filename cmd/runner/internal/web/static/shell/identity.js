// Who a tab plays as. The browser keeps a numbered list of players, and each tab takes the first that no other tab has.
// So tomorrow's first tab is today's first player, and a second tab is a second player.

/** @import { Joined, Welcome } from "../protocol.js" */

import { preferences, tabMemory } from "./storage.js";

/**
 * `given` is the name that the server gave, which has a number if `name` was taken. `secret` is an account's only key, under
 * `--auth secret`. `resume` is the secret of any other server, which is kept apart so that it never replaces such a key.
 * @typedef {"name" | "given" | "secret" | "resume"} Field
 */

/** How long a tab has to say that it still has its player. One that crashed never took its mark off. */
const ANSWER_MS = 2000;

const otherTabs = new BroadcastChannel("lyrebird.players");

export class Identity {
  /** Its place in the browser's list, from 1. */
  #number = 0;
  /** @type {Partial<Record<Field, string>>} What this page has stored, which stands even if the browser keeps nothing. */
  #written = {};

  constructor() {
    otherTabs.addEventListener("message", ({ data }) => {
      if (data.asks === this.#number) otherTabs.postMessage({ has: this.#number });
    });
    window.addEventListener("pagehide", () => this.#markOpen(false));
    window.addEventListener("pageshow", () => this.#markOpen(true));
  }

  /** Takes the player that this tab had before a reload, unless another tab has it, as after this one was duplicated. */
  async claim() {
    const own = tabMemory.get("player", 0);
    if (own > 0 && !(await isOpen(own))) this.#take(own);
    else await this.claimAnother();
  }

  /** Takes the first player that is neither this tab's nor another's. */
  async claimAnother() {
    let number = 1;
    while (number === this.#number || (await isOpen(number))) number++;
    tabMemory.set("named", false);
    tabMemory.set("had player", false);
    this.#take(number);
  }

  /** Whether a tab that was opened earlier has the browser's first player. */
  get isExtra() {
    return this.#number > 1;
  }

  /** The name that was chosen for it, or else the last that any tab chose. It is empty at the first visit. */
  get name() {
    return this.#read("name") || preferences.get("name", "");
  }

  /**
   * @param {Welcome["auth"]} auth Under `name` the old secret is dropped, since it would win over the new name.
   * @param {string} name
   */
  rename(auth, name) {
    this.#write("name", name);
    this.#write("given", "");
    if (auth === "name") this.#write("resume", "");
    preferences.set("name", name);
  }

  /**
   * @param {Welcome["auth"]} auth
   * @returns {string} The secret to join with, if there is one. A server may go from `name` to `secret`, and keeps its secrets.
   */
  secretFor(auth) {
    return (auth === "secret" && this.#read("secret")) || this.#read("resume");
  }

  /** @param {string} chosen */
  nameToJoinAs(chosen) {
    return this.#read("given") || chosen;
  }

  /**
   * @param {Welcome["auth"]} auth
   * @param {string} chosen The name that it asked for.
   * @param {Joined} joined
   * @returns {boolean} Whether the browser has kept it.
   */
  remember(auth, chosen, { name, resume }) {
    this.#write("name", chosen);
    this.#write("given", name);
    return this.#write(auth === "secret" ? "secret" : "resume", resume);
  }

  /** @param {number} number */
  #take(number) {
    this.#number = number;
    this.#written = {};
    tabMemory.set("player", number);
    this.#markOpen(true);
  }

  /** @param {boolean} open */
  #markOpen(open) {
    if (this.#number > 0) preferences.set(keyOf(this.#number, "open"), open);
  }

  /** @param {Field} field */
  #read(field) {
    return this.#written[field] ?? preferences.get(keyOf(this.#number, field), "");
  }

  /** @type {(field: Field, value: string) => boolean} */
  #write(field, value) {
    this.#written[field] = value;
    return preferences.set(keyOf(this.#number, field), value);
  }
}

/** @type {(number: number, field: Field | "open") => string} */
const keyOf = (number, field) => `player.${number}.${field}`;

/**
 * Web Locks would tell at once, but a page that is served over plain HTTP to another machine does not have them.
 * @param {number} number
 * @returns {Promise<boolean>} Whether another tab has a player.
 */
async function isOpen(number) {
  if (!preferences.get(keyOf(number, "open"), false)) return false;
  const listening = new AbortController();
  const answered = await new Promise((resolve) => {
    otherTabs.addEventListener("message", ({ data }) => data.has === number && resolve(true), listening);
    otherTabs.postMessage({ asks: number });
    setTimeout(() => resolve(false), ANSWER_MS);
  });
  listening.abort();
  return answered;
}
