// Buttons that ask the server for something slow, and tell how it went.

/** @import { Connection } from "../connection.js" */
/** @import { IconName } from "./icons.js" */

import { el, setText } from "../dom.js";
import { icon } from "./icons.js";

/** Long enough for any browser to have begun the download. */
const LINK_LIFE_MS = 60_000;

export class Actions {
  /** Says how the last action went. */
  outcome = el("p", { class: "tool-outcome", role: "status", hidden: true });

  #connection;
  /** How often the server has read the features' files. */
  #revision = 0;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    connection.on("history", ({ revision }) => {
      // A refusal may quote a fault that this edit has fixed.
      if (revision !== this.#revision && this.outcome.dataset.tone === "bad") this.#tell("", "dim");
      this.#revision = revision;
    });
  }

  /**
   * @param {string} control
   * @param {IconName} picture
   * @param {string} label
   * @param {() => unknown} click
   */
  static button(control, picture, label, click) {
    return el("button", { class: "tool-action", dataset: { control }, on: { click } }, icon(picture), label);
  }

  /** @param {() => Promise<string>} action Resolves with what to say. */
  async run(action) {
    this.#tell("", "dim");
    try {
      this.#tell(await action(), "good");
    } catch (error) {
      if (!(error instanceof Error && "code" in error)) throw error;
      if (error.code !== "abandoned") this.#tell(error.message, "bad");
    }
  }

  /** @param {"recording" | "save"} path */
  download(path) {
    return this.run(async () => {
      const response = await this.#connection.transfer(path);
      const name = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? path;
      const href = URL.createObjectURL(await response.blob());
      el("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
      return `Downloaded ${name}`;
    });
  }

  /**
   * @param {string} text
   * @param {import("./parts.js").Tone} tone
   */
  #tell(text, tone) {
    setText(this.outcome, text);
    this.outcome.dataset.tone = tone;
    this.outcome.hidden = !text;
  }
}
