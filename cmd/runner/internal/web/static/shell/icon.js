import { colour, el } from "../dom.js";

const LONGEST = 3;
const graphemes = new Intl.Segmenter();

/**
 * Draws a script's `icon`: a short text or `{ text, color }`. Anything else gives the initials of the name.
 * @param {unknown} icon
 * @param {string} name
 */
export function drawIcon(icon, name) {
  const { text, color } = typeof icon === "object" ? Object(icon) : { text: icon, color: undefined };
  const length = typeof text === "string" ? letters(text.trim()).length : 0;
  const node = el("span", { class: "icon", "aria-hidden": true }, length && length <= LONGEST ? text : initials(name));
  node.style.setProperty("--tint", colour(color, `hsl(${hue(name)} 60% 70%)`));
  return node;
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
