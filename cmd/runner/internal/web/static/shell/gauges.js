// The widgets that show one number: bars, labels and cooldown slots.

/** @import { Widget } from "../protocol.js" */
/** @import { View } from "./keyed.js" */
/** @import { Page } from "./session.js" */

import { assetImage, isImage } from "../assets.js";
import { el, setText } from "../dom.js";
import { iconText } from "./icon.js";
import { attachTooltip } from "./tooltip.js";
import { figure, keyLabel, readable } from "./wording.js";

/** @returns {View<Widget>} */
export function bar() {
  const name = el("span");
  const amount = el("span", { class: "hud-figure" });
  const fill = el("div");
  const node = el("div", { class: "hud-bar", role: "meter" }, name, amount, el("div", { class: "hud-track" }, fill));
  return {
    node,
    update({ label = "", value = 0, max = 0 }) {
      // Rounding up keeps a sliver of health from reading as none. Small ranges need their decimals.
      const shown = max >= 10 ? Math.ceil(value) : value;
      setText(name, label);
      setText(amount, max ? `${figure(shown)} / ${figure(max >= 10 ? Math.ceil(max) : max)}` : figure(value));
      fill.style.transform = `scaleX(${max > 0 ? Math.max(0, Math.min(1, value / max)) : Number(value > 0)})`;
      Object.assign(node, { ariaLabel: label, ariaValueNow: shown, ariaValueMax: max });
    },
  };
}

/** @returns {View<Widget>} */
export function label() {
  const name = el("span");
  const amount = el("strong", { class: "hud-figure" });
  return {
    node: el("div", { class: "hud-label" }, name, amount),
    update(widget) {
      setText(name, widget.label ?? "");
      setText(amount, figure(widget.value));
    },
  };
}

/**
 * The server tells when a cooldown ends but not how long it is, so the sweep spans what was left when it was first seen.
 * @param {Widget} _first
 * @param {Page} page
 * @returns {View<Widget>}
 */
export function cooldown(_first, { replica }) {
  const picture = el("span");
  const words = el("span");
  const name = el("span", { class: "hud-cooldown-name" }, picture, words);
  const key = el("kbd");
  const seconds = el("strong", { class: "hud-figure" });
  const count = el("span", { class: "hud-count" });
  const node = el("div", { class: "hud-cooldown" }, key, seconds, name, count);
  let end = 0;
  let length = 0;
  let mostCharges = 0;
  let tip = "";
  let shownImage = "";
  attachTooltip(node, () => (tip ? el("p", null, tip) : null));
  return {
    node,
    update(widget) {
      const { ability = "", ready_at = 0, remaining = 0, charges = 0, active = false, keys } = widget;
      // One that counts events has no end in time, and starts afresh whenever its count goes up.
      const left = remaining || Math.max(0, ready_at - replica.time);
      if (remaining ? remaining > end : ready_at !== end) length = left;
      end = remaining || ready_at;
      mostCharges = Math.max(mostCharges, charges);
      tip = widget.description ?? "";
      const title = widget.label || widget.name || readable(ability);
      const image = isImage(widget.icon) ? widget.icon : "";
      if (image !== shownImage) picture.replaceChildren(...(image ? [assetImage(image), " "] : []));
      shownImage = image;
      setText(words, `${iconText(widget.icon)} ${title}`.trim());
      setText(key, keys?.length ? keyLabel(keys[0]) : "");
      setText(seconds, remaining ? String(remaining) : countdown(left));
      setText(count, mostCharges > 1 ? String(charges) : "");
      node.style.setProperty("--left", `${length > 0 ? left / length : 0}turn`);
      node.classList.toggle("spent", left > 0 && charges === 0);
      node.classList.toggle("active", active);
      node.classList.toggle("described", tip !== "");
    },
  };
}

/** @param {number} seconds Those that are left. Tenths show only near the end, and nothing shows after it. */
export function countdown(seconds) {
  if (seconds <= 0) return "";
  return seconds < 9.95 ? seconds.toFixed(1) : String(Math.round(seconds));
}
