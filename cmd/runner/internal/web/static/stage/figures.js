/** @import { Vector } from "../protocol.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Shape } from "./meshes.js" */
/** @import { Paint } from "./paint.js" */
/** @import { Body } from "./playback.js" */
/** @import { Subject } from "./sculpt.js" */
/** @import { Box } from "./space.js" */
import { readLook } from "./look.js";
import { readPaint, WHITE } from "./paint.js";
import { GHOSTLY } from "./scenery.js";
import { sculpt, sculptItem } from "./sculpt.js";
import { add, clamp, cube, distance, entry, mix, poseAt, UP, vec, within } from "./space.js";

/** @typedef {{ outlined: boolean, mark?: Paint, opacity: number }} Finish */
/** @typedef {{ selected: number, marks: Map<number, Paint>, camera: Vector, pulledIn: boolean, own?: Body, veiled: Set<object> }} Sight */

/** @type {Record<string, { shape: Shape, size: Vector, paint: Paint }>} */
const PLAIN = {
  pawn: { shape: "capsule", size: vec(70, 70, 180), paint: [0.62, 0.68, 0.78] },
  projectile: { shape: "sphere", size: cube(20), paint: [1, 0.8, 0.4] },
  pickup: { shape: "gem", size: vec(36, 36, 44), paint: [0.95, 0.85, 0.45] },
  structure: { shape: "box", size: cube(100), paint: [0.66, 0.6, 0.5] },
};

// Seconds.
const POSE_CHANGE = 0.14;
const FLINCH = 0.16;
/** Centimetres walked in two steps, for each centimetre of height. */
const PACE = 1.5;
/** How much of its colour an entity gives up to that of a mark. */
const MARKED = 0.45;
// From the camera to the head of a player's own pawn, in widths of the pawn.
const HIDDEN_WITHIN = 1.4;
const FADED_WITHIN = 4.5;

/** @type {(body: Body) => Box} The box that an entity fills. A pickup has only its look to go by. */
export function boxOf({ entity, position, yaw }) {
  const size = entity.size?.z ? entity.size : (PLAIN[entity.kind] ?? PLAIN.structure).size;
  const lift = entity.kind === "pickup" ? (readLook(entity.look).style.offset?.z ?? 0) : 0;
  return { pose: poseAt(add(position, UP, entity.kind === "pawn" ? size.z / 2 : lift), yaw), size };
}

/** @type {(body: Body) => Vector} */
export const headOf = (body) => add(body.position, UP, boxOf(body).size.z * 0.9);

/** @type {(body: Body, own: Body, camera: Vector, pulledIn: boolean) => number} Keeps pawns from blocking a player's view. */
function opacityOf(body, own, camera, pulledIn) {
  if (body.entity.kind !== "pawn") return 1;
  if (body === own) {
    const widths = distance(camera, headOf(own)) / boxOf(own).size.x;
    if (widths <= HIDDEN_WITHIN) return 0;
    return pulledIn && widths < FADED_WITHIN ? GHOSTLY : 1;
  }
  return entry(headOf(own), camera, boxOf(body), 10) < 1 ? GHOSTLY : 1;
}

/** Draws one entity, and remembers what its animation needs. */
class Figure {
  flinchedAt = -Infinity;
  /** @type {Map<string, number>} */
  #weights = new Map();
  /** @type {Vector | undefined} */
  #position;
  #phase = 0;
  #swing = 0;

