/** @import { Vector } from "../protocol.js" */
/** @import { Shape } from "./meshes.js" */
/** @import { Paint } from "./paint.js" */
/** @import { Pose } from "./space.js" */
import { add, cube, distance, mixVectors, poseAt, poseToward, subtract, UP, vec, ZERO } from "./space.js";

/** The numbers of one instance: three axes, each with its size; the origin and the glow; the paint and the opacity. */
export const INSTANCE_FLOATS = 20;

const OUTLINE_WIDTH = 7;
/** @type {Paint} */
const OUTLINE_PAINT = [1, 0.72, 0.2];
/** The width of a line, for each centimetre that it is from the camera. */
const LINE_WIDTH = 0.0045;
const FLAT = poseAt(ZERO, 0, 90);

/** The instances of one shape, with one texture or none, in one layer. */
class Batch {
  data = new Float32Array(INSTANCE_FLOATS * 16);
  count = 0;

  /**
   * @param {Shape} shape
   * @param {string} texture The name of an asset, or "".
   */
  constructor(shape, texture) {
    this.shape = shape;
    this.texture = texture;
  }

  /** @type {(pose: Pose, size: Vector, paint: Paint, glow: number, opacity: number) => void} */
  push({ origin: o, forward: f, right: r, up: u }, { x, y, z }, [red, green, blue], glow, opacity) {
    const at = this.count++ * INSTANCE_FLOATS;
    if (at === this.data.length) {
      const larger = new Float32Array(at * 2);
      larger.set(this.data);
      this.data = larger;
    }
    this.data.set(
      [f.x, f.y, f.z, x, r.x, r.y, r.z, y, u.x, u.y, u.z, z, o.x, o.y, o.z, glow, red, green, blue, opacity],
      at,
    );
  }
}

/** @typedef {Map<string, Batch>} Layer */

/** @type {(layer: Layer, shape: Shape, texture?: string) => Batch} */
function batchOf(layer, shape, texture = "") {
  const key = shape + texture;
  const batch = layer.get(key) ?? new Batch(shape, texture);
  layer.set(key, batch);
  return batch;
}

/** What one frame shows, sorted into the layers that the renderer draws. */
export class Drawing {
  /** @type {Record<"solid" | "outline" | "glass" | "light", Layer>} */
  layers = { solid: new Map(), outline: new Map(), glass: new Map(), light: new Map() };
  #camera = FLAT;

  /** @param {Pose} camera What halos will face. */
  begin(camera) {
    this.#camera = camera;
    for (const layer of Object.values(this.layers)) for (const batch of layer.values()) batch.count = 0;
  }

  /** @type {(shape: Shape, pose: Pose, size: Vector, paint: Paint, glow?: number, opacity?: number, texture?: string) => void} */
  shape(shape, pose, size, paint, glow = 0, opacity = 1, texture = "") {
    if (opacity <= 0.01) return;
    batchOf(opacity < 1 ? this.layers.glass : this.layers.solid, shape, texture).push(pose, size, paint, glow, opacity);
  }

  /** @type {(shape: Shape, pose: Pose, size: Vector) => void} */
  outline(shape, pose, size) {
    batchOf(this.layers.outline, shape).push(pose, add(size, cube(OUTLINE_WIDTH)), OUTLINE_PAINT, 1, 1);
  }

  /** @type {(corners: Vector[], paint: Paint, opacity: number) => void} Unlit. All of it must be in sight of its first corner. */
  polygon(corners, paint, opacity) {
    const [origin] = corners;
    for (let index = 2; index < corners.length; index++) {
      const [forward, right] = [subtract(corners[index - 1], origin), subtract(corners[index], origin)];
      this.shape("triangle", { origin, forward, right, up: UP }, cube(1), paint, 1, opacity);
    }
  }

  /** @type {(points: Vector[], paint: Paint, opacity: number) => void} Unlit, and about as wide on the screen at any distance. */
  line(points, paint, opacity) {
    for (let index = 1; index < points.length; index++) {
      const [from, to] = [points[index - 1], points[index]];
      const width = LINE_WIDTH * Math.min(distance(from, this.#camera.origin), distance(to, this.#camera.origin));
      const pose = { ...poseToward(from, to), origin: mixVectors(from, to, 0.5) };
      this.shape("box", pose, vec(distance(from, to), width, width), paint, 1, Math.min(opacity, 0.99));
    }
  }

  /** @type {(centre: Vector, radius: number, paint: Paint, strength: number, height?: number) => void} A soft light. */
  halo(centre, radius, paint, strength, height = 2 * radius) {
    const pose = { ...this.#camera, origin: centre };
    batchOf(this.layers.light, "card").push(pose, vec(1, 2 * radius, height), paint, 0, strength);
  }

  /** @type {(centre: Vector, radius: number, paint: Paint, strength: number) => void} A level ring of light. */
  ring(centre, radius, paint, strength) {
    batchOf(this.layers.light, "card").push({ ...FLAT, origin: centre }, cube(2 * radius), paint, 1, strength);
  }
}
