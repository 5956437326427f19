// What is in the way of a camera, and what is under a pointer.
/** @import { GameMap, Vector } from "../protocol.js" */
/** @import { Body } from "./playback.js" */
/** @import { Box } from "./space.js" */
import { boxOf, headOf } from "./figures.js";
import { FAR } from "./lens.js";
import { solidsOf } from "./scenery.js";
import { add, clearShare, entry, mixVectors, nearestIn, treadsOf, vec } from "./space.js";

/** @typedef {{ position: Vector, entity: number }} Spot A point of the world, and the entity there, or 0. */

/**
 * @typedef {object} Scene
 * @property {GameMap} map
 * @property {Map<number, Body>} bodies
 * @property {Set<object>} veiled The boxes and bodies that are seen through, and so pointed through.
 */

/** Centimetres around an entity within which a click still picks it. */
const PICK_MARGIN = 10;
/** How far away a ray that meets nothing points. */
const HORIZON = 20000;

/** @type {(body: Body) => boolean} Stairs are mostly air. */
const isWall = ({ entity }) => entity.kind === "structure" && entity.solid !== false && !entity.steps;

/** @type {(scene: Scene) => Box[]} What cannot be seen through. */
export function wallsOf({ map, bodies, veiled }) {
  const boxes = map.boxes.filter((box) => !veiled.has(box));
  const pieces = [...bodies.values()].filter((body) => isWall(body) && !veiled.has(body));
  return [...boxes.flatMap(solidsOf), ...pieces.map(boxOf)];
}

/** @type {(map: GameMap, bodies: Map<number, Body>, pawn: Body, camera: Vector) => Set<object>} The boxes and bodies that hide a pawn. */
export function hiding(map, bodies, pawn, camera) {
  /** @type {(solids: Box[]) => boolean} */
  const hides = (solids) => clearShare(headOf(pawn), camera, solids) < 1;
  const pieces = [...bodies.values()].filter((body) => isWall(body) && hides([boxOf(body)]));
  return new Set([...map.boxes.filter((box) => hides(solidsOf(box))), ...pieces]);
}

/**
 * @param {Scene} scene
 * @param {Vector} from
 * @param {Vector} ray
 * @param {number} level The height that stands in for the ground of a map without one.
 * @param {(body: Body) => boolean} counts
 * @returns {Spot} The first thing on the ray.
 */
export function spotOn({ map, bodies, veiled }, from, ray, level, counts) {
  const end = add(from, ray, FAR);
  const boxes = map.boxes.filter((box) => !veiled.has(box));
  /** @type {(height: number) => number} */
  const shareAt = (height) => (from.z > height && end.z < height ? (from.z - height) / (from.z - end.z) : 1);
  let nearest = Math.min(clearShare(from, end, boxes.flatMap(solidsOf)), shareAt(map.ground ?? -Infinity));
  /** @type {Spot | undefined} */
  let spot;
  for (const [id, body] of bodies) {
    if (veiled.has(body) || !counts(body)) continue;
    for (const box of treadsOf(boxOf(body), body.entity.steps)) {
      const share = entry(from, end, box, body.entity.kind === "structure" ? 0 : PICK_MARGIN);
      if (share >= nearest) continue;
      nearest = share;
      const exact = entry(from, end, box);
      spot = { position: nearestIn(mixVectors(from, end, exact < 1 ? exact : share), box), entity: id };
    }
  }
  if (nearest === 1) nearest = Math.min(shareAt(level), HORIZON / FAR);
  const { x, y, z } = spot?.position ?? mixVectors(from, end, nearest);
  /** @type {(value: number) => number} */
  const round = (value) => Math.round(value * 10) / 10;
  return { position: vec(round(x), round(y), round(z)), entity: spot?.entity ?? 0 };
}
