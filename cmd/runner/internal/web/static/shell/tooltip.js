// One tooltip for the whole page. It hangs on the body, so that a list that scrolls does not clip it.

import { el } from "../dom.js";

const GAP = 8;
const tooltip = el("div", { class: "hud-tooltip", role: "tooltip" });
/** @type {HTMLElement | null} */
let owner = null;
/** @type {Event | null} The focus that has its tooltip already, so that the innermost of nested elements wins. */
let answered = null;

// An element that is removed is never left by the pointer.
const removals = new MutationObserver(() => owner?.isConnected || hideTooltip());
window.addEventListener("resize", place);
window.addEventListener("scroll", place, true);

/**
 * Shows content beside an element while the pointer or the keyboard's focus is on it, or inside it.
 * @param {HTMLElement} node
 * @param {() => Node | null} content
 * @returns {() => void} Draws it afresh, if it is showing.
 */
export function attachTooltip(node, content) {
  const show = () => {
    const body = content();
    if (!body) return hideTooltip();
    owner = node;
    tooltip.replaceChildren(body);
    document.body.append(tooltip);
    removals.observe(document.body, { childList: true, subtree: true });
    place();
  };
  node.addEventListener("pointerenter", show);
  node.addEventListener("focusin", (event) => {
    if (event === answered) return;
    answered = event;
    show();
  });
  node.addEventListener("pointerleave", hideTooltip);
  node.addEventListener("focusout", hideTooltip);
  return () => {
    if (owner === node) show();
  };
}

function place() {
  if (!owner) return;
  const box = owner.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  const above = box.top - GAP - height;
  tooltip.style.left = `${Math.max(GAP, Math.min(innerWidth - GAP - width, box.left + (box.width - width) / 2))}px`;
  tooltip.style.top = `${above >= GAP ? above : box.bottom + GAP}px`;
}

export function hideTooltip() {
  owner = null;
  tooltip.remove();
  removals.disconnect();
}
