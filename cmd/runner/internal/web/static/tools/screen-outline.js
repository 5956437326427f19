// An open screen in the inspector: its props, and its tree with a line for each node.

/** @import { InspectedScreen } from "../protocol.js" */

import { el } from "../dom.js";
import { data } from "./format.js";
import { badge, dim } from "./parts.js";

/** A list entry of a Lua table that also has named fields. */
const INDEX = /^\d+$/;

/** @param {InspectedScreen} inspected */
export function screenOutline({ screen, props, tree }) {
  const hasProps = Object.keys(props ?? {}).length > 0;
  return el(
    "details",
    { class: "sheet-attribute", dataset: { key: screen }, open: true },
    el("summary", null, el("div", { class: "sheet-line" }, screen)),
    el("div", null, hasProps && el("p", null, dim("props "), el("code", null, data(props))), outline(tree ?? {})),
  );
}

/**
 * @param {Record<string, any>} node
 * @returns {HTMLElement}
 */
function outline(node) {
  const { type, key, text, event, payload, enabled, ...rest } = node;
  const fields = Object.entries(rest);
  const children = fields.filter(([name]) => INDEX.test(name)).map(([, child]) => child);
  const others = fields.filter(([name]) => !INDEX.test(name));
  return el(
    "div",
    { class: "outline-node" },
    el(
      "p",
      null,
      el("b", null, type),
      key !== undefined && badge(String(key), "accent"),
      text !== undefined && el("span", null, `“${text}”`),
      enabled === false && badge("disabled", "warn"),
      others.map(([name, value]) => el("code", { class: "tool-dim" }, `${name} = ${data(value)}`)),
    ),
    !!event && el("p", null, dim("sends"), el("code", null, event), !!payload && el("code", null, data(payload))),
    children.map(outline),
  );
}
