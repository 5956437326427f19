// The odds of a loot table as a bar chart, with what the last change of content did to them.

/** @import { ItemOdds, LootRule } from "../protocol.js" */
/** @import { Panel } from "./dock.js" */
/** @import { Session } from "./tools.js" */

import { el } from "../dom.js";
import { bare, number, percent, signed } from "./format.js";
import { badge, dim, empty, meter } from "./parts.js";
import { patch } from "./patch.js";

/**
 * @param {Session} session
 * @returns {Panel}
 */
export function lootPanel({ connection, refresh: refreshNow }) {
  const table = el("select", { class: "tool-grow", "aria-label": "Loot table", on: { change: refreshNow } });
  const luck = el("input", { type: "number", step: "any", value: 0, on: { input: refreshNow } });
  const level = el("input", { type: "number", step: "any", min: 0, placeholder: "none", on: { input: refreshNow } });
  const tags = el("input", {
    class: "tool-grow",
    "aria-label": "The looter's tags",
    placeholder: "The looter's tags",
    on: { change: refreshNow },
  });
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
    try {
      patch(chart, await oddsRows());
    } catch (error) {
      patch(chart, [empty(error instanceof Error ? error.message : String(error))]);
    }
  }

  async function oddsRows() {
    /** @type {{ items?: ItemOdds[], before?: ItemOdds[], rules?: LootRule[] }} */
    const result = await connection.request({
      type: "loot",
      table: table.value,
      luck: luck.valueAsNumber || 0,
      level: level.valueAsNumber || 0,
      tags: tags.value.split(/[\s,]+/).filter(Boolean),
    });
    const { items = [], before, rules = [] } = result;
    const odds = items.length || before?.length ? rows(items, before) : [empty("This table drops nothing.")];
    return [...odds, ...rules.map(ruleRow)];
  }

  const root = el(
    "div",
    null,
    el("div", { class: "tool-bar" }, table, el("label", null, "Luck", luck)),
    el("div", { class: "tool-bar" }, tags, el("label", null, "Level", level)),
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
  const present = new Set(items.map(({ id }) => id));
  const gone = before.filter(({ id }) => !present.has(id)).map(vanished);
  const old = new Map(before.flatMap(withRarities).map((item) => [item.id, item]));
  const likeliest = items[0]?.chance || 1;
  return [...items, ...gone].flatMap(withRarities).map((item) => row(item, old.get(item.id), likeliest));
}

/**
 * @param {ItemOdds} item
 * @returns {ItemOdds}
 */
function vanished({ id, name }) {
  return { id, name, chance: 0, mean: 0, error: 0 };
}

/**
 * Returns an item, and then each of its rarities as if that were an item too.
 * @param {ItemOdds} item
 * @returns {ItemOdds[]}
 */
function withRarities(item) {
  const rarities = item.rarities ?? [];
  return [
    item,
    ...rarities.map((rarity) => ({ ...rarity, id: `${item.id} ${rarity.name}`, name: `↳ ${rarity.name}` })),
  ];
}

/** @param {LootRule} rule */
function ruleRow(rule) {
  const rarities = Object.entries(rule.rarities ?? {}).map(([name, weight]) => `${name} ${number(weight)}`);
  const parts = [
    rule.max_drops && `at most ${rule.max_drops} ${rule.max_drops === 1 ? "drop" : "drops"}`,
    rule.level && `level ${number(rule.level)}`,
    ...rarities,
    rule.bonus_chance && `chance ${signed(100 * rule.bonus_chance)}% per luck`,
    rule.bonus_count && `count ${signed(rule.bonus_count)} per luck`,
  ];
  const subject = rule.entry ? `${bare(rule.entry)} in ${bare(rule.table)}` : bare(rule.table);
  const text = `${subject}: ${parts.filter(Boolean).join(", ")}`;
  return el("div", { class: "loot-row", dataset: { role: "rule" } }, el("p", { class: "tool-dim" }, text));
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
