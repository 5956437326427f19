// Where the scripts' time goes, by feature and by callback.

/** @import { Child } from "../dom.js" */
/** @import { CallbackCost } from "../protocol.js" */
/** @import { Panel } from "./dock.js" */
/** @import { Session } from "./tools.js" */

import { el, setText } from "../dom.js";
import { compact, place } from "./format.js";
import { dim, empty, meter } from "./parts.js";
import { patch } from "./patch.js";

/** @typedef {Pick<CallbackCost, "calls" | "seconds" | "instructions">} Cost */

/**
 * @param {Session} session
 * @returns {Panel}
 */
export function profilePanel(session) {
  const summary = el("span", { class: "profile-summary", dataset: { role: "measured" } });
  const list = el("div", { class: "tool-scroll" });
  let resetWanted = false;

  async function refresh() {
    if (resetWanted) {
      resetWanted = false;
      await session.connection.request({ type: "profile", reset: true });
    }
    /** @type {{ seconds: number, callbacks?: CallbackCost[] }} */
    const { seconds, callbacks } = await session.connection.request({ type: "profile" });
    const all = sum(callbacks ?? []);
    /** @param {Cost} cost */
    const rate = (cost) => (seconds > 0 ? ((cost.seconds * 1000) / seconds).toFixed(2) : "–");
    /**
     * @param {Child} name
     * @param {Cost} cost
     */
    const cells = (name, cost) => {
      const share = all.seconds > 0 ? cost.seconds / all.seconds : 0;
      const numbers = [`${(share * 100).toFixed(1)}%`, rate(cost), compact(cost.calls), compact(cost.instructions)];
      return el(
        "div",
        { class: "profile-row" },
        name,
        numbers.map((text) => el("span", null, text)),
        meter(share),
      );
    };
    const features = byFeature(callbacks ?? []).map(([feature, own]) =>
      el(
        "details",
        { class: "profile-feature", dataset: { key: feature } },
        el("summary", null, cells(el("span", { class: "profile-name" }, feature), sum(own))),
        own.map((callback) => cells(callbackName(callback), callback)),
      ),
    );
    setText(summary, `${rate(all)} ms a second, over ${seconds.toFixed(1)} s of game time`);
    patch(list, features.length ? features : [empty("No script has run since measuring began.")]);
  }

  function reset() {
    resetWanted = true;
    session.refresh();
  }

  const root = el(
    "div",
    null,
    el(
      "div",
      { class: "tool-bar" },
      summary,
      el("button", { dataset: { control: "reset" }, on: { click: reset } }, "Reset"),
    ),
    el("div", { class: "profile-row tool-columns" }, ["Feature", "Share", "ms/s", "Calls", "Instr."].map(dim)),
    list,
  );
  return { id: "profile", tab: "Scripts", title: "Script time", root, refresh, period: 1000 };
}

/** @param {CallbackCost} callback */
function callbackName(callback) {
  const where = place(callback);
  return el(
    "span",
    { class: "profile-callback", title: where },
    callback.callback,
    " ",
    el("code", { class: "profile-place" }, where.split("/").pop()),
  );
}

/**
 * @param {Cost[]} costs
 * @returns {Cost}
 */
function sum(costs) {
  const total = { calls: 0, seconds: 0, instructions: 0 };
  for (const cost of costs) {
    total.calls += cost.calls;
    total.seconds += cost.seconds;
    total.instructions += cost.instructions;
  }
  return total;
}

/**
 * Groups callbacks, with the slowest feature first.
 * @param {CallbackCost[]} callbacks
 */
function byFeature(callbacks) {
  /** @type {Map<string, CallbackCost[]>} */
  const groups = new Map();
  for (const callback of callbacks) groups.set(callback.feature, [...(groups.get(callback.feature) ?? []), callback]);
  return [...groups].sort(([, a], [, b]) => sum(b).seconds - sum(a).seconds);
}
