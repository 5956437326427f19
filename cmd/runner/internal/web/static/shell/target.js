/** @import { Widget } from "../protocol.js" */
/** @import { View } from "./keyed.js" */
/** @import { Page } from "./session.js" */

import { el, setText } from "../dom.js";
import { keyLabel, readable } from "./wording.js";

/**
 * The `crosshair` widget: says what a key would do to the entity under the crosshair, which the stage marks.
 * @param {Widget} _first
 * @param {Page} page
 * @returns {View<Widget>}
 */
export function target(_first, { replica }) {
  const key = el("kbd");
  const verb = el("span");
  const name = el("strong");
  const node = el("div", { class: "hud-label" }, key, verb, name);
  return {
    node,
    update({ label, ability = "", keys, entity = 0 }) {
      node.hidden = !entity;
      setText(key, keys?.length ? keyLabel(keys[0]) : "");
      setText(verb, label || readable(ability));
      setText(name, replica.entities.get(entity)?.name ?? "");
    },
  };
}
