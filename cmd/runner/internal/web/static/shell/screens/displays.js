// The nodes that only show something.

/** @import { Host, Part } from "./tree.js" */

import { assetURL } from "../../assets.js";
import { el, setText } from "../../dom.js";
import { figure, readable } from "../wording.js";
import { iconHolder } from "./picture.js";

/** @returns {Part} */
export function text() {
  const words = el("span");
  const picture = iconHolder();
  const element = el("div", null, picture.element, words);
  return {
    element,
    update(node) {
      const { text = "", style = "" } = node;
      picture.update(node);
      setText(words, text);
      element.dataset.style = style;
      words.role = style === "title" ? "heading" : null;
      words.ariaLevel = style === "title" ? "3" : null;
    },
  };
}

/** @returns {Part} */
export function image() {
  const picture = el("img", { draggable: false, hidden: true });
  const element = el("div", { class: "missing" }, picture);
  /** @param {boolean} on */
  const showPlaceholder = (on) => {
    picture.hidden = on;
    element.classList.toggle("missing", on);
  };
  // The styles set a width, and that of an upright picture is only a share of its longer side.
  picture.addEventListener("load", () => {
    const share = Math.min(1, picture.naturalWidth / picture.naturalHeight || 1);
    picture.style.setProperty("--width-share", String(share));
  });
  picture.addEventListener("error", () => showPlaceholder(true));
  return {
    element,
    update({ image = "", key = "", tooltip, clickable, size }) {
      element.classList.toggle("sized", Boolean(size));
      element.style.setProperty("--side", size ? `${Number(size)}px` : null);
      picture.alt = tooltip ?? "";
      element.ariaLabel = clickable ? (tooltip ?? readable(key)) : null;
      const url = assetURL(image) ?? null;
      if (url === picture.getAttribute("src")) return;
      showPlaceholder(url === null);
      if (url === null) picture.removeAttribute("src");
      else picture.src = url;
    },
  };
}

/** @returns {Part} */
export function bar() {
  const name = el("span", { class: "screen-label" });
  const amount = el("span", { class: "screen-amount" });
  const fill = el("div");
  const element = el("div", { role: "meter" }, name, amount, el("div", { class: "screen-track" }, fill));
  return {
    element,
    update({ text = "", key = "", value, max = 1 }) {
      const now = Number(value ?? 0);
      const share = max > 0 ? Math.max(0, Math.min(1, now / max)) : 0;
      const shown = max === 1 ? `${Math.round(share * 100)}%` : `${figure(now)} / ${figure(max)}`;
      setText(name, text);
      setText(amount, shown);
      fill.style.transform = `scaleX(${share})`;
      element.ariaLabel = text || readable(key) || "Progress";
      element.ariaValueNow = String(now);
      element.ariaValueMax = String(max);
    },
  };
}

/**
 * @param {Host} host
 * @returns {Part}
 */
export function table(host) {
  const head = el("thead");
  const body = el("tbody");
  let drawn = "";
  return {
    element: el("div", null, el("table", null, head, body)),
    update({ headers = [], rows = [] }) {
      const you = host.playerName();
      const content = JSON.stringify([headers, rows, you]);
      if (content === drawn) return;
      drawn = content;

      const width = Math.max(headers.length, ...rows.map((cells) => cells.length));
      const classes = Array.from({ length: width }, (_, index) => (holdsNumbers(rows, index) ? "number" : ""));
      const titles = classes.map((name, index) => el("th", { class: name, scope: "col" }, headers[index]));
      head.replaceChildren(el("tr", null, titles));
      head.hidden = headers.length === 0;
      const lines = rows.map((cells) =>
        el(
          "tr",
          { "aria-current": cells.includes(you) ? "true" : undefined },
          classes.map((name, index) => el("td", { class: name }, figure(cells[index]))),
        ),
      );
      body.replaceChildren(...lines);
    },
  };
}

/**
 * One number is enough, so that a dash in place of another does not send the column to the left.
 * @param {unknown[][]} rows
 * @param {number} column
 */
function holdsNumbers(rows, column) {
  return rows.some((cells) => typeof cells[column] === "number");
}
