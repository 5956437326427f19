// The sounds of cues: which are heard, how loud, and from which side.
/** @import { GameEvent, Vector } from "../protocol.js" */
/** @import { Entity, Replica } from "../replica.js" */
/** @import { World } from "./playback.js" */
/** @import { Pose } from "./space.js" */
/** @import { Level, Voice } from "./speakers.js" */
import { soundURL } from "../assets.js";
import { readCueLook } from "./look.js";
import { clamp, distance, dot, poseAt, subtract, ZERO } from "./space.js";
import { Speakers } from "./speakers.js";

const MOST_SHOTS = 24;
const MOST_LOOPS = 8;
// Centimetres from the camera. A sound is at its full volume within the first, and has faded out at the second.
const NEAR = 800;
const FAR = 8000;
/** Centimetres within which a sound moves to the middle, or it would jump from ear to ear as it passes the camera. */
const CLOSE = 200;
/** How far to one side a sound can be. One that is in one ear alone is unpleasant in headphones. */
const WIDEST_PAN = 0.8;

/** @type {(ear: Pose, at: Vector | undefined, volume: number) => Level} What has no place is heard everywhere. */
function levelAt(ear, at, volume) {
  if (!at) return { gain: volume, pan: 0 };
  const away = distance(ear.origin, at);
  const fading = clamp((FAR - away) / (FAR / 2), 0, 1);
  const side = dot(ear.right, subtract(at, ear.origin)) / Math.max(away, CLOSE);
  return { gain: volume * Math.min(1, NEAR / away) * fading, pan: side * WIDEST_PAN };
}

export class Sounds {
  speakers = new Speakers();
  #replica;
  #ear = poseAt(ZERO);
  /** @type {{ url: string, at: Vector | undefined, volume: number }[]} Those that start with the next frame. */
  #due = [];
  /** @type {Voice[]} Those that play once. */
  #shots = [];
  /** @type {Map<string, Voice>} By entity and address, so that a file which is saved starts afresh. */
  #loops = new Map();

  /** @param {Replica} replica */
  constructor(replica) {
    this.#replica = replica;
    // A hidden page gets no frames, so nothing would end its loops.
    document.addEventListener("visibilitychange", () => this.silence());
  }

  get #quiet() {
    return this.#replica.status.paused || !this.speakers.audible;
  }

  /** @type {(cue: GameEvent, entity: Entity | undefined) => void} Takes a cue that executes, begins or ends. */
  hear(cue, entity) {
    const { sound, volume, loop } = readCueLook(cue.look);
    const url = soundURL(sound);
    const playsOnce = cue.phase === "execute" || (cue.phase === "active" && !loop);
    if (!url || !playsOnce || this.#isForAnother(entity)) return;
    // The game and players have no place, and a cue of theirs that names none has the origin.
    const isPlaced = entity?.position || (cue.location && distance(cue.location, ZERO) > 0);
    this.#due.push({ url, volume, at: isPlaced ? (cue.location ?? entity?.position) : undefined });
  }

  /** @type {(ear: Pose, world: World) => void} Starts, moves and ends sounds, for one frame. */
  update(ear, world) {
    this.#ear = ear;
    if (this.#quiet) {
      this.silence();
      return;
    }
    for (const { url, at, volume } of this.#due.splice(0)) this.#shoot(url, levelAt(ear, at, volume));
    this.#updateLoops(world);
  }

  /** Stops all that plays. The loops of cues that last start again with the next frame that is not quiet. */
  silence() {
    for (const voice of [...this.#shots, ...this.#loops.values()]) voice.stop();
    this.#due = [];
    this.#shots = [];
    this.#loops.clear();
  }

  /** @type {(entity: Entity | undefined) => boolean} A cue on a player, and not on its pawn, is for its client alone. */
  #isForAnother(entity) {
    return entity?.kind === "player" && entity.id !== this.#replica.player;
  }

  /** @type {(url: string, level: Level) => void} With too many, it takes the place of the faintest, unless it is fainter. */
  #shoot(url, level) {
    if (level.gain === 0) return;
    this.#shots = this.#shots.filter((voice) => !voice.ended);
    if (this.#shots.length >= MOST_SHOTS) {
      const faintest = this.#shots.reduce((a, b) => (b.level.gain < a.level.gain ? b : a));
      if (faintest.level.gain > level.gain) return;
      faintest.stop();
    }
    this.#shots.push(this.speakers.play(url, level, false));
  }

  /** @param {World} world */
  #updateLoops(world) {
    const loudest = new Map([...this.#lasting(world)].sort(([, a], [, b]) => b.gain - a.gain).slice(0, MOST_LOOPS));
    for (const [key, voice] of this.#loops) {
      if (loudest.has(key)) continue;
      voice.stop();
      this.#loops.delete(key);
    }
    for (const [key, { url, ...level }] of loudest) {
      const voice = this.#loops.get(key) ?? this.speakers.play(url, level, true);
      voice.move(level);
      this.#loops.set(key, voice);
    }
  }

  /** @type {(world: World) => Map<string, Level & { url: string }>} The loops that are within earshot. */
  #lasting({ entities, bodies }) {
    const found = new Map();
    for (const entity of entities.values()) {
      for (const cue of entity.cues ?? []) {
        const { sound, volume, loop } = readCueLook(cue.look);
        const url = soundURL(sound);
        if (!url || !loop || this.#isForAnother(entity)) continue;
        const level = levelAt(this.#ear, bodies.get(entity.id)?.position ?? entity.position, volume);
        if (level.gain > 0) found.set(`${entity.id} ${url}`, { url, ...level });
      }
    }
    return found;
  }
}
