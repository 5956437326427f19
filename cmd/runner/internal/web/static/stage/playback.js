/** @import { GameEvent, Preview, Vector, View, You } from "../protocol.js" */
/** @import { Entity, Replica } from "../replica.js" */
import { add, clamp, distance, mix, mixAngles, mixVectors, UP } from "./space.js";
import { Timing } from "./timing.js";

/**
 * The world as one message left it. Nothing slides into a `cut`, which is what a snapshot makes.
 * @typedef {{ time: number, entities: Map<number, Entity>, you: Partial<You>, pawn: number, events: GameEvent[], cut: boolean }} Frame
 */
/** @typedef {{ entity: Entity, position: Vector, yaw: number }} Body An entity where it is to be drawn. */
/**
 * The world at the moment on show.
 * @typedef {object} World
 * @property {Map<number, Entity>} entities
 * @property {Map<number, Body>} bodies
 * @property {number} pawn The player's own, or 0.
 * @property {number} pitch Of that pawn's aim.
 * @property {View} [view]
 * @property {Preview} [preview]
 */

const MOST_FRAMES = 90;
/** Seconds for which a finished game's last effects play on. */
const EPILOGUE = 3;
// Centimetres a second. Whatever moves faster than the first has teleported. So has a pawn that starts faster than the second.
const TOP_SPEED = 9000;
const TOP_START = 3000;
/** Centimetres that anything may move between two frames. */
const SHORTEST_TELEPORT = 150;
const PICKUP_FLIGHT = 0.5;

/** Plays the replica's recent states back smoothly, a little behind the server. */
export class Playback {
  /** The game time being shown. */
  time = 0;
  #replica;
  /** @type {Frame[]} The one at or before `time`, and those after it. */
  #frames = [];
  /** @type {Frame | undefined} The one before those. */
  #passed;
  #timing = new Timing();

  /** @param {Replica} replica */
  constructor(replica) {
    this.#replica = replica;
    this.restart();
  }

  restart() {
    this.#frames = [];
    this.#passed = undefined;
    this.#timing.reset();
    this.time = this.#replica.time;
    this.cut();
  }

  /**
   * Takes the replica's present state, after an update.
   * @param {GameEvent[]} events What happened on the way there.
   * @param {number} now When it arrived, in seconds of real time.
   */
  record(events, now) {
    const { status, time } = this.#replica;
    const before = this.#frames[this.#frames.length - 1].time;
    if (status.paused) this.#timing.reset();
    else if (time > before) this.#timing.arrive(now, before, status.speed);
    this.#push(events, false);
  }

  /** Takes the replica's present state, which does not follow from the last. */
  cut() {
    this.#push([], true);
  }

