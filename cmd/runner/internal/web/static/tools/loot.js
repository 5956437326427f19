// The odds of a loot table as a bar chart, with what the last change of content did to them.

/** @import { ItemOdds } from "../protocol.js" */
/** @import { Panel } from "./dock.js" */
/** @import { Session } from "./tools.js" */

import { el } from "../dom.js";
import { number, percent } from "./format.js";
import { badge, dim, empty, meter } from "./parts.js";
import { patch } from "./patch.js";

/**
 * @param {Session} session
 * @returns {Panel}
 */
export function lootPanel({ connection, refresh: refreshNow }) {
  const table = el("select", { class: "tool-grow", "aria-label": "Loot table", on: { change: refreshNow } });
  const luck = el("input", { type: "number", step: "any", value: 0, on: { input: refreshNow } });
  const chart = el("div", { class: "tool-scroll" });

  /** @param {string[]} tables */
  function offer(tables) {
    const chosen = table.value;
    patch(
      table,
      tables.map((id) => el("option", { value: id, dataset: { key: id } }, id)),
    );
    table.value = tables.includes(chosen) ? chosen : (tables[0] ?? "");
  }

  async function refresh() {
    offer((await connection.request({ type: "loot" })).tables ?? []);
    if (!table.value) {
      patch(chart, [empty("The active features define no loot table.")]);
      return;
    }
    const request = /** @type {const} */ ({ type: "loot", table: table.value, luck: luck.valueAsNumber || 0 });
    /** @type {{ items?: ItemOdds[], before?: ItemOdds[] }} */
    const { items = [], before } = await connection.request(request);
    patch(chart, items.length || before?.length ? rows(items, before) : [empty("This table drops nothing.")]);
  }

  const root = el(
    "div",
    null,
    el("div", { class: "tool-bar" }, table, el("label", null, "Luck", luck)),
    el("div", { class: "loot-row tool-columns" }, ["Item, in one roll", "Chance", "1 in", "Mean"].map(dim)),
    chart,
  );
  return { id: "loot", tab: "Loot", title: "Loot odds", root, refresh };
}

/**
 * @param {ItemOdds} now
 * @param {ItemOdds | undefined} old
 */
function moved(now, old) {
  return !old || percent(now.chance) !== percent(old.chance) || number(now.mean) !== number(old.mean);
}

/**
 * @param {ItemOdds[]} items
 * @param {ItemOdds[]} before
 */
function rows(items, before = items) {
  const old = new Map(before.map((item) => [item.id, item]));
  const present = new Set(items.map(({ id }) => id));
  const gone = before.filter(({ id }) => !present.has(id)).map((item) => ({ ...item, chance: 0, mean: 0, error: 0 }));
  const likeliest = items[0]?.chance || 1;
  return [...items, ...gone].map((item) => row(item, old.get(item.id), likeliest));
}

/**
 * @param {ItemOdds} item
 * @param {ItemOdds | undefined} old
 * @param {number} likeliest The chance that fills the bar.
 */
function row(item, old, likeliest) {
  const { id, name, chance, mean, error } = item;
  const estimate = error ? `An estimate, with an error of ${percent(error)}` : undefined;
  return el(
    "div",
    { class: "loot-row", dataset: { key: id } },
    el("span", { class: "tool-name", title: id }, name || id),
    el("b", { title: estimate }, (error ? "≈" : "") + percent(chance)),
    el("span", null, chance > 0 ? number(Number((1 / chance).toPrecision(3))) : "never"),
    el("span", null, number(mean)),
    meter(chance / likeliest),
    moved(item, old) && el("p", { dataset: { role: "moved" } }, change(item, old)),
  );
}

/**
 * @param {ItemOdds} now
 * @param {ItemOdds | undefined} old
 */
function change(now, old) {
  if (!old) return badge("new", "accent");
  const byChance = percent(now.chance) !== percent(old.chance);
  const rose = byChance ? now.chance > old.chance : now.mean > old.mean;
  const was = byChance ? `was ${percent(old.chance)}` : `mean was ${number(old.mean)}`;
  return badge(`${rose ? "▲" : "▼"} ${was}`, rose ? "good" : "warn");
}
