// What a designer has drawn over the world: walkable ground, a path, and the shapes of targeting and traces.
/** @import { Message, Path, Shape, Vector } from "../protocol.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Paint } from "./paint.js" */
/** @import { Body } from "./playback.js" */
import { add, cube, distance, mixVectors, poseAt, poseToward, UP, vec, within, ZERO } from "./space.js";

/** @typedef {"walkable" | "path" | "targeting" | "traces"} OverlayName */

/** @type {Record<OverlayName | "hit", Paint>} */
export const OVERLAY_PAINTS = {
  walkable: [0.2, 0.85, 0.6],
  path: [1, 1, 1],
  targeting: [1, 0.75, 0.15],
  traces: [0.3, 0.75, 1],
  hit: [1, 0.25, 0.3],
};

/** Seconds of the game, so that a shape stays while that is paused. */
const FADE = 1.2;
/** Of targeting and of traces each. */
const MOST_SHAPES = 200;
/** Centimetres above a floor, where a flat thing does not flicker against it. */
const LIFT = 2;
const KNEE = 50;
const DEGREES_PER_SIDE = 7.5;

export class Overlays {
  /** @type {Vector[][]} */
  walkable = [];
  /** @type {Path | null} */
  path = null;
  /** @type {Shape[]} */
  targeting = [];
  /** @type {Shape[]} */
  traces = [];
  /** @type {Set<OverlayName>} */
  #on = new Set();

  /** @param {Set<OverlayName>} on */
  show(on) {
    this.#on = new Set(on);
    this.#keepOnly(on);
  }

  /** @param {Set<OverlayName>} kept */
  #keepOnly(kept) {
    if (!kept.has("walkable")) this.walkable = [];
    if (!kept.has("path")) this.path = null;
    if (!kept.has("targeting")) this.targeting = [];
    if (!kept.has("traces")) this.traces = [];
  }

  /** @type {(message: Message) => boolean} Whether the message was about overlays. */
  receive(message) {
    if (message.type === "walkable") {
      this.walkable = message.polygons.map((corners) => corners.map(lifted));
    } else if (message.type === "path") {
      this.path = message;
    } else if (message.type === "shapes") {
      this.traces = [...this.traces, ...message.shapes.filter(({ kind }) => kind === "trace")].slice(-MOST_SHAPES);
      this.targeting = [...this.targeting, ...message.shapes.filter(({ kind }) => kind !== "trace")].slice(
        -MOST_SHAPES,
      );
    } else {
      if (message.type === "snapshot" && message.reason !== "content") this.#keepOnly(new Set());
      return false;
    }
    // It may have been on its way when its overlay was turned off.
    this.#keepOnly(this.#on);
    return true;
  }

  /** @type {(drawing: Drawing, bodies: Map<number, Body>, time: number) => void} */
  draw(drawing, bodies, time) {
    for (const corners of this.walkable) drawing.polygon(corners, OVERLAY_PAINTS.walkable, 0.35);
    if (this.path) drawPath(drawing, this.path, bodies);
    /** @type {(shape: Shape) => boolean} */
    const lingers = (shape) => time < shape.time + FADE;
    this.targeting = this.targeting.filter(lingers);
    this.traces = this.traces.filter(lingers);
    for (const shape of [...this.targeting, ...this.traces]) {
      if (shape.time <= time) drawShape(drawing, shape, 1 - (time - shape.time) / FADE);
    }
  }
}

/** @type {(point: Vector) => Vector} */
const lifted = (point) => add(point, UP, LIFT);

/** @type {(centre: Vector, radius: number, yaw?: number, angle?: number) => Vector[]} Level, and to both sides of the yaw. */
function arc(centre, radius, yaw = 0, angle = 360) {
  const sides = Math.max(1, Math.ceil(angle / DEGREES_PER_SIDE));
  return Array.from({ length: sides + 1 }, (_, side) =>
    add(centre, poseAt(ZERO, yaw + angle * (side / sides - 0.5)).forward, radius),
  );
}

/** @type {(drawing: Drawing, path: Path, bodies: Map<number, Body>) => void} */
function drawPath(drawing, { entity = 0, route }, bodies) {
  const start = bodies.get(entity)?.position;
  if (!route || !start) return;
  const paint = route.blocked ? OVERLAY_PAINTS.hit : OVERLAY_PAINTS.path;
  /** @type {(point: Vector) => Vector} */
  const raised = (point) => add(point, UP, 4 * LIFT);
  // Between two corners the floor may be a step above the straight line, and would hide it.
  const line = [start, ...route.corners].map((point) => add(point, UP, KNEE));
  drawing.line(line, paint, 1);
  for (const corner of line.slice(1)) drawing.shape("sphere", poseAt(corner), cube(16), paint, 1);
  drawing.line(arc(raised(route.goal), 35), paint, 1);
  drawing.line([route.goal, add(route.goal, UP, 120)], paint, 1);
}

/** @type {(drawing: Drawing, shape: Shape, strength: number) => void} */
function drawShape(
  drawing,
  { kind, from, to, radius = 0, yaw = 0, range = 0, angle = 0, size = ZERO, hits = [] },
  strength,
) {
  const paint = kind === "trace" ? OVERLAY_PAINTS.traces : OVERLAY_PAINTS.targeting;
  const fill = 0.22 * strength;
  if (kind === "cone") {
    const apex = add(from, UP, 2 * LIFT);
    const corners = [apex, ...arc(apex, range, yaw, angle)];
    drawing.polygon(corners, paint, fill);
    drawing.line([...corners, apex], paint, strength);
  } else if (kind === "box") {
    drawing.shape("box", within(poseAt(lifted(from), yaw), vec(size.x / 2, 0, size.z / 2)), size, paint, 1, fill);
  } else {
    drawing.line([from, to], paint, strength);
    if (radius > 0) {
      drawing.shape("sphere", poseAt(to), cube(2 * radius), paint, 1, fill);
      drawing.line(arc(lifted(to), radius), paint, strength);
    }
    if (radius > 0 && kind === "trace") {
      // A cylinder's axis is its Z.
      const along = within({ ...poseToward(from, to), origin: mixVectors(from, to, 0.5) }, ZERO, 0, 90);
      drawing.shape("cylinder", along, vec(2 * radius, 2 * radius, distance(from, to)), paint, 1, fill);
    }
  }
  for (const hit of hits) {
    if (kind === "trace") drawing.shape("gem", poseAt(hit), cube(26), OVERLAY_PAINTS.hit, 1, strength);
    else drawing.line(arc(add(hit, UP, 3 * LIFT), 55), OVERLAY_PAINTS.hit, strength);
  }
}
