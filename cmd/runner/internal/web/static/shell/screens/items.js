// The node that shows an entity's stacks.

/** @import { Entry } from "../../protocol.js" */
/** @import { View } from "../keyed.js" */
/** @import { Host, Part, TreeNode } from "./tree.js" */

import { colour, el } from "../../dom.js";
import { describeEntry, entryName } from "../entries.js";
import { drawIcon } from "../icon.js";
import { KeyedList } from "../keyed.js";
import { attachTooltip } from "../tooltip.js";
import { readable } from "../wording.js";
import { isWorkable } from "./fields.js";

/**
 * @param {Host} host
 * @returns {Part}
 */
export function items(host) {
  const tiles = el("div", { class: "screen-items" });
  const nothing = el("p", { class: "screen-empty" }, "Empty");
  const element = el("div", { role: "group" }, tiles, nothing);
  /** @type {TreeNode} */
  let current;
  /** @type {KeyedList<Entry>} */
  const list = new KeyedList(
    tiles,
    ({ key }) => key,
    (entry) => tile(entry, () => host.click(current, entry.key)),
  );
  return {
    element,
    control: element,
    update(node) {
      current = node;
      const { entries = [] } = node;
      list.update(entries);
      element.ariaLabel = readable(node.key ?? "items");
      tiles.hidden = entries.length === 0;
      nothing.hidden = entries.length > 0;
      for (const each of tiles.children) each.ariaDisabled = isWorkable(node) ? null : "true";
    },
  };
}

/**
 * @param {Entry} entry
 * @param {() => void} click
 * @returns {View<Entry>}
 */
function tile(entry, click) {
  const node = el("button", { class: "screen-item pressable", dataset: { entry: entry.key }, on: { click } });
  const refreshTooltip = attachTooltip(node, () => describeEntry(entry));
  let drawn = "";
  return {
    node,
    update(next) {
      if (JSON.stringify(next) === drawn) return;
      drawn = JSON.stringify(next);
      entry = next;
      const { id = "", icon, count = 1, rarity, equipped } = entry;
      const name = entryName(entry);
      const facts = [name, count > 1 && `×${count}`, rarity && readable(rarity), equipped && "equipped"];
      node.ariaLabel = facts.filter(Boolean).join(", ");
      node.dataset.item = id;
      node.style.color = colour(entry.color, "");
      node.classList.toggle("tinted", node.style.color !== "");
      node.replaceChildren(drawIcon(icon, name), el("span", { class: "hud-entry-name" }, name));
      if (count > 1) node.append(el("span", { class: "hud-count" }, count));
      if (equipped) node.append(el("span", { class: "hud-equipped" }, "✓"));
      refreshTooltip();
    },
  };
}
