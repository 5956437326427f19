/** @import { GameMap, Vector, View } from "../protocol.js" */
/** @import { Body } from "./playback.js" */
/** @import { Box } from "./space.js" */
import { headOf } from "./figures.js";
import { add, clamp, clearShare, distance, dot, mix, mixVectors, poseAt, subtract, UP, vec } from "./space.js";

/** How far the camera keeps from walls and the ground. */
const CLEARANCE = 16;
const ORBIT_DEGREES_PER_SECOND = 4;

/**
 * Pulls a player's view in when something is between it and the pawn. It slides along the line of sight, so the
 * crosshair stays on what `entity:crosshair` finds. It moves sideways only for a wall at the pawn's shoulder, as that does.
 * A fixed camera keeps its place, and the stage sees through what is in its way.
 */
export class Boom {
  #share = 1;

  get pulledIn() {
    return this.#share < 0.9;
  }

  /** @type {(view: View, pawn: Body | undefined, walls: Box[], map: GameMap, seconds: number) => View} */
  pull(view, pawn, walls, map, seconds) {
    const floor = (map.ground ?? -Infinity) + CLEARANCE;
    let { position } = view;
    if (pawn) {
      const head = headOf(pawn);
      const { forward } = poseAt(position, view.yaw, view.pitch);
      const length = Math.max(0, dot(subtract(head, position), forward));
      const shoulder = shortOfWalls(head, add(position, forward, length), walls);
      const end = add(shoulder, forward, -length);

      // A wall that the shoulder is within the clearance of counts only without it.
      let clear = Math.min(clearShare(shoulder, end, walls, CLEARANCE), clearShare(shoulder, end, walls));
      if (end.z < floor && shoulder.z > floor) clear = Math.min(clear, (shoulder.z - floor) / (shoulder.z - end.z));
      this.#share = Math.min(clear, this.#share + seconds * 2);
      position = mixVectors(shoulder, end, this.#share);
    }
    return { ...view, position: { ...position, z: Math.max(position.z, floor) } };
  }
}

/** @type {(from: Vector, to: Vector, walls: Box[]) => Vector} The furthest point on the way with the clearance still ahead of it. */
function shortOfWalls(from, to, walls) {
  const length = distance(from, to);
  if (length === 0) return to;
  const reach = length + CLEARANCE;
  const free = reach * clearShare(from, mixVectors(from, to, reach / length), walls);
  return mixVectors(from, to, Math.max(0, free - CLEARANCE) / length);
}

/** Circles the whole scene, for someone who has no view of their own. */
export class Overview {
  #yaw = 20;
  #pitch = -42;
  #zoom = 1;
  /** @type {{ centre: Vector, radius: number } | undefined} */
  #framed;

  /** @type {(yaw: number, pitch: number) => void} */
  turn(yaw, pitch) {
    this.#yaw += yaw;
    this.#pitch = clamp(this.#pitch + pitch, -89, -3);
  }

  /** @param {number} notches Positive is nearer. */
  approach(notches) {
    this.#zoom = clamp(this.#zoom * 0.88 ** notches, 0.1, 3);
  }

  /** @type {(bodies: Map<number, Body>, map: GameMap, seconds: number) => View} */
  view(bodies, map, seconds) {
    const places = [...(map.boxes ?? []), ...bodies.values()].map(({ position }) => position);
    /** @type {(choose: (a: number, b: number) => number) => Vector} */
    const corner = (choose) =>
      places.reduce((a, b) => vec(choose(a.x, b.x), choose(a.y, b.y), choose(a.z, b.z)), places[0] ?? vec(0, 0, 0));
    const [low, high] = [corner(Math.min), corner(Math.max)];
    const wanted = { centre: mixVectors(low, high, 0.5), radius: clamp(distance(low, high) / 2, 700, 4000) };
    const { centre, radius } = this.#framed ?? wanted;
    const ease = Math.min(1, seconds * 0.5);
    this.#framed = { centre: mixVectors(centre, wanted.centre, ease), radius: mix(radius, wanted.radius, ease) };
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.#yaw += seconds * ORBIT_DEGREES_PER_SECOND;
    const position = add(centre, poseAt(centre, this.#yaw, this.#pitch).forward, -radius * 1.8 * this.#zoom);
    return { position, yaw: this.#yaw, pitch: this.#pitch, roll: 0, fov: 70 };
  }
}

/** Flies wherever it is steered. */
export class FreeCamera {
  /** @param {View} start */
  constructor(start) {
    this.view = { ...start, roll: 0 };
  }

  /** @type {(yaw: number, pitch: number) => void} */
  turn(yaw, pitch) {
    this.view = { ...this.view, yaw: this.view.yaw + yaw, pitch: clamp(this.view.pitch + pitch, -89, 89) };
  }

  /** @param {number} notches Positive is forward. */
  approach(notches) {
    this.fly(vec(notches * 120, 0, 0));
  }

  /**
   * @param {Vector} by Forward and right as it looks, and straight up.
   * @param {number | null} [ground]
   */
  fly(by, ground) {
    const { forward, right, origin } = poseAt(this.view.position, this.view.yaw, this.view.pitch);
    const position = add(add(add(origin, forward, by.x), right, by.y), UP, by.z);
    this.view = { ...this.view, position: { ...position, z: Math.max(position.z, (ground ?? -Infinity) + CLEARANCE) } };
  }
}
