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
   * @param {GameEvent} event
   * @param {GameEvent[]} own
   */
  function explain(event, own) {
    if (event.kind === "placement_refused") return `Cannot build: ${placementRefusal(event.reason).toLowerCase()}`;
    if (event.kind !== "ability_refused" || event.reason === "active") return "";
    if (own.some(({ kind, tick }) => kind === "ability_started" && tick === event.tick)) return "";
    const widgets = replica.you.widgets ?? [];
    const onDisplay = widgets.some(({ ability }) => ability === event.ability);
    return onDisplay || event.reason === "script" || event.reason === "cost" ? abilityRefusal(event, widgets) : "";
  }
}
