// Whether the game is on its way to another moment, for every part of the page that tells the time or the state.

/** @import { Connection } from "./connection.js" */
/** @import { History } from "./protocol.js" */

/** Most seeks arrive sooner than this, and telling of those would make the page flicker. */
const SLOW_MS = 200;

export class Seeking {
  /** Whether a seek has been under way for long enough to tell of. */
  slow = false;

  #connection;
  /** @type {History | undefined} Only a designer gets one. */
  #history;
  /** How many of this tab's seeks have no answer yet. A busy server may take a while even to begin one. */
  #unanswered = 0;
  #timer = 0;
  /** @type {(() => void)[]} */
  #watchers = [];

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    connection.on("history", (history) => {
      this.#history = history;
      this.#update();
    });
    connection.on("close", () => {
      this.#history = undefined;
      this.#update();
    });
  }

  /** Whether a seek, of this tab or another, has yet to arrive. */
  get underWay() {
    return this.#unanswered > 0 || Boolean(this.#history?.seeking);
  }

  /** Whether the live game is known to be on show. It still is during the first seek, when the status already says `replay`. */
  get showsLive() {
    return this.#history?.showing === "live";
  }

  /** @param {() => void} watcher Called after every change. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * Asks for a seek, and answers as `Connection.request` does.
   * @param {{ tick: number, changed: boolean, play?: boolean }} seek
   */
  async request(seek) {
    this.#unanswered++;
    this.#update();
    try {
      return await this.#connection.request({ type: "seek", ...seek });
    } finally {
      this.#unanswered--;
      this.#update();
    }
  }

  #update() {
    if (this.underWay) {
      this.#timer ||= window.setTimeout(() => {
        this.slow = true;
        this.#update();
      }, SLOW_MS);
    } else {
      clearTimeout(this.#timer);
      this.#timer = 0;
      this.slow = false;
    }
    for (const watcher of this.#watchers) watcher();
  }
}
