// Turns ids, keys and numbers into what a player reads.

/** @import { Binding } from "../protocol.js" */

/** @type {Map<string, string>} */
const KEY_LABELS = new Map(
  Object.entries({
    mouseleft: "LMB",
    mouseright: "RMB",
    mousemiddle: "MMB",
    wheelup: "Wheel ↑",
    wheeldown: "Wheel ↓",
    leftshift: "Shift",
    rightshift: "R Shift",
    leftcontrol: "Ctrl",
    rightcontrol: "R Ctrl",
    leftalt: "Alt",
    rightalt: "R Alt",
    escape: "Esc",
    up: "↑",
    down: "↓",
    left: "←",
    right: "→",
  }),
);

/** What inputs do, by their tags in lower case. The runtime gives these tags their meaning, but for the last two. */
const INPUT_LABELS = new Map(
  Object.entries({
    "inputtag.move.forward": "Move forward",
    "inputtag.move.back": "Move back",
    "inputtag.move.left": "Move left",
    "inputtag.move.right": "Move right",
    "input.rotate.up": "Spin piece left",
    "input.rotate.down": "Spin piece right",
    "input.notch.up": "Turn piece left",
    "input.notch.down": "Turn piece right",
    "inputtag.build.confirm": "Place piece",
    "inputtag.build.cancel": "Stop building",
  }),
);

/** @param {Binding} binding */
export function inputLabel({ action = "", tag = "" }) {
  return INPUT_LABELS.get(tag.toLowerCase()) ?? readable(action);
}

/** @param {string} key One of the protocol's keys, in any case. */
export function keyLabel(key) {
  return KEY_LABELS.get(key.toLowerCase()) ?? capitalise(key);
}

/** @param {string} id Such as `mod:fire_ball`, `fire-ball` or `fireBall`, which give "Fire ball". */
export function readable(id) {
  const name = id.slice(id.lastIndexOf(":") + 1);
  const spaced = name.replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (initial) => ` ${initial.toLowerCase()}`);
  return capitalise(spaced.replace(/_|(?<=\p{L})-(?=\p{L})/gu, " "));
}

/** @param {unknown} value A number is given at most two decimals. */
export function figure(value) {
  return String(typeof value === "number" ? Math.round(value * 100) / 100 : (value ?? ""));
}

/** @param {{ file?: string, line?: number, [field: string]: unknown }} fault */
export function placeOf({ file, line }) {
  return file && line ? `${file}:${line}` : (file ?? "");
}

/** @param {string} text */
function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
