// Vectors and poses in the world's left-handed axes: X forward, Y right, Z up.
/** @import { Vector } from "../protocol.js" */

/** @typedef {{ origin: Vector, forward: Vector, right: Vector, up: Vector }} Pose */
/** @typedef {{ pose: Pose, size: Vector }} Box A box around the origin of its pose. */

export const RADIANS = Math.PI / 180;

/** @type {(x: number, y: number, z: number) => Vector} */
export const vec = (x, y, z) => ({ x, y, z });
export const ZERO = vec(0, 0, 0);
export const UP = vec(0, 0, 1);

/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const add = (a, b, times = 1) => vec(a.x + b.x * times, a.y + b.y * times, a.z + b.z * times);
/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => add(a, b, -1);
/** @type {(a: Vector, times: number) => Vector} */
export const scale = (a, times) => add(ZERO, a, times);
/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a.x * b.x + a.y * b.y + a.z * b.z;
/** @type {(a: Vector, b: Vector) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
/** @type {(side: number) => Vector} */
export const cube = (side) => vec(side, side, side);
/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
/** @type {(a: number, b: number, share: number) => number} */
export const mix = (a, b, share) => a + (b - a) * share;
/** @type {(a: Vector, b: Vector, share: number) => Vector} */
export const mixVectors = (a, b, share) => vec(mix(a.x, b.x, share), mix(a.y, b.y, share), mix(a.z, b.z, share));
/** @type {(a: number, b: number, share: number) => number} By the shortest arc. */
export const mixAngles = (a, b, share) => a + (b - a - 360 * Math.round((b - a) / 360)) * share;

/**
 * @param {Vector} origin
 * @returns {Pose} Positive pitch raises the nose, and positive roll lowers the right side.
 */
export function poseAt(origin, yaw = 0, pitch = 0, roll = 0) {
  const [sy, cy] = [Math.sin(yaw * RADIANS), Math.cos(yaw * RADIANS)];
  const [sp, cp] = [Math.sin(pitch * RADIANS), Math.cos(pitch * RADIANS)];
  const forward = vec(cp * cy, cp * sy, sp);
  const right = vec(-sy, cy, 0);
  const up = vec(-sp * cy, -sp * sy, cp);
  if (!roll) return { origin, forward, right, up };
  const [sr, cr] = [Math.sin(roll * RADIANS), Math.cos(roll * RADIANS)];
  return { origin, forward, right: add(scale(right, cr), up, -sr), up: add(scale(up, cr), right, sr) };
}

/** @type {(from: Vector, to: Vector) => Pose} */
export function poseToward(from, to) {
  const { x, y, z } = subtract(to, from);
  return poseAt(from, Math.atan2(y, x) / RADIANS, Math.atan2(z, Math.hypot(x, y)) / RADIANS);
}

/** @type {(pose: Pose, local: Vector) => Vector} */
export function turned({ forward: f, right: r, up: u }, { x, y, z }) {
  return vec(f.x * x + r.x * y + u.x * z, f.y * x + r.y * y + u.y * z, f.z * x + r.z * y + u.z * z);
}

/** @type {(pose: Pose, world: Vector) => Vector} The inverse of `turned`. */
export const unturned = (pose, world) => vec(dot(pose.forward, world), dot(pose.right, world), dot(pose.up, world));

/**
 * @param {Pose} parent
 * @param {Vector} offset
 * @returns {Pose} The pose that has this offset and these angles within the parent.
 */
export function within(parent, offset, yaw = 0, pitch = 0, roll = 0) {
  const origin = add(parent.origin, turned(parent, offset));
  if (!yaw && !pitch && !roll) return { origin, forward: parent.forward, right: parent.right, up: parent.up };
  const { forward, right, up } = poseAt(ZERO, yaw, pitch, roll);
  return { origin, forward: turned(parent, forward), right: turned(parent, right), up: turned(parent, up) };
}

const MOST_STEPS = 100;

/** @type {(box: Box, steps?: number) => Box[]} The steps of stairs that fill a box and rise along its X, or else the box. */
export function treadsOf(box, steps = 0) {
  if (steps < 2) return [box];
  const { pose, size } = box;
  const count = Math.min(steps, MOST_STEPS);
  return Array.from({ length: count }, (_, index) => {
    const tread = vec(size.x / count, size.y, (size.z * (index + 1)) / count);
    return { pose: within(pose, vec((index + 0.5) * tread.x - size.x / 2, 0, (tread.z - size.z) / 2)), size: tread };
  });
}

/** @type {(point: Vector, box: Box) => Vector} The nearest point of the box. */
export function nearestIn(point, { pose, size }) {
  const { x, y, z } = unturned(pose, subtract(point, pose.origin));
  /** @type {(value: number, side: number) => number} */
  const inside = (value, side) => clamp(value, -side / 2, side / 2);
  return add(pose.origin, turned(pose, vec(inside(x, size.x), inside(y, size.y), inside(z, size.z))));
}

const AXES = /** @type {const} */ (["x", "y", "z"]);

/**
 * @param {Vector} from
 * @param {Vector} to
 * @param {Box} box
 * @param {number} [margin] Grows the box on every side.
 * @returns {number} The share of the way at which the segment enters the box: 1 if it misses, or starts inside.
 */
export function entry(from, to, { pose, size }, margin = 0) {
  const start = unturned(pose, subtract(from, pose.origin));
  const way = unturned(pose, subtract(to, from));
  let [enter, leave] = [-Infinity, Infinity];
  for (const axis of AXES) {
    const half = size[axis] / 2 + margin;
    const [a, b] = [(-half - start[axis]) / way[axis], (half - start[axis]) / way[axis]];
    enter = Math.max(enter, Math.min(a, b));
    leave = Math.min(leave, Math.max(a, b));
  }
  return enter >= 0 && enter <= leave ? Math.min(enter, 1) : 1;
}

/** @type {(from: Vector, to: Vector, boxes: Box[], margin?: number) => number} The least `entry`. */
export const clearShare = (from, to, boxes, margin = 0) =>
  boxes.reduce((share, box) => Math.min(share, entry(from, to, box, margin)), 1);
