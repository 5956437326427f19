/** The server allows 30 clicks a second, and a dragged slider must leave some for other controls. */
const SEND_EVERY_MS = 100;
/** The server answers a click at once but acts on it in its next tick, whose news takes a little longer. */
const PATIENCE_MS = 400;

/** The value of a control: the player's pick for as long as the server may still take it, and otherwise the server's. */
export class Choice {
  #send;
  #show;
  /** @type {unknown} */
  #serverValue;
  /** @type {{ value: unknown, sent: boolean } | null} */
  #pick = null;
  #resting = false;

  /**
   * @param {(value: unknown) => Promise<void>} send
   * @param {() => void} show Draws the control's `value`.
   */
  constructor(send, show) {
    this.#send = send;
    this.#show = show;
  }

  get value() {
    return this.#pick ? this.#pick.value : this.#serverValue;
  }

  /** @param {unknown} value The server's. */
  follow(value) {
    this.#serverValue = value;
    this.#show();
  }

  /** @param {unknown} value The player's. Of several in quick succession, the first and the last are always sent. */
  pick(value) {
    this.#pick = { value, sent: false };
    this.#show();
    this.#flush();
  }

  async #flush() {
    const pick = this.#pick;
    if (this.#resting || !pick || pick.sent) return;
    pick.sent = true;
    this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      this.#flush();
    }, SEND_EVERY_MS);

    await this.#send(pick.value);
    setTimeout(() => {
      if (this.#pick !== pick) return;
      this.#pick = null;
      this.#show();
    }, PATIENCE_MS);
  }
}
