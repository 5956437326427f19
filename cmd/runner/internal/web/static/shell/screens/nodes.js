// The types of node, and what they all have in common: a key, a colour, a tooltip, being disabled and being clicked.

/** @import { Host, Part, TreeNode } from "./tree.js" */

import { colour, el } from "../../dom.js";
import { attachTooltip } from "../tooltip.js";
import { column, grid, row, scroll } from "./containers.js";
import { bar, image, table, text } from "./displays.js";
import { button, input, select, slider, toggle } from "./fields.js";
import { items } from "./items.js";

/** @type {Map<string, (host: Host) => Part>} */
const TYPES = new Map(
  Object.entries({ row, column, grid, scroll, text, image, bar, table, button, toggle, slider, select, input, items }),
);

/** Those with a role that says more than "button" would. */
const OWN_ROLE = new Set(["bar", "table"]);

/**
 * @param {string} type One that this page does not know is drawn as a column, so that its children still show.
 * @param {Host} host
 * @returns {Part}
 */
export function createPart(type, host) {
  const part = (TYPES.get(type) ?? column)(host);
  const { element, control } = part;
  element.classList.add("screen-node");
  element.dataset.type = TYPES.has(type) ? type : "column";
  element.classList.toggle("takes-clicks", Boolean(control));

  /** @type {TreeNode} */
  let current = { type };
  /** @type {(() => void) | undefined} */
  let refreshTooltip;
  element.addEventListener("click", ({ target }) => {
    const innermost = target instanceof Element && target.closest(".takes-clicks");
    if (!control && innermost === element) host.click(current);
  });

  return {
    ...part,
    update(node) {
      const tooltipChanged = node.tooltip !== current.tooltip;
      current = node;
      if (node.key) element.dataset.key = node.key;
      // The styles take every other use of the colour from `currentcolor`, so a script's text reaches nothing else.
      element.style.color = colour(node.color, "");
      element.classList.toggle("tinted", element.style.color !== "");
      element.classList.toggle("disabled", node.disabled === true);
      (control ?? element).ariaDescription = node.tooltip ?? null;
      part.update(node);
      if (!control) offerClick(element, node);

      if (!tooltipChanged) return;
      refreshTooltip ??= attachTooltip(element, () => (current.tooltip ? el("div", null, current.tooltip) : null));
      refreshTooltip();
    },
  };
}

/**
 * Makes a node that is no control act as a button while it is clickable.
 * @param {HTMLElement} element
 * @param {TreeNode} node
 */
function offerClick(element, { type, clickable = false, disabled, tooltip }) {
  element.classList.toggle("takes-clicks", clickable);
  element.classList.toggle("pressable", clickable);
  element.ariaDisabled = clickable && disabled ? "true" : null;
  // A tooltip has to be within reach of the keyboard too.
  if (clickable || tooltip) element.tabIndex = 0;
  else element.removeAttribute("tabindex");

  if (OWN_ROLE.has(type)) return;
  // A screen reader does not look inside a button for other controls.
  if (clickable) element.role = element.querySelector(".takes-clicks") ? "group" : "button";
  else element.role = null;
}
