/** @import { Connection } from "../connection.js" */
/** @import { Replica } from "../replica.js" */
/** @import { OwnAim } from "../stage/own-aim.js" */

const SEND_EVERY_MS = 17;
const DEGREES_PER_PIXEL = 0.12;
const DEGREES_PER_SECOND = 90;
const STEEPEST = 89;

// After this long, in both real time and ticks, the pawn has taken the last aim that was sent.
const SETTLE_MS = 500;
const SETTLE_TICKS = 3;

/** Where the player looks. Turns add up here, and are sent at most 60 times a second. */
export class Aim {
  sensitivity = 1;

  #connection;
  #replica;
  #yaw = 0;
  #pitch = 0;
  #pawn = 0;
  #unsent = false;
  #sent = { at: 0, tick: 0 };
  #triedAt = 0;
  #steering = { right: 0, up: 0, since: 0 };
  #timer = 0;

  /**
   * @param {Connection} connection
   * @param {Replica} replica
   */
  constructor(connection, replica) {
    this.#connection = connection;
    this.#replica = replica;
    connection.on("joined", () => {
      this.#pawn = 0;
      this.#unsent = false;
    });
    // The game's ticks may have gone back, and then the last aim would never settle.
    connection.on("snapshot", () => {
      this.#sent.tick = Math.min(this.#sent.tick, replica.tick);
    });
  }

  /** @returns {OwnAim | undefined} Where the player has just turned to, until the picture has had time to get there. */
  get recent() {
    if (this.#unsent || !this.#settled) return { pawn: this.#pawn, yaw: this.#yaw, pitch: this.#pitch };
    return undefined;
  }

  get #settled() {
    return performance.now() - this.#sent.at > SETTLE_MS && this.#replica.tick - this.#sent.tick > SETTLE_TICKS;
  }

  /**
   * @param {number} right Pixels that the mouse moved.
   * @param {number} down
   */
  look(right, down) {
    const scale = DEGREES_PER_PIXEL * this.sensitivity;
    this.#turn(right * scale, -down * scale);
  }

  /** @param {number} yaw To look level along at once, so that a key which follows finds the pawn turned. */
  face(yaw) {
    const { pawn } = this.#replica;
    const wasAsked = yaw === this.#yaw && this.#pitch === 0;
    if (!pawn || (wasAsked && pawn.yaw === yaw)) return;
    this.#pawn = pawn.id;
    this.#yaw = yaw;
    this.#pitch = 0;
    this.#unsent = true;
    clearTimeout(this.#timer);
    this.#send();
  }

  /**
   * Turns steadily until the next call.
   * @param {number} right -1, 0 or 1.
   * @param {number} up
   */
  steer(right, up) {
    this.#followSteering();
    this.#steering = { right, up, since: performance.now() };
    this.#schedule();
  }

  #followSteering() {
    const { right, up, since } = this.#steering;
    this.#steering.since = performance.now();
    const degrees = (DEGREES_PER_SECOND * (this.#steering.since - since)) / 1000;
    this.#turn(right * degrees, up * degrees);
  }

  /**
   * A turn starts from the pawn's own aim if the pawn is new or the player has been still, since scripts turn pawns too.
   * @param {number} yaw
   * @param {number} pitch
   */
  #turn(yaw, pitch) {
    const { pawn } = this.#replica;
    if (!pawn || (yaw === 0 && pitch === 0)) return;
    if (pawn.id !== this.#pawn || !this.recent) {
      this.#pawn = pawn.id;
      this.#yaw = pawn.yaw ?? 0;
      this.#pitch = pawn.pitch ?? 0;
    }
    this.#yaw = (this.#yaw + yaw) % 360;
    this.#pitch = Math.max(-STEEPEST, Math.min(STEEPEST, this.#pitch + pitch));
    this.#unsent = true;
    this.#schedule();
  }

  #schedule() {
    const wait = Math.ceil(this.#triedAt + SEND_EVERY_MS - performance.now());
    this.#timer ||= window.setTimeout(() => this.#send(), wait);
  }

  #send() {
    this.#followSteering();
    if (this.#unsent && this.#replica.player) {
      this.#connection.send({ type: "aim", yaw: this.#yaw, pitch: this.#pitch });
    }
    // Letting go of a key sends nothing, and must not make an old aim recent.
    if (this.#unsent) this.#sent = { at: performance.now(), tick: this.#replica.tick };
    this.#triedAt = performance.now();
    this.#unsent = false;
    this.#timer = 0;
    if (this.#steering.right || this.#steering.up) this.#schedule();
  }
}
