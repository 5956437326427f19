/** @import { Binding } from "../protocol.js" */
/** @import { Page } from "./session.js" */

import { el } from "../dom.js";
import { slotHotkeys } from "./screens/hotkeys.js";
import { preferences } from "./storage.js";
import { inputLabel, keyLabel } from "./wording.js";

const MOST_IN_ONE_COLUMN = 16;
const ROOM_TO_START_OPEN = "(min-width: 900px) and (min-height: 560px)";

/**
 * The list of the player's actions, each with its keys.
 * @param {HTMLElement} parent
 * @param {Page} page
 */
export function mountBindings(parent, { connection, replica }) {
  const list = el("dl");
  const summary = el("summary", null, "Controls");
  const root = el("details", { class: "bindings", dataset: { role: "bindings" }, hidden: true }, summary, list);
  const room = matchMedia(ROOM_TO_START_OPEN);
  const fit = () => {
    root.open = preferences.get("bindings", room.matches);
  };
  room.addEventListener("change", fit);
  fit();
  summary.addEventListener("click", () => preferences.set("bindings", !root.open));
  parent.append(root);

  /** @type {Binding[] | undefined} */
  let drawn;
  let drawnHotkeys = "";
  connection.on("*", () => {
    const hotkeys = slotHotkeys(replica.you);
    if (replica.you.bindings === drawn && JSON.stringify(hotkeys) === drawnHotkeys) return;
    drawnHotkeys = JSON.stringify(hotkeys);
    drawn = replica.you.bindings;
    /** @type {Map<string, Set<string>>} */
    const actions = new Map();
    for (const binding of byFamily(drawn ?? [])) {
      if (!binding.key) continue; // only a client with controls of its own can reach it
      const label = inputLabel(binding);
      actions.set(label, (actions.get(label) ?? new Set()).add(keyLabel(binding.key)));
    }
    for (const { label, key } of hotkeys) actions.set(label, (actions.get(label) ?? new Set()).add(key));
    root.hidden = actions.size === 0;
    root.classList.toggle("long", actions.size > MOST_IN_ONE_COLUMN);
    list.replaceChildren();
    for (const [label, keys] of actions) {
      const caps = [...keys].map((key) => el("kbd", null, key));
      list.append(el("div", null, el("dt", null, label), el("dd", null, caps)));
    }
  });
}

/**
 * Brings together the bindings whose tags have one parent, such as the four of walking.
 * @param {Binding[]} bindings
 */
function byFamily(bindings) {
  const family = (/** @type {Binding} */ { tag = "" }) => tag.replace(/[^.]*$/, "");
  const families = bindings.map(family);
  return bindings.toSorted((a, b) => families.indexOf(family(a)) - families.indexOf(family(b)));
}
