import { assetImage, isImage } from "../assets.js";
import { colour, el } from "../dom.js";

const LONGEST = 3;
const graphemes = new Intl.Segmenter();

/**
 * Draws a script's `icon`: an image, a short text or `{ text, color }`. Anything else gives the initials of the name.
 * @param {unknown} icon
 * @param {string} name
 */
export function drawIcon(icon, name) {
  const { color } = Object(icon);
  const face = isImage(icon) ? assetImage(icon) : iconText(icon) || initials(name);
  const node = el("span", { class: "icon", "aria-hidden": true }, face);
  node.style.setProperty("--tint", colour(color, `hsl(${hue(name)} 60% 70%)`));
  return node;
}

/**
 * Returns the text of a script's `icon`, or "" if it has none that is short enough to be one.
 * @param {unknown} icon
 * @returns {string}
 */
export function iconText(icon) {
  const text = typeof icon === "object" ? Object(icon).text : icon;
  const length = typeof text === "string" ? letters(text.trim()).length : 0;
  return length && length <= LONGEST ? text : "";
}

/** @param {string} text */
function letters(text) {
  return Array.from(graphemes.segment(text), ({ segment }) => segment);
}

/** @param {string} name */
function initials(name) {
  const [first = "?", second] = name.match(/[\p{L}\p{N}][\p{L}\p{N}'’]*/gu) ?? [];
  return second ? (letters(first)[0] + letters(second)[0]).toUpperCase() : letters(first).slice(0, 2).join("");
}

/** @param {string} name */
function hue(name) {
  return [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
}