  /** @type {(drawing: Drawing, body: Body, time: number, elapsed: number, shown: Finish) => void} */
  draw(drawing, body, time, elapsed, { outlined, mark, opacity }) {
    const { entity, position } = body;
    const box = boxOf(body);
    const pose = { ...box.pose, origin: position };
    const look = readLook(entity.look);
    const flinch = 1 - (time - this.flinchedAt) / FLINCH;
    const passable = entity.kind === "structure" && entity.solid === false;
    const carried = [...(entity.equipped ?? [])];
    /** @type {Subject} */
    const subject = {
      ...(PLAIN[entity.kind] ?? PLAIN.structure),
      size: box.size,
      rarity: readPaint(entity.item?.color),
      standing: entity.kind === "pawn",
      steps: entity.steps,
      variant: entity.player || entity.id,
      opacity: passable ? GHOSTLY : opacity,
      tint: flinch > 0 ? { paint: WHITE, share: 0.7 * Math.min(flinch, 1) } : mark && { paint: mark, share: MARKED },
      outlined,
      time,
      gait: this.#walk(position, box.size.z, elapsed),
      weight: this.#weigher(entity.tags ?? [], elapsed),
      carried,
    };
    sculpt(drawing, look, pose, subject);

    const { x, y, z } = box.size;
    for (const [index, item] of carried.entries()) {
      sculptItem(drawing, item, within(pose, vec(x * 0.3, y * (index % 2 ? -0.6 : 0.6), z * 0.5), 0, -25), subject);
    }
    for (const cue of entity.cues ?? []) {
      const worn = readLook(cue.look);
      if (worn.shape || worn.parts.length > 0) {
        const size = add(box.size, cube(20));
        sculpt(drawing, worn, pose, { ...subject, size, steps: 0, rarity: undefined, outlined: false });
      }
    }
    if (outlined && passable) drawing.shape("box", box.pose, add(box.size, cube(4)), [1, 0.72, 0.2], 1, 0.3);

    const paint = subject.rarity ?? look.style.paints[0] ?? subject.paint;
    if (entity.kind === "pickup") {
      drawing.halo(box.pose.origin, 65, paint, 0.6);
      if (subject.rarity) drawing.halo(add(box.pose.origin, UP, 50), 14, paint, 0.9, 320);
    } else if (entity.kind === "pawn" && look.parts.length === 0 && !look.style.size) {
      const visor = within(pose, vec(x * 0.36, 0, z * 0.8));
      drawing.shape("box", visor, vec(x * 0.32, y * 0.55, z * 0.08), [0.1, 0.12, 0.16], 0, look.style.opacity);
    }
  }

  /** @type {(position: Vector, height: number, elapsed: number) => number} */
  #walk(position, height, elapsed) {
    const from = this.#position ?? position;
    const moved = Math.hypot(position.x - from.x, position.y - from.y);
    this.#position = position;
    if (elapsed > 0) {
      this.#phase += (2 * Math.PI * moved) / (PACE * height);
      this.#swing = mix(this.#swing, Math.min(1, moved / elapsed / 200), Math.min(1, elapsed * 12));
    }
    return Math.sin(this.#phase) * this.#swing;
  }

  /** @type {(tags: string[], elapsed: number) => (tag: string) => number} */
  #weigher(tags, elapsed) {
    /** @type {(tag: string) => number} */
    const held = (tag) => Number(tags.some((own) => `${own.toLowerCase()}.`.startsWith(`${tag}.`)));
    const step = elapsed / POSE_CHANGE;
    for (const [tag, weight] of this.#weights) this.#weights.set(tag, clamp(held(tag), weight - step, weight + step));
    return (tag) => {
      const weight = this.#weights.get(tag) ?? held(tag);
      this.#weights.set(tag, weight);
      return weight * weight * (3 - 2 * weight);
    };
  }
}

/** Draws the entities. */
export class Figures {
  /** @type {Map<number, Figure>} */
  #figures = new Map();
  #time = 0;

  /** @type {(id: number, time: number) => void} Flashes an entity that was hurt. */
  flinch(id, time) {
    const figure = this.#figures.get(id);
    if (figure) figure.flinchedAt = time;
  }

  /** @type {(drawing: Drawing, bodies: Map<number, Body>, time: number, sight: Sight) => void} */
  draw(drawing, bodies, time, { selected, marks, camera, pulledIn, own, veiled }) {
    const elapsed = Math.max(0, time - this.#time);
    this.#time = time;
    for (const id of this.#figures.keys()) if (!bodies.has(id)) this.#figures.delete(id);
    for (const [id, body] of bodies) {
      const figure = this.#figures.get(id) ?? new Figure();
      this.#figures.set(id, figure);
      let opacity = own ? opacityOf(body, own, camera, pulledIn) : 1;
      if (veiled.has(body)) opacity = GHOSTLY;
      const shown = { outlined: id === selected, mark: marks.get(id), opacity };
      if (opacity > 0) figure.draw(drawing, body, time, elapsed, shown);
    }
  }
}
