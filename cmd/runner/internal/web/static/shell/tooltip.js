// One tooltip for the whole page. It hangs on the body, so that a list that scrolls does not clip it.

import { el } from "../dom.js";

const GAP = 8;
const tooltip = el("div", { class: "hud-tooltip", role: "tooltip" });
/** @type {HTMLElement | null} */
let owner = null;
/** @type {Event | null} The focus that has its tooltip already, so that the innermost of nested elements wins. */
let answered = null;

// An element that is removed is never left by the pointer.
const removals = new MutationObserver(() => owner?.isConnected || hide());

/**
 * Shows content beside an element while the pointer or the keyboard's focus is on it, or inside it.
 * @param {HTMLElement} node
 * @param {() => Node | null} content
 * @returns {() => void} Draws it afresh, if it is showing.
 */
export function attachTooltip(node, content) {
  const show = () => {
    const body = content();
    if (!body) return hide();
    owner = node;
    tooltip.replaceChildren(body);
    document.body.append(tooltip);
    removals.observe(document.body, { childList: true, subtree: true });
    const box = node.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = tooltip;
    const above = box.top - GAP - height;
    tooltip.style.left = `${Math.max(GAP, Math.min(innerWidth - GAP - width, box.left + (box.width - width) / 2))}px`;
    tooltip.style.top = `${above >= GAP ? above : box.bottom + GAP}px`;
  };
  node.addEventListener("pointerenter", show);
  node.addEventListener("focusin", (event) => {
    if (event === answered) return;
    answered = event;
    show();
  });
  node.addEventListener("pointerleave", hide);
  node.addEventListener("focusout", hide);
  return () => {
    if (owner === node) show();
  };
}

function hide() {
  owner = null;
  tooltip.remove();
  removals.disconnect();
}
