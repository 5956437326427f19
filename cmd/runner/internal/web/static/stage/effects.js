/** @import { GameEvent, Vector } from "../protocol.js" */
/** @import { Entity } from "../replica.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { CueLook } from "./look.js" */
/** @import { Body } from "./playback.js" */
import { boxOf } from "./figures.js";
import { readCueLook } from "./look.js";
import { mixPaints, WHITE } from "./paint.js";
import { add, cube, distance, mixVectors, poseAt, poseToward, turned, UP, vec, within, ZERO } from "./space.js";

/** @typedef {{ look: CueLook, time: number, seed: number, at: Vector, from: Vector, floor: number }} Effect */

const MOST_EFFECTS = 100;
const GRAVITY = 700;

/** @type {(seed: number) => number} From 0 to 1. Particles are functions of time, so they pause and step with the game. */
function noise(seed) {
  const wave = Math.sin(seed * 91.7) * 15731.3;
  return wave - Math.floor(wave);
}

/** @type {(entity: Entity | undefined) => Vector | undefined} */
const centreOf = (entity) => entity?.position && boxOf({ entity, position: entity.position, yaw: 0 }).pose.origin;

/**
 * A cue that names no location is at its pawn's feet, though it is about the whole pawn. The pawn may have walked on since.
 * @type {(location: Vector, entity: Entity | undefined) => boolean}
 */
function isAtFeet(location, entity) {
  const feet = entity?.kind === "pawn" ? entity.position : undefined;
  return feet !== undefined && Math.abs(location.z - feet.z) < 20 && distance(location, feet) < 100;
}

/** The bursts, rings, flashes and beams of cues. */
export class Effects {
  /** @type {Effect[]} */
  #playing = [];
  #started = 0;

  /** @type {(cue: GameEvent, time: number, find: (id: number) => Entity | undefined) => void} */
  start(cue, time, find) {
    const entity = find(cue.entity);
    const feet = entity?.position;
    const at = cue.location && !isAtFeet(cue.location, entity) ? cue.location : centreOf(entity);
    if (!cue.look || !at) return;
    const from = centreOf(find(cue.source)) ?? centreOf(entity) ?? at;
    const floor = entity?.kind === "pawn" && feet ? feet.z : at.z;
    this.#playing.push({ look: readCueLook(cue.look), time, seed: (this.#started++ % 997) * 7.31, at, from, floor });
    if (this.#playing.length > MOST_EFFECTS) this.#playing.shift();
  }

  /** @type {(drawing: Drawing, bodies: Map<number, Body>, time: number) => void} */
  draw(drawing, bodies, time) {
    this.#playing = this.#playing.filter((effect) => time < effect.time + effect.look.duration);
    for (const effect of this.#playing) drawExecuted(drawing, effect, Math.max(0, time - effect.time));
    for (const body of bodies.values()) {
      for (const cue of body.entity.cues ?? []) drawLasting(drawing, readCueLook(cue.look), body, time);
    }
  }
}

/** @type {(drawing: Drawing, effect: Effect, age: number) => void} */
function drawExecuted(drawing, { look, seed, at, from, floor }, age) {
  const { paint } = look;
  const left = 1 - age / look.duration;
  const spread = 1 - left ** 3;
  if (look.ring) drawing.ring({ ...at, z: floor + 4 }, look.ring * (0.2 + 0.8 * spread), paint, Math.min(1, 2 * left));
  if (look.flash) drawing.halo(at, look.flash * (0.7 + 0.6 * spread), mixPaints(paint, WHITE, 0.3 * left), 1.6 * left);
  if (look.beam) {
    const pose = within({ ...poseToward(from, at), origin: mixVectors(from, at, 0.5) }, ZERO, 0, 90);
    const [width, length] = [look.beam * (0.4 + 0.6 * left), distance(from, at)];
    drawing.shape("cylinder", pose, vec(width * 0.4, width * 0.4, length), mixPaints(paint, WHITE, 0.7), 1, 0.95);
    drawing.shape("cylinder", pose, vec(width, width, length), paint, 1, 0.6 * left);
  }
  const reach = Math.max(110, look.ring * 0.8, look.flash * 0.8);
  for (let index = 0; index < look.burst; index++) {
    const [a, b, c] = [noise(seed + index), noise(seed + index + 0.3), noise(seed + index + 0.6)];
    const way = poseAt(at, a * 360, b * 80 - 10);
    const origin = add(add(at, way.forward, reach * (0.35 + 0.65 * c) * spread), UP, (-GRAVITY / 2) * age * age);
    drawing.shape(
      "gem",
      { ...way, origin },
      cube((7 + reach * 0.05 * b) * Math.sqrt(left)),
      mixPaints(paint, WHITE, 0.4 * c),
      0.9,
    );
  }
}

/** @type {(drawing: Drawing, look: CueLook, body: Body, time: number) => void} */
function drawLasting(drawing, { paint, burst, ring, flash }, body, time) {
  const { pose, size } = boxOf(body);
  if (ring) drawing.ring(add(pose.origin, UP, 4 - size.z / 2), ring * (1 + 0.05 * Math.sin(time * 8)), paint, 0.8);
  if (flash) drawing.halo(pose.origin, flash, paint, 0.6);
  for (let index = 0; index < burst; index++) {
    const life = time * 1.3 + index / burst;
    const risen = life % 1;
    const around = poseAt(pose.origin, noise(index + Math.floor(life) * 0.37) * 360);
    const origin = add(
      pose.origin,
      turned(around, vec(size.x * 0.55 * (1 - risen * 0.4), 0, size.z * (risen * 0.9 - 0.3))),
    );
    drawing.shape("gem", { ...around, origin }, vec(16 * (1 - risen), 16 * (1 - risen), 28 * (1 - risen)), paint, 1);
  }
}
