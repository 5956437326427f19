// The nodes that a player works: buttons, toggles, sliders, selects and inputs.
//
// Buttons, toggles and inputs are disabled by `aria-disabled`, so they keep the focus. One Enter too many on the last
// potion then does nothing, and the tooltip can still say why.

/** @import { Host, Part, TreeNode } from "./tree.js" */

import { el, setText } from "../../dom.js";
import { figure, keyLabel, readable } from "../wording.js";
import { Choice } from "./choice.js";
import { iconHolder } from "./picture.js";

/** @param {TreeNode} node */
export function isWorkable({ clickable, disabled }) {
  return clickable === true && !disabled;
}

/**
 * @param {Host} host
 * @returns {Part}
 */
export function button(host) {
  const picture = iconHolder();
  const label = el("span", { class: "screen-label" });
  const badge = el("kbd", { "aria-hidden": true });
  const element = el("button", { class: "pressable" }, picture.element, label, badge);
  /** @type {TreeNode} */
  let current;
  element.addEventListener("click", () => host.click(current));
  return {
    element,
    control: element,
    update(node) {
      current = node;
      describe(element, label, node);
      showHotkey(element, badge, node);
      picture.update(node);
    },
  };
}

/**
 * @param {Host} host
 * @returns {Part}
 */
export function toggle(host) {
  const label = el("span", { class: "screen-label" });
  const element = el("button", { class: "pressable", role: "switch" }, label, el("span", { class: "screen-switch" }));
  /** @type {TreeNode} */
  let current;
  const choice = new Choice((value) => host.click(current, value), show);
  function show() {
    element.ariaChecked = String(choice.value === true);
  }
  element.addEventListener("click", () => isWorkable(current) && choice.pick(choice.value !== true));
  return {
    element,
    control: element,
    update(node) {
      current = node;
      describe(element, label, node);
      choice.follow(node.value);
    },
  };
}

/**
 * @param {Host} host
 * @returns {Part}
 */
export function slider(host) {
  const label = el("span", { class: "screen-label" });
  const amount = el("span", { class: "screen-amount", "aria-hidden": true });
  const control = el("input", { type: "range" });
  /** @type {TreeNode} */
  let current;
  let dragging = false;
  const choice = new Choice((value) => host.click(current, value), show);
  function show() {
    const value = Number(choice.value ?? current.min ?? 0);
    if (!dragging) control.valueAsNumber = value;
    setText(amount, figure(dragging ? control.valueAsNumber : value));
  }

  control.addEventListener("input", () => choice.pick(control.valueAsNumber));
  control.addEventListener("pointerdown", () => {
    if (control.disabled) return;
    dragging = true;
    // The button may come up anywhere, or after the slider has been disabled.
    const drag = new AbortController();
    const drop = () => {
      drag.abort();
      dragging = false;
      show();
    };
    window.addEventListener("pointerup", drop, { signal: drag.signal });
    window.addEventListener("pointercancel", drop, { signal: drag.signal });
  });
  return {
    element: el("label", null, label, amount, control),
    control,
    update(node) {
      current = node;
      describe(control, label, node);
      control.disabled = !isWorkable(node);
      const range = { min: node.min ?? 0, max: node.max ?? 1, step: node.step ?? "any" };
      for (const [name, value] of Object.entries(range)) {
        if (control.getAttribute(name) !== String(value)) control.setAttribute(name, String(value));
      }
      choice.follow(node.value);
    },
  };
}

/**
 * @param {Host} host
 * @returns {Part}
 */
export function select(host) {
  const label = el("span", { class: "screen-label" });
  const control = el("select");
  /** @type {TreeNode} */
  let current;
  let drawnOptions = "";
  const choice = new Choice((value) => host.click(current, value), show);
  // An open list is disturbed by any write, even of what it has already.
  function show() {
    const index = (current.options ?? []).findIndex(({ value }) => value === choice.value);
    if (control.selectedIndex !== index) control.selectedIndex = index;
  }

  // An option's own value is always a text, and the server wants a number back as a number.
  control.addEventListener("change", () => choice.pick(current.options?.[control.selectedIndex]?.value));
  return {
    element: el("label", null, label, control),
    control,
    update(node) {
      current = node;
      describe(control, label, node);
      control.disabled = !isWorkable(node);
      const { options = [] } = node;
      if (JSON.stringify(options) !== drawnOptions) {
        drawnOptions = JSON.stringify(options);
        control.replaceChildren(...options.map(({ value, text }) => el("option", { value: String(value) }, text)));
      }
      choice.follow(node.value);
    },
  };
}

/**
 * @param {Host} host
 * @returns {Part}
 */
export function input(host) {
  const label = el("span", { class: "screen-label" });
  const badge = el("kbd", { "aria-hidden": true });
  const control = el("input", { type: "text", autocomplete: "off", enterKeyHint: "send" });
  /** @type {TreeNode} */
  let current;
  /** Whether the field holds the player's own text, which no update may replace. */
  let edited = false;
  function show() {
    const value = String(current.value ?? "");
    if (!edited && control.value !== value) control.value = value;
  }

  function send() {
    // Without a connection the text would be lost.
    if (!isWorkable(current) || !host.isConnected()) return;
    host.drafts.settle(control);
    // The server ignores a line with a control character, such as a tab that was pasted.
    host.click(current, control.value.replace(/\p{Cc}/gu, " "));
    edited = false;
    show();
  }

  function sendIfChanged() {
    if (control.value !== String(current.value ?? "")) return send();
    host.drafts.settle(control);
    edited = false;
  }

  control.addEventListener("input", () => {
    edited = true;
    host.drafts.keep(control, sendIfChanged);
  });
  control.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.repeat && !isComposing(event)) send();
  });
  return {
    element: el("label", null, label, el("span", { class: "screen-entry" }, control, badge)),
    control,
    update(node) {
      current = node;
      describe(control, label, node);
      showHotkey(control, badge, node);
      control.readOnly = !isWorkable(node);
      if (node.max_length) control.maxLength = node.max_length;
      show();
    },
  };
}

/**
 * Reports whether a key belongs to an input method, as the Enter that picks a Japanese word does.
 * @param {KeyboardEvent} event
 */
export function isComposing(event) {
  // Safari ends the composition before that key, and marks it only by this code.
  return event.isComposing || event.keyCode === 229;
}

/**
 * @param {HTMLElement} control
 * @param {HTMLElement} label
 * @param {TreeNode} node
 */
function describe(control, label, node) {
  setText(label, node.text ?? "");
  control.ariaLabel = node.text || node.tooltip || readable(node.key ?? "");
  control.ariaDisabled = isWorkable(node) ? null : "true";
}

/**
 * @param {HTMLElement} control
 * @param {HTMLElement} badge
 * @param {TreeNode} node
 */
function showHotkey(control, badge, { hotkey }) {
  setText(badge, hotkey ? keyLabel(hotkey) : "");
  control.ariaKeyShortcuts = hotkey ?? null;
  if (hotkey) control.dataset.hotkey = hotkey.toLowerCase();
  else delete control.dataset.hotkey;
}
