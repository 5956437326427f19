/** @import { Controls } from "./controls.js" */

const MODIFIER = /^(Left|Right)(Shift|Control|Alt)$/;

/**
 * Holds back Shift, Ctrl and Alt until it is clear whose they are. With the mouse free, each may be the game's key or
 * the start of a Shift-click, a Shift+Tab or a Ctrl+C, and a press that has been sent cannot be taken back.
 */
export class Modifiers {
  #controls;
  /** @type {Set<string>} */
  #undecided = new Set();
  /** @type {Set<string>} The other keys that went to the game. Some may have been let go since. */
  #played = new Set();

  /** @param {Controls} controls */
  constructor(controls) {
    this.#controls = controls;
    // A click of a free cursor is the game's, and so is the Shift that is held for it. Alt makes it the inspector's.
    const click = (/** @type {PointerEvent} */ { target, altKey }) =>
      controls.cursor.free && target instanceof HTMLCanvasElement && !altKey ? this.#send() : this.drop();
    window.addEventListener("pointerdown", click, true);
    window.addEventListener("focusin", () => this.drop(), true);
    window.addEventListener("blur", () => this.drop());
    window.addEventListener("wheel", () => (isOverTools() ? this.drop() : this.#send()), {
      capture: true,
      passive: true,
    });
  }

  /** @param {string} key */
  isDown(key) {
    return this.#undecided.has(key) || this.#controls.isHeld(key);
  }

  /**
   * Passes a key on to the controls, after the modifiers that were waiting for it.
   * @param {string} key
   * @returns {boolean} Whether the game has taken it.
   */
  press(key) {
    const controls = this.#controls;
    if (MODIFIER.test(key) && controls.active && controls.isBound(key) && !this.#isPlaying()) {
      this.#undecided.add(key);
      return false;
    }
    if (controls.isBound(key)) this.#send();
    const used = controls.press(key);
    if (used) this.#played.add(key);
    else this.drop();
    return used;
  }

  /** @param {string} key One that comes up with nothing else done was a tap for the game. */
  release(key) {
    if (this.#undecided.delete(key)) this.#controls.tap(key);
    else this.#controls.release(key);
  }

  /** Leaves the modifiers that are waiting to the page. */
  drop() {
    this.#undecided.clear();
  }

  #send() {
    for (const key of this.#undecided) this.#controls.press(key);
    this.#undecided.clear();
  }

  /** Whoever holds a key in order to Shift-click Step with it down is pointing at the tools, and is not playing. */
  #isPlaying() {
    if (document.pointerLockElement) return true;
    return !isOverTools() && [...this.#played].some((key) => this.#controls.isHeld(key));
  }
}

function isOverTools() {
  return !document.pointerLockElement && document.body.matches(":hover:not(:has(#stage:hover))");
}
