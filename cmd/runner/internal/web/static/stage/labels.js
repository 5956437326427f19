/** @import { Preview, Vector } from "../protocol.js" */
/** @import { Entity } from "../replica.js" */
/** @import { Label } from "./arrange.js" */
/** @import { Lens } from "./lens.js" */
/** @import { Body } from "./playback.js" */
/** @import { Box } from "./space.js" */
import { assetImage, isImage } from "../assets.js";
import { el } from "../dom.js";
import { arrange } from "./arrange.js";
import { boxOf } from "./figures.js";
import { readCueLook, readIcon } from "./look.js";
import { readPaint, toCSS } from "./paint.js";
import { refusalOf } from "./preview.js";
import { add, clamp, clearShare, UP } from "./space.js";

/**
 * What is shown above an entity.
 * @typedef {object} Plate
 * @property {string} name
 * @property {string} [icon] Of an item.
 * @property {string} color Of the name.
 * @property {{ text: string, color: string, plain: boolean }[]} marks
 * @property {{ share: number, color: string }[]} bars
 */

const MOST_PLATES = 48;
const MOST_NUMBERS = 40;
const NUMBER_SECONDS = 1;
/** Changes this close together are summed, since their numbers would cover each other. */
const MERGE_SECONDS = 0.25;
const LEAST_CHANGE = 0.05;
// Centimetres.
const PLATE_RANGE = 6000;
const PICKUP_RANGE = 1100;

/** @type {(color: unknown) => string} */
function css(color) {
  const paint = readPaint(color);
  return paint ? toCSS(paint) : "";
}

/** @type {(entity: Entity, own: boolean) => Plate | null} A player's own name and bars are on its display already. */
function plateOf(entity, own) {
  const { attributes = {}, item } = entity;
  const declared = own ? [] : (entity.bars ?? []);
  const bars = declared
    // An attribute may be concealed, and an empty bar would say that it is zero.
    .filter(({ attribute, max }) => attribute in attributes && (!max || max in attributes))
    .map(({ attribute, max, color }) => ({
      share: clamp((attributes[attribute] ?? 0) / (max ? attributes[max] : 100) || 0, 0, 1),
      color: css(color),
    }))
    .filter(({ share }) => entity.kind !== "structure" || share < 1);
  const marks = (entity.cues ?? []).flatMap(({ tag, look }) => {
    const { icon, paint } = readCueLook(look);
    if (!look) return [{ text: tag.slice(tag.lastIndexOf(".") + 1), color: "", plain: true }];
    const text = readIcon(icon);
    return text ? [{ text, color: toCSS(paint), plain: false }] : [];
  });
  let name = entity.kind === "pawn" && !own && (entity.player || declared.length > 0) ? entity.name : "";
  if (item) name = `${item.name ?? ""}${(item.count ?? 1) > 1 ? ` ×${item.count}` : ""}`;
  const icon = readIcon(item?.icon);
  return name || bars.length > 0 || marks.length > 0 ? { name, icon, color: css(item?.color), marks, bars } : null;
}

/** @type {(icon: string) => HTMLElement | string} */
const faceOf = (icon) => (isImage(icon) ? assetImage(icon) : icon);

/** @type {(plate: Plate) => HTMLElement[]} */
function plateParts({ name, icon, color, marks, bars }) {
  /** @type {(element: HTMLElement, color: string) => HTMLElement} */
  const coloured = (element, color) => {
    element.style.color = color;
    return element;
  };
  const signs = marks.map((mark) =>
    coloured(el("span", { class: mark.plain ? "stage-word" : "" }, faceOf(mark.text)), mark.color),
  );
  const gauges = bars.map((bar) => {
    const fill = coloured(el("div"), bar.color);
    fill.style.width = `${bar.share * 100}%`;
    return el("div", { class: "stage-bar" }, fill);
  });
  return [
    el("div", { class: "stage-marks" }, ...signs),
    coloured(el("div", { class: "stage-name" }, icon ? [faceOf(icon), " "] : [], name), color),
    ...gauges,
  ];
}

/** @type {(body: Body) => Vector} */
function topOf(body) {
  const { pose, size } = boxOf(body);
  return add(pose.origin, UP, size.z / 2 + 18);
}

