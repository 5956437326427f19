// Which moment of the game to draw: just far enough behind the server that the next update is always there in time.
import { mix } from "./space.js";

// Seconds of real time.
/** How long a late update keeps the picture further behind. */
const MEMORY = 2;
/** The most that jitter adds to the delay. A longer stall stops the picture instead. */
const MOST_JITTER = 0.25;
/** Added to the delay, for jitter that has not been seen yet. */
const MARGIN = 0.02;
/** A picture that is further from where it should be jumps there. */
const LOST = 0.4;

/** The share of its error that the clock makes up in a second. Slowly enough that nobody sees the pace change. */
const CORRECTION = 4;

/**
 * An update is needed from the moment that the picture passes the one before it. Its `lag` is how far the game's clock must
 * be behind the real one, at the game's speed, for it to have arrived by then. So the largest lag covers the gap between
 * updates and their jitter at once, whatever the rate.
 */
export class Timing {
  /** @type {{ at: number, lag: number }[]} The recent updates, oldest first. */
  #arrivals = [];
  #speed = 1;

  /** Forgets the updates so far, since the game has stopped or jumped. */
  reset() {
    this.#arrivals = [];
  }

  /**
   * @param {number} now When an update arrived, in seconds of real time.
   * @param {number} before The game's time in the update before it.
   * @param {number} speed
   */
  arrive(now, before, speed) {
    if (speed !== this.#speed) this.reset();
    this.#speed = speed;
    this.#arrivals = this.#arrivals.filter(({ at }) => now - at < MEMORY);
    this.#arrivals.push({ at: now, lag: now * speed - before });
  }

  /**
   * @param {number} shown The game's time in the last picture.
   * @param {number} seconds Of real time since then.
   * @param {number} now
   * @returns {number} The game's time for this picture.
   */
  next(shown, seconds, now) {
    const latest = this.#arrivals.at(-1);
    if (!latest) return shown;
    const speed = this.#speed;
    const worstLag = Math.max(...this.#arrivals.map(({ lag }) => lag));
    const wanted = (now - MARGIN) * speed - Math.min(worstLag, latest.lag + MOST_JITTER * speed);
    const steady = shown + seconds * speed;
    if (Math.abs(wanted - steady) > LOST * speed) return wanted;
    return mix(steady, wanted, Math.min(1, seconds * CORRECTION));
  }
}