  /** @type {(events: GameEvent[], cut: boolean) => void} */
  #push(events, cut) {
    const { time, entities, you, pawn } = this.#replica;
    const replaced = this.#frames.at(-1)?.time === time ? this.#frames.pop() : undefined;
    this.#frames.push({
      time,
      entities: new Map(entities),
      you,
      pawn: pawn?.id ?? 0,
      events: [...(replaced?.events ?? []), ...events],
      cut: cut || replaced?.cut === true,
    });
    if (this.#frames.length > MOST_FRAMES) this.#passed = this.#frames.shift();
  }

  /**
   * @param {number} seconds Of real time since the last call.
   * @param {number} now In seconds of real time.
   * @param {(event: GameEvent, time: number, find: (id: number) => Entity | undefined) => void} show
   *   Gets each event that is passed. `find` also knows the entities that have just gone.
   */
  advance(seconds, now, show) {
    this.time = Math.max(this.#frames[0].time, this.time, this.#nextTime(seconds, now));
    let passed = 0;
    for (const [index, frame] of this.#frames.entries()) {
      if (frame.time > this.time) break;
      const before = this.#frames[passed];
      for (const event of frame.events)
        show(event, event.tick / this.#tickRate, (id) => frame.entities.get(id) ?? before.entities.get(id));
      frame.events = [];
      passed = index;
    }
    this.#passed = this.#frames.splice(0, passed).at(-1) ?? this.#passed;
  }

  get #tickRate() {
    return this.#replica.game?.tick_rate ?? 1;
  }

  /** @type {(seconds: number, now: number) => number} */
  #nextTime(seconds, now) {
    const { status, time: newest } = this.#replica;
    if (status.finished) return clamp(this.time + seconds, newest - 0.1, newest + EPILOGUE);
    if (!status.paused) return Math.min(newest, this.#timing.next(this.time, seconds, now));
    this.#timing.reset();
    return newest;
  }

  /** @returns {World} The world at `time`. */
  sample() {
    const [from, next] = this.#frames;
    const to = next && !next.cut ? next : from;
    const span = to.time - from.time;
    const share = span > 0 ? (this.time - from.time) / span : 0;

    const bodies = new Map();
    for (const entity of from.entities.values()) {
      if (!entity.position) continue;
      const body = { entity, position: entity.position, yaw: entity.yaw ?? 0 };
      const later = to.entities.get(entity.id);
      if (later !== entity && later?.position && this.#travels(entity.id, from, to)) {
        body.position = mixVectors(body.position, later.position, share);
        body.yaw = mixAngles(body.yaw, later.yaw ?? 0, share);
      }
      if (entity.motion) float(body, this.time);
      bodies.set(entity.id, body);
    }

    // The camera cuts when its pawn does, however short the jump.
    const { entities, pawn, you } = from;
    const follows = pawn === to.pawn && (pawn === 0 || this.#travels(pawn, from, to));
    const [a, b] = [you.view, to.you.view];
    const glides = follows && a && b && distance(a.position, b.position) <= TOP_SPEED * span;
    const view = glides ? mixViews(a, b, share) : a;
    const pitch = mix(entities.get(pawn)?.pitch ?? 0, to.entities.get(pawn)?.pitch ?? 0, glides ? share : 0);
    return { entities, bodies, pawn, pitch, view, preview: you.preview };
  }

  /**
   * Messages do not mark a teleport. At a low rate a short one is no faster than a fall, but a fall has built up its speed.
   * @type {(id: number, from: Frame, to: Frame) => boolean} Whether an entity gets from one frame to the next by moving.
   */
  #travels(id, from, to) {
    const span = to.time - from.time;
    const speed = speedBetween(id, from, to);
    if (speed > TOP_SPEED) return false;
    if (speed * span <= SHORTEST_TELEPORT || from.entities.get(id)?.kind === "projectile") return true;
    const earlier = this.#passed ? speedBetween(id, this.#passed, from) : 0;
    return speed <= TOP_START + earlier;
  }
}

/** @type {(id: number, from: Frame, to: Frame) => number} An entity's, or 0 unless both frames have it. */
function speedBetween(id, from, to) {
  const [a, b] = [from.entities.get(id)?.position, to.entities.get(id)?.position];
  return a && b && to.time > from.time ? distance(a, b) / (to.time - from.time) : 0;
}

/** @type {(a: View, b: View, share: number) => View} */
function mixViews(a, b, share) {
  return {
    ...a,
    position: mixVectors(a.position, b.position, share),
    yaw: mixAngles(a.yaw, b.yaw, share),
    pitch: mixAngles(a.pitch, b.pitch, share),
    roll: mixAngles(a.roll, b.roll, share),
    fov: mix(a.fov, b.fov, share),
  };
}

/** @type {(pickup: Body, time: number) => void} Moves a pickup by the formulas of docs/protocol.md. */
function float(pickup, time) {
  const {
    spin = 0,
    spun_at = 0,
    amplitude = 0,
    rate = 0,
    bobbed_at = 0,
    from,
    lands_at = 0,
  } = pickup.entity.motion ?? {};
  pickup.yaw += spin * (time - spun_at);
  if (from && time < lands_at) {
    const left = Math.min(1, (lands_at - time) / PICKUP_FLIGHT);
    pickup.position = add(mixVectors(pickup.position, from, left), UP, 400 * left * (1 - left));
  } else {
    pickup.position = add(pickup.position, UP, amplitude * Math.sin(rate * (time - bobbed_at)));
  }
}
