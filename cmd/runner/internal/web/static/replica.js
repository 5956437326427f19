/** @import { GameMap, Message, Node, Screen, Entity as SentEntity, Snapshot, Tick, You } from "./protocol.js" */

/** @typedef {SentEntity & { look?: unknown }} Entity The look is that of its definition, which the replica adds. */

const REMEMBERED_NAMES = 4096;

/**
 * The client's copy of the world. A change makes a new entity, or a new `you`, that shares its
 * unchanged fields with the old one, so readers can find changes by comparing with `!==`.
 */
export class Replica {
  /** @type {Snapshot | null} The last snapshot. */
  game = null;
  /** Whether that began another game, and not another moment or version of the one before. */
  isNewGame = false;
  /** @type {GameMap | null} Its map, with the boxes that have come and gone since. */
  map = null;
  tick = 0;
  time = 0;
  /** @type {Map<number, Entity>} */
  entities = new Map();
  /** @type {Partial<You>} */
  you = {};
  /** This client's player, or 0 for a spectator. */
  player = 0;
  status = { paused: false, speed: 1, finished: false, replay: false, debugging: false };
  /** @type {Map<number, string>} */
  #removedNames = new Map();

  /** @param {Message} message */
  apply(message) {
    switch (message.type) {
      case "snapshot":
        this.#replace(message);
        break;
      case "tick":
        this.#advance(message);
        break;
      case "status":
        this.status = {
          paused: message.paused,
          speed: message.speed,
          finished: message.finished,
          replay: message.replay,
          debugging: message.debugging === true,
        };
        break;
      case "joined":
        this.player = message.player;
        this.you = {};
        break;
      case "welcome":
      case "left":
        this.player = 0;
        this.you = {};
        break;
    }
  }

  /** @returns {Entity | null} The pawn of this client's player. */
  get pawn() {
    return this.entities.get(this.entities.get(this.player)?.pawn ?? 0) ?? null;
  }

  /**
   * @param {number} id An entity, which may have been removed.
   * @returns {string}
   */
  nameOf(id) {
    return this.entities.get(id)?.name ?? this.#removedNames.get(id) ?? `#${id}`;
  }

  /** @param {Snapshot} snapshot */
  #replace(snapshot) {
    this.isNewGame = snapshot.game !== this.game?.game;
    if (this.isNewGame) this.#removedNames.clear();
    else for (const id of this.entities.keys()) this.#remove(id);
    if (snapshot.reason !== "content") this.you = {};
    // A new game numbers its entities afresh, and `joined` follows.
    if (snapshot.reason === "start") this.player = 0;
    this.game = snapshot;
    this.map = snapshot.map;
    this.tick = snapshot.tick;
    this.time = snapshot.time;
    this.entities.clear();
    for (const entity of snapshot.entities ?? []) this.#update(entity);
    this.#youIsStale = true;
  }

  // After a snapshot the next `you` is whole. The old one stands until then, so that a reload does not blank the screen.
  #youIsStale = false;

  /** @param {Tick} tick */
  #advance(tick) {
    this.tick = tick.tick;
    this.time = tick.time;
    for (const change of tick.entities ?? []) this.#update(change);
    for (const id of tick.removed ?? []) this.#remove(id);
    if (this.map && (tick.boxes || tick.removed_boxes)) {
      const removed = new Set(tick.removed_boxes);
      const kept = this.map.boxes.filter(({ id }) => !removed.has(id ?? 0));
      this.map = { ...this.map, boxes: [...kept, ...(tick.boxes ?? [])] };
    }
    if (tick.you) {
      const old = this.#youIsStale ? undefined : this.you;
      this.you = merge(old, tick.you);
      this.you.trees = treesOf(this.you.screens ?? [], { ...old?.trees, ...tick.you.trees });
      this.#youIsStale = false;
    }
  }

  /** @param {Partial<Entity> & { id: number }} change */
  #update(change) {
    const entity = merge(this.entities.get(change.id), change);
    /** @type {Record<string, Record<string, unknown> | undefined>} */
    const looks = this.game?.looks ?? {};
    entity.look ??= looks[entity.kind === "projectile" ? "pawn" : entity.kind]?.[entity.definition ?? ""];
    this.entities.set(change.id, entity);
  }

  /** @param {number} id */
  #remove(id) {
    this.#removedNames.set(id, this.nameOf(id));
    this.entities.delete(id);
    for (const oldest of this.#removedNames.keys()) {
      if (this.#removedNames.size <= REMEMBERED_NAMES) break;
      this.#removedNames.delete(oldest);
    }
  }
}

/**
 * A tree is sent only when it changes, so it is kept for as long as its screen is open.
 * @param {Screen[]} screens
 * @param {Record<string, Node>} known
 */
function treesOf(screens, known) {
  return Object.fromEntries(screens.filter(({ id }) => known[id]).map(({ id }) => [id, known[id]]));
}

/**
 * @template {object} T
 * @param {T | undefined} old
 * @param {Partial<T>} change A null removes its field.
 * @returns {T}
 */
function merge(old, change) {
  return /** @type {T} */ (Object.fromEntries(Object.entries({ ...old, ...change }).filter(([, v]) => v !== null)));
}
