// Everything about one entity, from the reply to `inspect`.

/** @import { Adjustment, Entry, InspectedAbility, InspectedAttribute, InspectedEffect } from "../protocol.js" */
/** @import { InspectedModifier, Inspection, Price, Route } from "../protocol.js" */
/** @import { Replica } from "../replica.js" */
/** @import { Child } from "../dom.js" */

import { colour, el } from "../dom.js";
import { bare, data, number, signed } from "./format.js";
import { badge, dim, entityLink, entityName } from "./parts.js";
import { screenOutline } from "./screen-outline.js";

/** @type {Record<string, (value: number) => string>} */
const OPERATIONS = {
  add: signed,
  percent: (value) => `${signed(value)}%`,
  multiply: (value) => `×${number(value)}`,
  divide: (value) => `÷${number(value)}`,
  add_final: (value) => `${signed(value)} (final)`,
  override: (value) => `set to ${number(value)}`,
};

/**
 * @param {Inspection} it
 * @param {Replica} replica
 * @returns {HTMLElement[]}
 */
export function sheet(it, replica) {
  /** @param {number | null} source */
  const from = (source) =>
    source && source !== it.id
      ? el("span", null, dim(" from "), entityLink(source, entityName(replica, source)))
      : null;
  const tags = (it.tags ?? []).map(({ tag, count }) => badge(count > 1 ? `${tag} ×${count}` : tag, ""));
  return [
    heading(it, replica),
    section("Walk", it.route ? [walk(it.route)] : []),
    section("Tags", tags),
    section("Attributes", it.attributes?.map((a) => attribute(a, from)) ?? []),
    section("Effects", it.effects?.map((e) => effect(e, from(e.source))) ?? []),
    section("Abilities", it.abilities?.map((granted) => ability(granted, it.name)) ?? []),
    section("Inventory", it.inventory?.map(item) ?? []),
    section("Screens", it.screens?.map(screenOutline) ?? []),
    section("Components", Object.entries(it.components ?? {}).map(component)),
  ];
}

/**
 * @param {Inspection} it
 * @param {Replica} replica
 */
function heading({ id, kind, definition, position }, replica) {
  const entity = replica.entities.get(id);
  const relations = Object.entries({ player: entity?.player, pawn: entity?.pawn, owner: entity?.owner });
  return el(
    "header",
    null,
    el("h3", null, entityName(replica, id), dim(` #${id}`)),
    el(
      "p",
      null,
      dim(`${kind} ${definition ?? ""}`),
      position && dim(`at ${[position.x, position.y, position.z].map(Math.round).join(", ")}`),
      relations.map(([label, other]) => !!other && el("span", null, dim(`${label} `), entityLink(other, `#${other}`))),
    ),
  );
}

/**
 * @param {string} title
 * @param {HTMLElement[]} rows
 */
function section(title, rows) {
  return el(
    "details",
    { class: "sheet-section", dataset: { key: title }, open: true, hidden: rows.length === 0 },
    el("summary", null, title, dim(` ${rows.length}`)),
    el("div", null, rows),
  );
}

/**
 * @param {Child | Child[]} left
 * @param {Child | Child[]} right
 */
function line(left, right) {
  return el("div", { class: "sheet-line" }, el("span", null, left), el("span", null, right));
}

/** @param {Route} route */
function walk({ goal, corners, blocked }) {
  const left = corners.length === 1 ? "1 corner left" : `${corners.length} corners left`;
  return el(
    "div",
    { dataset: { key: "route" } },
    line(`To ${[goal.x, goal.y, goal.z].map(Math.round).join(", ")}`, blocked ? badge("blocked", "bad") : dim(left)),
    blocked && el("p", { class: "tool-dim" }, blocked),
  );
}

/** @param {string} id */
function definitionName(id) {
  return el("span", { title: id }, dim(id.slice(0, -bare(id).length)), bare(id));
}

/**
 * @param {InspectedAttribute} attribute
 * @param {(source: number | null) => Child} from
 */
function attribute({ name, base, current, min, max, modifiers }, from) {
  const tone = current === base ? "" : current > base ? "good" : "warn";
  const bounds = [
    typeof min === "number" && `at least ${number(min)}`,
    typeof max === "number" && `at most ${number(max)}`,
  ];
  const limits = bounds.filter(Boolean).join(", ");
  const value = [current !== base && dim(`${number(base)} → `), el("b", { dataset: { tone } }, number(current))];
  return el(
    "details",
    { class: "sheet-attribute", dataset: { key: name } },
    el("summary", null, line(name, value)),
    el(
      "div",
      null,
      line(dim("base"), number(base)),
      modifiers?.map((m) => modifier(m, from(m.source))),
      line(dim(limits ? `current, ${limits}` : "current"), number(current)),
    ),
  );
}

