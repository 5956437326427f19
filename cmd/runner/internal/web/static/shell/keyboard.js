/** @import { Controls } from "./controls.js" */
/** @import { ScreenKeys } from "./screens/keys.js" */

import { Modifiers } from "./modifiers.js";

const SAME_NAME =
  /^(F([1-9]|1[0-2])|Space|Enter|Escape|Tab|Backspace|Delete|Insert|Home|End|PageUp|PageDown|CapsLock)$/;
const SLIDER_KEYS = new Set(["Up", "Down", "Left", "Right", "Home", "End", "PageUp", "PageDown"]);
const BUTTON_KEYS = new Set(["Space", "Enter"]);
const BROWSER_KEYS = new Set(["F5", "F11", "F12", "Escape"]);

/**
 * Passes keys to the game, except those meant for the browser, the page's own controls or a screen. No key is both.
 * @param {Controls} controls
 * @param {ScreenKeys} screenKeys
 */
export function listenToKeyboard(controls, screenKeys) {
  const modifiers = new Modifiers(controls);
  // A button keeps the focus after a click, and Space should then jump. It is the button's only if Tab led there.
  let tabbing = false;
  window.addEventListener("pointerdown", () => (tabbing = false), true);
  window.addEventListener("focusin", ({ target }) => takesText(target) && controls.releaseAll());
  // A list takes every key, so one that was picked from with the mouse hands them back. A modal screen keeps them.
  window.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && !tabbing && !target.closest("#modals")) target.blur();
  });

  window.addEventListener("keydown", (event) => {
    const key = keyName(event.code);
    const captured = document.pointerLockElement !== null;
    if (key === "Escape" && captured && !takesText(event.target)) return document.exitPointerLock();
    if (key === "Tab" && !captured) tabbing = true;
    // macOS reports no releases while Command is down.
    if (event.metaKey) controls.releaseAll();
    const shortcut = !key || event.metaKey || isShortcut(event, key);
    const forThePage = !captured && isForThePage(event, key);
    if (screenKeys.press(event, key, { tabbing, forThePage, shortcut })) {
      modifiers.drop();
      return;
    }
    if (shortcut || forThePage) {
      modifiers.drop();
      if (key === "Escape") leaveControl(event);
      return;
    }

    if (!tabbing) leaveControl(event);
    const used = event.repeat ? controls.isHeld(key) : modifiers.press(key);
    if (used && !event.ctrlKey && !event.altKey && !BROWSER_KEYS.has(key)) event.preventDefault();
  });

  window.addEventListener("keyup", (event) => {
    const key = keyName(event.code);
    if (modifiers.isDown(key)) event.preventDefault();
    modifiers.release(key);
  });

  /**
   * @param {KeyboardEvent} event
   * @param {string} key
   */
  function isForThePage({ target, defaultPrevented }, key) {
    if (key === "Tab" || defaultPrevented || takesText(target)) return true;
    if (document.body.dataset.screen !== "game" || document.querySelector("dialog[open]")) return true;
    if (key === "Escape" && document.querySelector(":popover-open")) return true;
    if (tabbing && target !== document.body) return key === "Escape" || BUTTON_KEYS.has(key) || SLIDER_KEYS.has(key);
    return isSlider(target) && SLIDER_KEYS.has(key);
  }

  /**
   * With a modifier that the game itself uses, a key is also the game's.
   * @param {KeyboardEvent} event
   * @param {string} key
   */
  function isShortcut(event, key) {
    const foreign = (/** @type {string} */ modifier) =>
      !key.endsWith(modifier) && !modifiers.isDown(`Left${modifier}`) && !modifiers.isDown(`Right${modifier}`);
    return (event.ctrlKey && foreign("Control")) || (event.altKey && foreign("Alt"));
  }
}

/**
 * Takes the focus from a control in the game's screen, so that the key does not press it.
 * @param {KeyboardEvent} event
 */
function leaveControl({ target }) {
  if (document.body.dataset.screen !== "game" || !(target instanceof HTMLElement) || target.closest("dialog")) return;
  // The first Escape empties a search.
  if (!target.matches("[type=search]:not(:placeholder-shown)")) target.blur();
}

/**
 * The protocol's name for the key in a place on the keyboard, or "" if it has none.
 * @param {string} code
 */
function keyName(code = "") {
  if (SAME_NAME.test(code)) return code;
  if (code === "NumpadEnter") return "Enter";
  const modifier = /^(Shift|Control|Alt)(Left|Right)$/.exec(code);
  if (modifier) return modifier[2] + modifier[1];
  return /^(?:Key|Digit|Numpad|Arrow)(\w|Up|Down|Left|Right)$/.exec(code)?.[1] ?? "";
}

/**
 * Reports whether an element has a use for every key, as a field or a list has.
 * @param {EventTarget | null} target
 */
export function takesText(target) {
  if (target instanceof HTMLInputElement) return !["checkbox", "radio", "range", "button"].includes(target.type);
  return target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement;
}

/** @param {EventTarget | null} target */
function isSlider(target) {
  return target instanceof HTMLInputElement && target.type === "range";
}
