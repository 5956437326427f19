/** @import { Widget } from "../protocol.js" */
/** @import { View } from "./keyed.js" */
/** @import { Page } from "./session.js" */

import { colour, el } from "../dom.js";
import { effectRow } from "./effects.js";
import { entryList } from "./entries.js";
import { bar, cooldown, label } from "./gauges.js";
import { KeyedList } from "./keyed.js";
import { target } from "./target.js";

const COLUMNS = [
  ["top_left", "left", "bottom_left"],
  ["top", "bottom"],
  ["top_right", "right", "bottom_right"],
];

/** @type {Map<string, { slot: string, create: (widget: Widget, page: Page) => View<Widget> }>} */
const TYPES = new Map(
  Object.entries({
    bar: { slot: "bottom_left", create: bar },
    label: { slot: "top", create: label },
    cooldown: { slot: "bottom", create: cooldown },
    quick_bar: { slot: "bottom", create: entryList },
    inventory: { slot: "bottom_right", create: entryList },
    build_menu: { slot: "right", create: entryList },
    effects: { slot: "top", create: effectRow },
    crosshair: { slot: "center", create: target },
  }),
);

/** Lays the player's widgets out around the edge of the stage. */
export class Hud {
  /** @type {Map<string, { node: HTMLElement, screens: HTMLElement, list: KeyedList<Widget> }>} */
  #slots = new Map();

  /**
   * @param {HTMLElement} root
   * @param {Page} page
   */
  constructor(root, page) {
    for (const names of COLUMNS) {
      const nodes = names.map((name) => this.#addSlot(name, page));
      root.append(el("div", { class: "hud-column" }, nodes));
    }
    root.append(this.#addSlot("center", page));
    // The centre slot hangs below the crosshair, where a screen would run into the widgets at the bottom.
    this.slot("top").after(this.screenHolder("center"));
    page.connection.on("*", () => {
      const widgets = page.replica.you.widgets ?? [];
      for (const [name, { list }] of this.#slots) list.update(widgets.filter((each) => this.#slotOf(each) === name));
    });
  }

  /** @param {string} name A part of the screen, where the page may add things of its own. */
  slot(name) {
    return /** @type {HTMLElement} */ (this.#slots.get(name)?.node);
  }

  /** @param {string} [name] A slot. A screen with one that is unknown goes on the left. */
  screenHolder(name = "") {
    const slot = this.#slots.get(name) ?? this.#slots.get("left");
    return /** @type {HTMLElement} */ (slot?.screens);
  }

  /** @param {boolean} inert Whether the widgets are out of reach. Announcements are still read out. */
  setInert(inert) {
    for (const { node } of this.#slots.values()) {
      for (const part of node.children) part.toggleAttribute("inert", inert && part.role !== "log");
    }
  }

  /**
   * @param {string} name
   * @param {Page} page
   */
  #addSlot(name, page) {
    const widgets = el("div", { class: "hud-widgets" });
    const screens = el("div", { class: "hud-screens", dataset: { holds: name } });
    // Widgets stay next to the edge, so that they do not move as screens come and go.
    const parts = name.startsWith("bottom") ? [screens, widgets] : [widgets, screens];
    const node = el("div", { class: "hud-slot", dataset: { slot: name } }, parts);
    const keyOf = (/** @type {Widget} */ { type, key }) => `${type} ${key}`;
    const list = new KeyedList(widgets, keyOf, (widget) => createWidget(widget, page));
    this.#slots.set(name, { node, screens, list });
    return node;
  }

  /** @param {Widget} widget One of an unknown type has no slot. */
  #slotOf({ type, slot = "" }) {
    const known = TYPES.get(type);
    return known && this.#slots.has(slot) ? slot : known?.slot;
  }
}

/**
 * A cooldown and a row of effects also follow the time, and a build menu the preview. The others are left as they are between changes.
 * @param {Widget} first
 * @param {Page} page
 * @returns {View<Widget>}
 */
function createWidget(first, page) {
  const view = /** @type {View<Widget>} */ (TYPES.get(first.type)?.create(first, page));
  view.node.dataset.widget = first.type;
  /** @type {Widget | undefined} */
  let drawn;
  /** @type {string | undefined} */
  let placing;
  return {
    node: view.node,
    update(widget) {
      const structure = page.replica.you.preview?.structure;
      const counting = widget.ready_at || widget.entries?.some((entry) => entry.ends_at);
      if (widget === drawn && !counting && structure === placing) return;
      placing = structure;
      if (widget.color !== drawn?.color) view.node.style.setProperty("--hue", colour(widget.color, "var(--accent)"));
      drawn = widget;
      view.update(widget);
    },
  };
}
