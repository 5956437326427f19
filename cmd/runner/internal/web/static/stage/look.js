// Reads the vocabulary of docs/looks.md. A look is whatever a script wrote, so a field that makes no sense is left out.
/** @import { Vector } from "../protocol.js" */
/** @import { Paint } from "./paint.js" */
/** @import { Shape } from "./meshes.js" */
import { isImage } from "../assets.js";
import { SOLID_SHAPES } from "./meshes.js";
import { readPaint, WHITE } from "./paint.js";
import { clamp, cube, vec } from "./space.js";

/**
 * The fields that a tag can change.
 * @typedef {object} Style
 * @property {Paint[]} paints Empty if it names no colour.
 * @property {Vector} [size]
 * @property {Vector} [offset]
 * @property {number} [yaw]
 * @property {number} [pitch]
 * @property {number} [roll]
 * @property {number} [glow]
 * @property {number} [opacity]
 */

/**
 * @typedef {object} Look
 * @property {Shape} [shape]
 * @property {Style} style
 * @property {{ tag: string, style: Style }[]} when Tags are in lower case.
 * @property {number} spin
 * @property {number} stride
 * @property {string} [holds]
 * @property {string} texture
 * @property {Look[]} parts
 */

/**
 * @typedef {object} CueLook
 * @property {Paint} paint
 * @property {unknown} icon
 * @property {number} burst
 * @property {number} ring
 * @property {number} flash
 * @property {number} beam
 * @property {number} duration
 * @property {string} sound
 * @property {number} volume
 * @property {boolean} loop
 */

const MOST_PARTS = 256;
const DEEPEST = 8;
const LARGEST = 1e6;

/** @type {(value: unknown) => Record<string, unknown>} */
const fields = (value) => (typeof value === "object" && value ? /** @type {Record<string, unknown>} */ (value) : {});

/** @type {(value: unknown, low?: number, high?: number) => number | undefined} */
const number = (value, low = -LARGEST, high = LARGEST) =>
  typeof value === "number" && Number.isFinite(value) ? clamp(value, low, high) : undefined;

/** @type {(value: unknown) => string} */
const text = (value) => (typeof value === "string" ? value : "");

/** @type {(value: unknown, low?: number) => Vector | undefined} */
function vector(value, low) {
  const given = fields(value);
  const [x, y, z] = (Array.isArray(value) ? value : [given.x, given.y, given.z]).map((part) => number(part, low));
  return x === undefined || y === undefined || z === undefined ? undefined : vec(x, y, z);
}

/** @type {(value: unknown) => Style} */
function readStyle(value) {
  const { color, size, offset, yaw, pitch, roll, glow, opacity } = fields(value);
  const side = number(size, 0);
  return {
    paints: [color]
      .flat()
      .map(readPaint)
      .filter((paint) => paint !== undefined),
    size: side === undefined ? vector(size, 0) : cube(side),
    offset: vector(offset),
    yaw: number(yaw),
    pitch: number(pitch),
    roll: number(roll),
    glow: glow === true ? 1 : number(glow, 0, 1),
    opacity: number(opacity, 0, 1),
  };
}

/** @type {(value: unknown, depth: number, room: { parts: number }) => Look} */
function readPart(value, depth, room) {
  const { shape, when, spin, stride, holds, texture, parts } = fields(value);
  const inside = Array.isArray(parts) && depth < DEEPEST ? parts.slice(0, room.parts) : [];
  room.parts -= inside.length;
  return {
    shape: SOLID_SHAPES.find((name) => name === shape),
    style: readStyle(value),
    when: Object.entries(fields(when)).map(([tag, style]) => ({ tag: tag.toLowerCase(), style: readStyle(style) })),
    spin: number(spin) ?? 0,
    stride: number(stride) ?? 0,
    holds: typeof holds === "string" ? holds : undefined,
    texture: text(texture),
    parts: inside.map((part) => readPart(part, depth + 1, room)),
  };
}

/**
 * @template T
 * @param {(given: Record<string, unknown>) => T} read
 * @returns {(value: unknown) => T} Reads each object once, since looks are asked for on every frame.
 */
function remembering(read) {
  /** @type {WeakMap<object, T>} */
  const known = new WeakMap();
  const nothing = {};
  return (value) => {
    const key = typeof value === "object" && value ? value : nothing;
    const result = known.get(key) ?? read(fields(key));
    known.set(key, result);
    return result;
  };
}

export const readLook = remembering((given) => readPart(given, 0, { parts: MOST_PARTS }));

/** @type {(value: unknown) => CueLook} */
export const readCueLook = remembering((given) => ({
  paint: readPaint(given.color) ?? [1, 0.9, 0.65],
  icon: given.icon,
  burst: Math.round(number(given.burst, 0, 200) ?? 0),
  ring: number(given.ring, 0) ?? 0,
  flash: number(given.flash, 0) ?? 0,
  beam: number(given.beam, 0) ?? 0,
  duration: number(given.duration, 0.05, 10) ?? 0.5,
  sound: text(given.sound),
  volume: number(given.volume, 0, 1) ?? 1,
  loop: given.loop === true,
}));

/** @type {(value: unknown) => { ground: Paint, sky: Paint, horizon: Paint, sun: Paint, fog: number, grid: number, texture: string }} */
export const readMapLook = remembering((given) => ({
  ground: readPaint(given.ground) ?? (isImage(given.texture) ? WHITE : [0.36, 0.4, 0.44]),
  sky: readPaint(given.sky) ?? [0.27, 0.48, 0.78],
  horizon: readPaint(given.horizon) ?? [0.76, 0.84, 0.9],
  sun: readPaint(given.sun) ?? [1, 0.96, 0.87],
  fog: number(given.fog, 100) ?? 12000,
  grid: number(given.grid, 0) ?? (isImage(given.texture) ? 0 : 100),
  texture: text(given.texture),
}));

/** @type {(icon: unknown) => string} The name of an icon's image, or its text. An asset that is no image gives "". */
export function readIcon(icon) {
  const face = text(icon) || text(fields(icon).text);
  return face.startsWith("asset:") && !isImage(face) ? "" : face;
}
