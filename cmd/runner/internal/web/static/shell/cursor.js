/** @import { Spot } from "../stage/picking.js" */
/** @import { Controls } from "./controls.js" */
/** @import { Page } from "./session.js" */

import { distance, RADIANS } from "../stage/space.js";

const LOOK_EVERY_MS = 50;
/** A camera that follows a walk moves the world under a still pointer all the time, and each message is recorded. */
const DRIFT_EVERY_MS = 250;
/** Centimetres. */
const LEAST_MOVE = 1;

/** Tells the game what a free pointer is on: as it moves, as the world moves under it, and just before any key or click. */
export class Cursor {
  #page;
  #controls;
  /** @type {{ x: number, y: number } | null} Where the pointer is in the window, while it is over the world. */
  #pointer = null;
  #moved = false;
  /** @type {Spot | null} */
  #sent = null;
  #sentAt = 0;

  /**
   * @param {Page} page
   * @param {Controls} controls
   */
  constructor(page, controls) {
    this.#page = page;
    this.#controls = controls;
    const { canvas } = page.stage;
    const follow = (/** @type {PointerEvent} */ event) => {
      this.#pointer = { x: event.clientX, y: event.clientY };
      this.#moved = true;
    };
    canvas.addEventListener("pointermove", follow);
    canvas.addEventListener("pointerdown", follow);
    canvas.addEventListener("pointerleave", (event) => {
      // A finger leaves before its click comes.
      if (event.pointerType === "mouse") this.#pointer = null;
    });
    page.connection.on("joined", () => (this.#sent = null));
    window.setInterval(() => this.#look(), LOOK_EVERY_MS);
  }

  /** Whether the game is played with a free pointer now. */
  get free() {
    return this.#controls.active && Boolean(this.#page.replica.you.view?.cursor);
  }

  /** Brings the game up to date for a key or a click that is about to be sent. */
  flush() {
    const spot = this.#spot();
    if (!spot) return;
    this.#point(spot);
    this.#face(spot);
  }

  #spot() {
    return this.free && this.#pointer ? this.#page.stage.spot(this.#pointer.x, this.#pointer.y) : null;
  }

  #look() {
    const { replica, stage } = this.#page;
    const spot = this.#spot();
    stage.hover(spot?.entity ?? 0);
    if (!spot) return;
    const isWatched = replica.you.preview || spot.entity !== this.#sent?.entity;
    if (this.#moved || isWatched || performance.now() > this.#sentAt + DRIFT_EVERY_MS) this.#point(spot);
    if (this.#moved) this.#face(spot);
    this.#moved = false;
  }

  /** @param {Spot} spot */
  #point(spot) {
    const sent = this.#sent;
    if (sent && sent.entity === spot.entity && distance(sent.position, spot.position) < LEAST_MOVE) return;
    this.#sent = spot;
    this.#sentAt = performance.now();
    const { connection } = this.#page;
    const { position, entity } = spot;
    // The entity may be gone by the time that this arrives, which is nobody's mistake.
    if (entity) connection.request({ type: "point", position, entity }).catch(() => {});
    else connection.send({ type: "point", position });
  }

  /**
   * Turns the pawn toward a spot, unless the camera would turn along and so take the spot away.
   * @param {Spot} spot
   */
  #face({ position }) {
    const { pawn, you } = this.#page.replica;
    if (!you.view?.fixed || !pawn?.position) return;
    const [x, y] = [position.x - pawn.position.x, position.y - pawn.position.y];
    if (Math.hypot(x, y) >= LEAST_MOVE) this.#controls.aim.face(Math.round((Math.atan2(y, x) / RADIANS) * 100) / 100);
  }
}