/** The text over the picture: names, bars, status marks, numbers, and why a piece cannot be placed. */
export class Labels {
  #reason = el("div", { class: "stage-reason", dataset: { role: "preview-reason" }, hidden: true });
  element = el("div", { class: "stage-labels" }, this.#reason);
  /** @type {Map<number, { element: HTMLElement, content: string }>} */
  #plates = new Map();
  /** @type {{ id: number, total: number, element: HTMLElement, at: Vector, time: number, drift: number }[]} */
  #numbers = [];
  #counted = 0;
  #size = { width: 0, height: 0 };

  /** @type {(entity: Entity, change: number, time: number) => void} Floats a gain or a loss up from an entity. */
  count(entity, change, time) {
    if (!entity.position || Math.abs(change) < LEAST_CHANGE) return;
    const { id, position } = entity;
    let number = this.#numbers.findLast(
      (other) => other.id === id && other.total * change > 0 && time - other.time < MERGE_SECONDS,
    );
    if (!number) {
      const { pose, size } = boxOf({ entity, position, yaw: 0 });
      const element = this.element.appendChild(el("div", { class: change > 0 ? "stage-number gain" : "stage-number" }));
      number = {
        id,
        total: 0,
        element,
        at: add(pose.origin, UP, size.z * 0.1),
        time,
        drift: this.#counted++ % 2 ? 1 : -1,
      };
      this.#numbers.push(number);
    }
    number.total += change;
    const amount = Math.abs(number.total);
    number.element.textContent = (change > 0 ? "+" : "−") + amount.toFixed(amount < 1 ? 1 : 0);
    if (this.#numbers.length > MOST_NUMBERS) this.#numbers.shift()?.element.remove();
  }

  clearNumbers() {
    for (const { element } of this.#numbers.splice(0)) element.remove();
  }

  /**
   * @param {{ bodies: Map<number, Body>, preview?: Preview }} world
   * @param {{ lens: Lens, size: { width: number, height: number }, walls: Box[], own: number, time: number }} sight
   */
  update({ bodies, preview }, { lens, size, walls, own, time }) {
    this.#size = size;
    arrange([...this.#updatePlates(bodies, lens, walls, own), ...this.#updateNumbers(lens, time)]);
    const reason = preview ? refusalOf(preview) : "";
    if (this.#reason.textContent !== reason) this.#reason.textContent = reason;
    this.#reason.hidden = !reason;
  }

  /** @type {(bodies: Map<number, Body>, lens: Lens, walls: Box[], own: number) => Label[]} Nearest first. */
  #updatePlates(bodies, lens, walls, own) {
    const inView = [...bodies.values()].flatMap((body) => {
      const plate = plateOf(body.entity, body.entity.id === own);
      const spot = plate && lens.project(topOf(body));
      return plate && spot && spot.depth < (body.entity.item ? PICKUP_RANGE : PLATE_RANGE)
        ? [{ body, plate, spot }]
        : [];
    });
    const shown = new Set();
    const placed = [];
    for (const { body, plate, spot } of inView.sort((a, b) => a.spot.depth - b.spot.depth).slice(0, MOST_PLATES)) {
      const { id, kind } = body.entity;
      if (kind !== "structure" && clearShare(lens.pose.origin, topOf(body), walls) < 1) continue;
      shown.add(id);
      const label = this.#plates.get(id) ?? {
        element: this.element.appendChild(el("div", { class: "stage-plate" })),
        content: "",
      };
      this.#plates.set(id, label);
      const content = JSON.stringify(plate);
      if (label.content !== content) label.element.replaceChildren(...plateParts(plate));
      label.content = content;
      label.element.style.zIndex = String(MOST_PLATES - shown.size);
      placed.push({ element: label.element, spot });
    }
    for (const [id, { element }] of this.#plates) {
      if (shown.has(id)) continue;
      element.remove();
      this.#plates.delete(id);
    }
    return placed.map(({ element, spot }) => this.#label(element, spot, clamp(0.6 + 350 / spot.depth, 0.75, 1.15)));
  }

  /** @type {(lens: Lens, time: number) => Label[]} */
  #updateNumbers(lens, time) {
    while (this.#numbers.length > 0 && time > this.#numbers[0].time + NUMBER_SECONDS)
      this.#numbers.shift()?.element.remove();
    return this.#numbers.flatMap(({ element, at, time: start, drift }) => {
      const left = clamp(1 - (time - start) / NUMBER_SECONDS, 0, 1);
      const spot = lens.project(at);
      const flown = 1 - left ** 2;
      element.style.opacity = String(spot ? Math.min(1, left * 3) : 0);
      if (!spot) return [];
      const label = this.#label(element, spot, 1 + 0.5 * left ** 8);
      return { ...label, x: label.x + drift * (20 + 35 * flown), y: label.y - 60 * flown, side: drift };
    });
  }

  /** @type {(element: HTMLElement, spot: { x: number, y: number }, zoom: number) => Label} */
  #label(element, spot, zoom) {
    return { element, x: spot.x * this.#size.width, y: spot.y * this.#size.height, zoom };
  }
}
