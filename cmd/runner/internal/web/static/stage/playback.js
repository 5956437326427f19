/** @import { GameEvent, Preview, Vector, View, You } from "../protocol.js" */
/** @import { Entity, Replica } from "../replica.js" */
import { add, clamp, distance, mix, mixAngles, mixVectors, UP } from "./space.js";

/** @typedef {{ time: number, entities: Map<number, Entity>, you: Partial<You>, events: GameEvent[] }} Frame */
/** @typedef {{ entity: Entity, position: Vector, yaw: number }} Body An entity where it is to be drawn. */

const MOST_FRAMES = 90;
const MESSAGES_PER_SECOND = 60;
/** How many messages the picture trails by, so that a late one causes no stutter. */
const TRAIL = 2.5;
/** Seconds for which a finished game's last effects play on. */
const EPILOGUE = 3;
/** Anything that moves faster, in centimetres a second, has teleported. */
const TOP_SPEED = 9000;
const PICKUP_FLIGHT = 0.5;

/** Plays the replica's recent states back smoothly, a little behind the server. */
export class Playback {
  /** The game time being shown. */
  time = 0;
  #replica;
  /** @type {Frame[]} The one at or before `time`, and those after it. */
  #frames = [];
  #sinceNewest = 0;

  /** @param {Replica} replica */
  constructor(replica) {
    this.#replica = replica;
    this.restart();
  }

  restart() {
    this.#frames = [];
    this.time = this.#replica.time;
    this.record([]);
  }

  /** @param {GameEvent[]} events What happened on the way to the replica's present state. */
  record(events) {
    const { time, entities, you } = this.#replica;
    const replaced = this.#frames.at(-1)?.time === time ? this.#frames.pop() : undefined;
    this.#frames.push({ time, entities: new Map(entities), you, events: [...(replaced?.events ?? []), ...events] });
    if (this.#frames.length > MOST_FRAMES) this.#frames.shift();
    if (!replaced) this.#sinceNewest = 0;
  }

  /**
   * @param {number} seconds Of real time.
   * @param {(event: GameEvent, time: number, find: (id: number) => Entity | undefined) => void} show
   *   Gets each event that is passed. `find` also knows the entities that have just gone.
   */
  advance(seconds, show) {
    this.#sinceNewest += seconds;
    this.time = Math.max(this.#frames[0].time, this.time, this.#nextTime(seconds));
    let passed = 0;
    for (const [index, frame] of this.#frames.entries()) {
      if (frame.time > this.time) break;
      const before = this.#frames[passed];
      for (const event of frame.events)
        show(event, event.tick / this.#tickRate, (id) => frame.entities.get(id) ?? before.entities.get(id));
      frame.events = [];
      passed = index;
    }
    this.#frames.splice(0, passed);
  }

  get #tickRate() {
    return this.#replica.game?.tick_rate ?? MESSAGES_PER_SECOND;
  }

  /** @param {number} seconds */
  #nextTime(seconds) {
    const { status, time: newest } = this.#replica;
    if (status.finished) return clamp(this.time + seconds, newest - 0.1, newest + EPILOGUE);
    if (status.paused) return newest;
    const interval = Math.max(1 / this.#tickRate, status.speed / MESSAGES_PER_SECOND);
    const wanted = newest + Math.min(this.#sinceNewest * status.speed, interval) - TRAIL * interval;
    const steady = this.time + seconds * status.speed;
    const lost = Math.abs(wanted - steady) > 10 * interval;
    return Math.min(newest, lost ? wanted : mix(steady, wanted, Math.min(1, seconds * 4)));
  }

  /** @returns {{ bodies: Map<number, Body>, view?: View, preview?: Preview }} The world at `time`. */
  sample() {
    const [from, to = from] = this.#frames;
    const span = to.time - from.time;
    const share = span > 0 ? (this.time - from.time) / span : 0;
    /** @type {(a: Vector, b: Vector) => boolean} */
    const continuous = (a, b) => distance(a, b) <= TOP_SPEED * span;

    const bodies = new Map();
    for (const entity of from.entities.values()) {
      if (!entity.position) continue;
      const body = { entity, position: entity.position, yaw: entity.yaw ?? 0 };
      const next = to.entities.get(entity.id);
      if (next !== entity && next?.position && continuous(body.position, next.position)) {
        body.position = mixVectors(body.position, next.position, share);
        body.yaw = mixAngles(body.yaw, next.yaw ?? 0, share);
      }
      if (entity.motion) float(body, this.time);
      bodies.set(entity.id, body);
    }

    const [a, b] = [from.you.view, to.you.view];
    const view = a && b && continuous(a.position, b.position) ? mixViews(a, b, share) : a;
    return { bodies, view, preview: from.you.preview };
  }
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
