// The switches of what is drawn over the world. They stay on while another panel is open, or none.

/** @import { Path, Shapes, Walkable } from "../protocol.js" */
/** @import { OverlayName } from "../stage/overlays.js" */
/** @import { Panel } from "./dock.js" */
/** @import { Session } from "./tools.js" */

import { el, setText } from "../dom.js";
import { tabMemory } from "../shell/storage.js";
import { OVERLAY_PAINTS } from "../stage/overlays.js";
import { toCSS } from "../stage/paint.js";
import { entityName } from "./parts.js";

/** @type {[name: OverlayName, title: string, about: string][]} */
const SWITCHES = [
  [
    "walkable",
    "Walkable ground",
    "Where the centre of the inspected pawn can stand, or else yours, or else a default one's.",
  ],
  ["path", "Path", "Where the inspected pawn is walking, or else yours. A goal that it cannot reach is red."],
  ["targeting", "Targeting", "Rays, spheres, cones and boxes, with a red ring round whoever they found."],
  ["traces", "Traces", "Each world:trace, with its radius, and in red what it hit."],
];

const FOLLOW_EVERY_MS = 250;
/** Centimetres. The ground is asked for anew only when the camera has moved about this far. */
const GRID = 500;

/**
 * @param {Session} session
 * @returns {Panel}
 */
export function overlaysPanel(session) {
  const { connection, replica, stage } = session;
  const on = new Set(SWITCHES.map(([name]) => name).filter((name) => tabMemory.get(`overlay.${name}`, false)));
  const notes = { walkable: el("p"), path: el("p"), targeting: el("p"), traces: el("p") };
  const NOTHING = JSON.stringify({ type: "overlays" });
  let asked = NOTHING;

  /** Tells the server what is wanted, if that has changed. */
  function ask() {
    const { x, y, z } = on.has("walkable") ? stage.focus : { x: 0, y: 0, z: 0 };
    const snap = (/** @type {number} */ value) => Math.round(value / GRID) * GRID;
    const follows = on.has("walkable") || on.has("path");
    const request = /** @type {const} */ ({
      type: "overlays",
      walkable: on.has("walkable") ? { x: snap(x), y: snap(y), z: snap(z) } : undefined,
      path: on.has("path") || undefined,
      targeting: on.has("targeting") || undefined,
      traces: on.has("traces") || undefined,
      entity: follows ? session.selected || replica.player : undefined,
    });
    if (!connection.connected || !connection.designer || JSON.stringify(request) === asked) return;
    asked = JSON.stringify(request);
    connection.send(request);
  }

  /** @param {typeof SWITCHES[number]} described */
  function row([name, title, about]) {
    const toggle = el("button", {
      role: "switch",
      dataset: { overlay: name },
      "aria-checked": on.has(name),
      "aria-label": title,
    });
    toggle.addEventListener("click", () => {
      if (!on.delete(name)) on.add(name);
      toggle.ariaChecked = String(on.has(name));
      tabMemory.set(`overlay.${name}`, on.has(name));
      setText(notes[name], "");
      stage.showOverlays(on);
      ask();
    });
    const swatch = el("span", { "aria-hidden": true }, "●");
    swatch.style.color = toCSS(OVERLAY_PAINTS[name]);
    const text = el("div", null, el("h3", null, title, swatch), el("p", { class: "tool-dim" }, about), notes[name]);
    return el("div", { class: "feature-row", dataset: { key: name } }, toggle, text);
  }

  /** @type {(name: OverlayName, text: string) => void} */
  const note = (name, text) => setText(notes[name], on.has(name) ? text : "");
  connection.on("walkable", (/** @type {Walkable} */ { left_out, problem }) => {
    note("walkable", problem ?? (left_out ? `The furthest ${left_out} pieces are left out.` : ""));
  });
  connection.on("path", (/** @type {Path} */ { entity, route }) => {
    const state = route ? (route.blocked ?? "on the way") : "going nowhere";
    note("path", entity ? `${entityName(replica, entity)}: ${state}` : "");
  });
  connection.on("shapes", (/** @type {Shapes} */ { left_out }) => {
    note(on.has("traces") ? "traces" : "targeting", left_out ? `${left_out} more in the last frame are left out.` : "");
  });
  connection.on("open", () => (asked = NOTHING));
  stage.showOverlays(on);
  window.setInterval(ask, FOLLOW_EVERY_MS);

  const root = el("div", null, el("div", { class: "tool-scroll" }, SWITCHES.map(row)));
  return { id: "overlays", tab: "Overlays", title: "Overlays", root, refresh: ask };
}