/**
 * @param {InspectedModifier} modifier
 * @param {Child} source
 */
function modifier({ effect, operation, value, stacks, channel, ignored, at }, source) {
  const amount = OPERATIONS[operation]?.(value) ?? `${operation} ${number(value)}`;
  const notes = [stacks > 1 && badge(`${stacks} stacks`), !!channel && badge(`channel ${channel}`)];
  return el(
    "div",
    null,
    line(
      [definitionName(effect), source],
      [...notes, !!ignored && badge(ignored, "warn"), ignored ? dim(amount) : amount],
    ),
    !!at && el("code", { class: "tool-place" }, at),
  );
}

/**
 * @param {InspectedEffect} effect
 * @param {Child} source
 */
function effect({ effect, level, stacks, remaining, inhibited, clock, values, data: own, changes }, source) {
  const fields = Object.entries({ values, data: own }).filter(([, table]) => table);
  return el(
    "div",
    null,
    line(
      [definitionName(effect), source],
      [
        level > 1 && badge(`level ${number(level)}`),
        stacks > 1 && badge(`${stacks} stacks`),
        inhibited && badge("inhibited", "warn"),
        typeof remaining === "number" ? time(remaining, clock) : dim("infinite"),
      ],
    ),
    fields.map(([name, table]) => el("p", { class: "sheet-note" }, `${name} `, el("code", null, data(table)))),
    changes?.map(adjustment),
  );
}

/**
 * @param {number} amount Seconds, or events of a clock.
 * @param {string} [clock]
 */
function time(amount, clock) {
  return clock ? `${amount} × ${clock}` : `${amount.toFixed(1)} s`;
}

/** @param {Adjustment} change */
function adjustment({ what, from, to, at }) {
  const [before, after] = [from, to].map((value) => (value === null ? "infinite" : number(value)));
  return el("p", { class: "sheet-note" }, `${what} ${before} → ${after}`, el("code", { class: "tool-place" }, at));
}

/**
 * @param {Price | undefined} price
 * @param {string} [clock]
 */
function priceNote(price, clock) {
  const parts = Object.entries(price?.cost ?? {}).map(([attribute, amount]) => `${number(amount)} ${attribute}`);
  if (price?.cooldown) parts.push(`cooldown ${time(price.cooldown, clock)}`);
  return parts.length > 0 && el("p", { class: "sheet-note" }, parts.join(", "));
}

/**
 * @param {InspectedAbility} ability
 * @param {string} owner The name that stands for "the owner" in a refusal.
 */
function ability({ ability, level, input, active, cooldown, charges, refusals, clock, price, changes }, owner) {
  const state = active
    ? badge("active", "accent")
    : refusals?.length
      ? badge("refused", "warn")
      : badge("ready", "good");
  return el(
    "div",
    { dataset: { key: ability }, title: input ? `Input: ${input}` : undefined },
    line(definitionName(ability), [
      level > 1 && badge(`level ${number(level)}`),
      (charges ?? 0) > 1 && badge(`${charges} charges`),
      !!cooldown && time(cooldown, clock),
      state,
    ]),
    priceNote(price, clock),
    changes?.map(adjustment),
    refusals?.map(({ reason, message }) =>
      el("p", { class: "sheet-note" }, `${reason}: ${message.split("the owner").join(owner)}`),
    ),
  );
}

/** @param {Entry} entry */
function item({ key, id, name, description, count, equipped, level, rarity, color, stats }) {
  const title = el("span", { title: id }, name ?? id);
  title.style.color = colour(color, "");
  const numbers = Object.entries(stats ?? {}).map(([stat, value]) => `${stat} ${number(value)}`);
  return el(
    "div",
    { dataset: { key } },
    line(
      [title, !!rarity && dim(` ${bare(rarity)}`), !!level && dim(` level ${number(level)}`)],
      [equipped && badge("equipped", "accent"), `×${number(count ?? 1)}`],
    ),
    !!description && el("p", { class: "sheet-note" }, description),
    numbers.length > 0 && el("p", { class: "sheet-note" }, numbers.join(", ")),
  );
}

/** @param {[string, unknown]} entry */
function component([id, fields]) {
  return el(
    "details",
    { class: "sheet-attribute", dataset: { key: id } },
    el("summary", null, line(definitionName(id), "")),
    el(
      "div",
      null,
      Object.entries(fields ?? {}).map(([field, value]) => line(dim(field), el("code", null, data(value)))),
    ),
  );
}
