/** Long enough for the game to answer a text with a new tree, even over a slow connection. */
const ANSWER_MS = 1000;

/** The inputs of one screen that hold text which the game has not been sent. */
export class Drafts {
  /** @type {Map<HTMLElement, () => void>} */
  #unsent = new Map();
  #sentAt = -Infinity;

  /** Whether a text has only just gone, so that the tree may not show yet what it has enabled. */
  get justSent() {
    return performance.now() - this.#sentAt < ANSWER_MS;
  }

  /**
   * @param {HTMLElement} field
   * @param {() => void} send
   */
  keep(field, send) {
    this.#unsent.set(field, send);
  }

  /** @param {HTMLElement} field Its text is being sent, or is no longer the player's own. */
  settle(field) {
    this.#unsent.delete(field);
    this.#sentAt = performance.now();
  }

  /** @param {EventTarget | null} [except] The field that the player is in. */
  send(except) {
    for (const [field, send] of this.#unsent) {
      if (!field.isConnected) this.#unsent.delete(field);
      else if (field !== except) send();
    }
  }
}
