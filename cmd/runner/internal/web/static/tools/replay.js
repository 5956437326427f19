// The recording: to download, or to play again under the files as they are now.

/** @import { Comparison, History } from "../protocol.js" */
/** @import { Panel } from "./dock.js" */
/** @import { Session } from "./tools.js" */

import { el } from "../dom.js";
import { Actions } from "./actions.js";
import { describeComparison } from "./comparison.js";
import { empty, section } from "./parts.js";

/** Seconds that are shown before the first difference. */
const RUN_UP = 2;

/**
 * @param {Session} session
 * @returns {Panel}
 */
export function replayPanel({ connection, replica, seeking }) {
  const actions = new Actions(connection);
  const report = el("div", { class: "comparison" });
  /** @type {History | undefined} */
  let history;
  /** Whether this tab asked for the comparison, and so asks again after each save. */
  let following = false;
  /** The tick from which the changed game was last watched. */
  let from = 0;
  let asked = 0;

  /** @param {number} tick */
  function watch(tick) {
    from = tick;
    return seeking.request({ tick, changed: true, play: true });
  }

  /** @param {number} tick */
  async function compare(tick) {
    const turn = ++asked;
    following = true;
    if (!report.hasChildNodes()) report.append(empty("Playing the fight both ways…"));
    report.ariaBusy = "true";
    // Whoever drags the scrubber meanwhile abandons the seek, and still wants the comparison.
    const watching = actions.run(() => watch(tick).then(() => ""));
    /** @type {Comparison | undefined} */
    let result;
    await actions.run(async () => {
      result = await connection.request({ type: "compare" });
      return "";
    });
    await watching;
    if (turn !== asked) return;
    report.ariaBusy = "false";
    report.replaceChildren(...(result ? describeComparison(result, watchDifference) : []));
    forgetIfLive();
  }

  /** @param {number} tick */
  function watchDifference(tick) {
    actions.run(() => watch(Math.max(tick - RUN_UP * (replica.game?.tick_rate ?? 60), 0)).then(() => ""));
  }

  connection.on("history", (/** @type {History} */ now) => {
    const saved = history && now.revision !== history.revision;
    history = now;
    forgetIfLive();
    if (saved && following) compare(from);
  });

  /** A comparison is of a fight that has since gone on, or been replaced. */
  function forgetIfLive() {
    if (history?.showing !== "live" || history.seeking || report.ariaBusy === "true") return;
    following = false;
    report.replaceChildren();
  }

  const root = el(
    "div",
    null,
    el(
      "div",
      { class: "tool-scroll" },
      section(
        "This fight",
        el(
          "p",
          { class: "tool-dim" },
          "Edit a feature, and see what the same inputs come to. Each save runs it again.",
        ),
        Actions.button("compare", "play", "Replay with my changes", () => compare(0)),
        Actions.button("download-recording", "download", "Download", () => actions.download("recording")),
      ),
      actions.outcome,
      report,
    ),
  );
  return { id: "replay", tab: "Replay", title: "Replay", root, refresh() {} };
}
