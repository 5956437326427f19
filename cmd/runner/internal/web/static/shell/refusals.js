/** @import { GameEvent, Tick } from "../protocol.js" */
/** @import { Page } from "./session.js" */

import { el, setText } from "../dom.js";
import { abilityRefusal, placementRefusal } from "./refusal-wording.js";

const LIFE_MS = 1600;

/**
 * Says in one passing line why the player's own press did nothing.
 * @param {HTMLElement} parent
 * @param {Page} page
 */
export function mountRefusals(parent, { connection, replica }) {
  const root = el("p", { class: "refusal", role: "status", dataset: { role: "refusal" } });
  parent.append(root);
  let timer = 0;

  connection.on("tick", (/** @type {Tick} */ { events = [] }) => {
    const pawn = replica.pawn?.id;
    const own = events.filter(({ entity }) => entity && (entity === pawn || entity === replica.player));
    const text = own.map((event) => explain(event, own)).findLast(Boolean);
    if (!text) return;
    setText(root, text);
    clearTimeout(timer);
    timer = window.setTimeout(() => setText(root, ""), LIFE_MS);
  });

  /**
   * A key may be bound to several abilities, of which all but one are meant to be refused. So a refusal is told only
   * if nothing else started, and then only if it is a cost, a script's own words, or about an ability on display.
   * One that a cast asked for is no such accident, and is always told.
   * @param {GameEvent} event
   * @param {GameEvent[]} own
   */
  function explain(event, own) {
    if (event.kind === "placement_refused") return `Cannot build: ${placementRefusal(event.reason).toLowerCase()}`;
    if (event.kind !== "ability_refused" || event.reason === "active") return "";
    const widgets = replica.you.widgets ?? [];
    const sameTick = own.filter(({ tick }) => tick === event.tick);
    const started = sameTick.filter(({ kind }) => kind === "ability_started");
    if (started.length > 0) {
      const askedFor = started.every((start) => encloses(start, event, sameTick));
      return askedFor ? abilityRefusal(event, widgets) : "";
    }
    const onDisplay = widgets.some(({ ability }) => ability === event.ability);
    return onDisplay || event.reason === "script" || event.reason === "cost" ? abilityRefusal(event, widgets) : "";
  }
}

/**
 * Whether an event came during a cast that was over within the tick, as one is that only hands a click on.
 * @param {GameEvent} start
 * @param {GameEvent} event
 * @param {GameEvent[]} events Those of the tick, in order.
 */
function encloses(start, event, events) {
  const at = events.indexOf(event);
  const end = events.findLastIndex(({ kind, ability }) => kind === "ability_ended" && ability === start.ability);
  return events.indexOf(start) < at && at < end;
}
