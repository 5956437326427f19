// The widgets that list things: the quick bar, the inventory and the build menu.

/** @import { Entry, Widget } from "../protocol.js" */
/** @import { View } from "./keyed.js" */
/** @import { Page } from "./session.js" */

import { colour, el, setText } from "../dom.js";
import { drawIcon } from "./icon.js";
import { KeyedList } from "./keyed.js";
import { attachTooltip } from "./tooltip.js";
import { figure, readable } from "./wording.js";

/**
 * @param {Widget} first
 * @param {Page} page
 * @returns {View<Widget>}
 */
export function entryList(first, { connection, replica }) {
  const title = el("h2");
  const holder = el("div", { class: "hud-entries" });
  const node = el("section", { class: "hud-list" }, title, holder);
  let choosable = false;
  const choose = (/** @type {string} */ entry) => {
    if (choosable) connection.send({ type: "choose", widget: first.key, entry });
  };
  /** @type {KeyedList<Entry>} */
  const list = new KeyedList(
    holder,
    ({ key }) => key,
    (entry) => entryView(entry, choose),
  );
  return {
    node,
    update(widget) {
      choosable = widget.choosable === true;
      node.classList.toggle("choosable", choosable);
      setText(title, widget.label || readable(widget.type));
      const { entries = [] } = widget;
      const placing = widget.type === "build_menu" && replica.you.preview?.structure;
      list.update(placing ? entries.map((entry) => ({ ...entry, selected: entry.id === placing })) : entries);
    },
  };
}

/**
 * @param {Entry} entry
 * @param {(key: string) => void} choose
 * @returns {View<Entry>}
 */
function entryView(entry, choose) {
  const node = el("button", {
    class: "hud-entry",
    dataset: { entry: entry.key },
    on: { click: () => choose(entry.key) },
  });
  const refreshTooltip = attachTooltip(node, () => (entry.id ? describeEntry(entry) : null));
  let drawn = "";
  return {
    node,
    update(next) {
      if (JSON.stringify(next) === drawn) return;
      drawn = JSON.stringify(next);
      entry = next;
      const { id, icon, count = 1, cost } = entry;
      node.ariaLabel = id ? entryName(entry) : "Empty";
      node.style.setProperty("--rarity", colour(entry.color, "var(--line)"));
      node.classList.toggle("selected", entry.selected === true);
      node.classList.toggle("unaffordable", entry.affordable === false);
      const parts = [
        id && drawIcon(icon, entryName(entry)),
        id && el("span", { class: "hud-entry-name" }, entryName(entry)),
        cost && el("span", { class: "hud-cost" }, costOf(entry)),
        count > 1 && el("span", { class: "hud-count" }, count),
        entry.equipped && el("span", { class: "hud-equipped" }, "✓"),
      ];
      node.replaceChildren(...parts.filter((part) => part instanceof Node));
      refreshTooltip();
    },
  };
}

/** @param {Entry} entry */
export function entryName({ name, id = "" }) {
  return name || readable(id);
}

/** @param {Entry} entry */
function costOf({ cost }) {
  return cost?.map(({ item, name, count }) => `${count} ${name || readable(item)}`).join(", ") || "Free";
}

/**
 * What an entry's tooltip says.
 * @param {Entry} entry
 */
export function describeEntry(entry) {
  const name = el("strong", null, entryName(entry));
  name.style.color = colour(entry.color, "");
  const facts = [
    entry.level && `Level ${figure(entry.level)}`,
    entry.rarity && readable(entry.rarity),
    entry.affixes?.join(", "),
    entry.equipped && "Equipped",
    entry.cost && costOf(entry),
    entry.affordable === false && "You cannot afford it",
  ];
  const stats = Object.entries(entry.stats ?? {}).flatMap(([stat, value]) => [
    el("dt", null, readable(stat)),
    el("dd", null, figure(value)),
  ]);
  const lines = [facts.filter(Boolean).join(" · "), entry.description].map((text) =>
    text ? el("p", null, text) : null,
  );
  return el("div", null, name, lines, el("dl", null, stats));
}
