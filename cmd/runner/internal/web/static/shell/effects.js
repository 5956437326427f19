/** @import { Entry, Widget } from "../protocol.js" */
/** @import { Replica } from "../replica.js" */
/** @import { View } from "./keyed.js" */
/** @import { Page } from "./session.js" */

import { el, setText } from "../dom.js";
import { countdown } from "./gauges.js";
import { drawIcon } from "./icon.js";
import { KeyedList } from "./keyed.js";
import { attachTooltip } from "./tooltip.js";

/**
 * The `effects` widget: a row of lasting effects, each with its stacks and the time that it has left.
 * @param {Widget} _first
 * @param {Page} page
 * @returns {View<Widget>}
 */
export function effectRow(_first, { replica }) {
  const node = el("div", { class: "hud-effects" });
  /** @type {KeyedList<Entry>} */
  const list = new KeyedList(
    node,
    // A reload may give an effect another name or icon.
    ({ key, name, icon }) => JSON.stringify([key, name, icon]),
    (entry) => effectView(entry, replica),
  );
  return { node, update: ({ entries = [] }) => list.update(entries) };
}

/**
 * @param {Entry} entry
 * @param {Replica} replica
 * @returns {View<Entry>}
 */
function effectView(entry, replica) {
  const { icon, name = "" } = entry;
  const stacks = el("span");
  const seconds = el("strong", { class: "hud-figure" });
  const title = el("span", { class: "hud-effect-name" }, name);
  const node = el("div", { class: "hud-label" }, drawIcon(icon, name), title, stacks, seconds);
  attachTooltip(node, () => (entry.description ? el("p", null, entry.description) : null));
  return {
    node,
    update(next) {
      entry = next;
      const { count = 1, ends_at = 0, remaining } = entry;
      setText(stacks, count > 1 ? `×${count}` : "");
      setText(seconds, remaining ? String(remaining) : countdown(ends_at - replica.time));
    },
  };
}
