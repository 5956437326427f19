/** @import { Controls } from "../controls.js" */
/** @import { Direction } from "./focus.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Screens } from "./screens.js" */

import { takesText } from "../keyboard.js";
import { MOUSE_BUTTONS } from "../mouse.js";
import { isComposing } from "./fields.js";
import { focusOn, neighbour, stopsIn } from "./focus.js";
import { guardAgainstStrayClicks } from "./strays.js";

const ARROWS = new Set(["Up", "Down", "Left", "Right"]);
const PRESSING_KEYS = new Set(["Enter", "Space"]);

/** What keys do to screens. The page's keyboard offers each key here before it goes to the game. */
export class ScreenKeys {
  #screens;
  /** @type {{ code: string, modal: Frame | undefined } | null} The last key that went down, if it may repeat. */
  #repeatable = null;
  /** @type {Element | null} The control that the player went to with Tab or an arrow. */
  #chosen = null;

  /**
   * @param {Screens} screens
   * @param {Controls} controls
   * @param {HTMLCanvasElement} canvas
   */
  constructor(screens, controls, canvas) {
    this.#screens = screens;
    guardAgainstStrayClicks(screens, canvas);
    window.addEventListener("pointerdown", () => (this.#chosen = null), true);
    window.addEventListener("focusin", ({ target }) => {
      const byTab = this.#repeatable?.code === "Tab" && this.#repeatable.modal === screens.modal;
      if (byTab && target instanceof Element) this.#chosen = target;
    });

    // The mouse's keys are hotkeys wherever they would be the game's.
    /** @type {(event: Event, key: string | undefined) => void} */
    const offer = (event, key) => {
      const plays = document.pointerLockElement || controls.cursor.free;
      if (key && plays && this.#pressHotkey(event, key)) event.stopImmediatePropagation();
    };
    canvas.addEventListener("mousedown", (event) => offer(event, MOUSE_BUTTONS[event.button]), true);
    canvas.addEventListener("wheel", (event) => offer(event, event.deltaY < 0 ? "WheelUp" : "WheelDown"), {
      capture: true,
      passive: false,
    });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} key The protocol's name for it, or "".
   * @param {{ tabbing: boolean, forThePage: boolean, shortcut: boolean }} state Whether Tab led to the focus; whether
   *   the page's own controls would take the key; and whether the browser would.
   * @returns {boolean} Whether the key is used up, so that the game must not get it.
   */
  press(event, key, { tabbing, forThePage, shortcut }) {
    const { modal, strays } = this.#screens;
    const frame = this.#screens.frameOf(event.target);
    if (!event.repeat) this.#repeatable = { code: event.code, modal };
    // Whoever presses these is not playing blindly.
    if (key === "Escape" || key === "Tab") strays.endRuns();
    const forModal = modal !== undefined && !shortcut && (frame === modal || !forThePage);
    const isStray = forModal && strays.continuesRun(key, event);
    if (isStray || (frame && event.repeat && !this.#mayRepeat(event))) {
      event.preventDefault();
      return true;
    }
    if (modal && (key === "Tab" || (forModal && ARROWS.has(key)))) strays.hasNoticed = true;

    if (frame && takesText(event.target)) {
      if (!isComposing(event)) this.#pressInField(event, key, frame);
      return true;
    }
    if (shortcut) return false;
    // A slot screen has the keys only if Tab led there. After a click on it, Space should still jump.
    const hasKeys = frame && (frame === modal || (tabbing && !document.pointerLockElement));
    if (hasKeys) return this.#pressInScreen(event, key, frame);
    if (modal && key === "Tab" && event.target === document.body) return this.#enter(event, modal);
    if (forThePage) return false;
    if (modal) return this.#pressInScreen(event, key, modal);
    strays.pressInGame(key, event);
    return this.#pressHotkey(event, key);
  }

  /**
   * A key that is still down from opening a screen, or from being a hotkey, does nothing more until it is pressed again.
   * @param {KeyboardEvent} event
   */
  #mayRepeat({ code }) {
    return this.#repeatable?.code === code && this.#repeatable.modal === this.#screens.modal;
  }

  /**
   * @param {KeyboardEvent} event Its target is an input or a select, which has had the key already.
   * @param {string} key
   * @param {Frame} frame
   */
  #pressInField(event, key, frame) {
    const field = /** @type {HTMLElement} */ (event.target);
    const isInput = field instanceof HTMLInputElement;
    // Such an input is only visited: its hotkey leads in, and Enter or Escape leads out.
    const visited = !frame.screen.modal || "hotkey" in field.dataset;
    if (key === "Escape" && !visited && frame.screen.closable) {
      if (!event.repeat) frame.close();
    } else if (key === "Escape" || (key === "Enter" && isInput && visited)) {
      this.#repeatable = null;
      if (frame.screen.modal) frame.body.focus({ preventScroll: true });
      else field.blur();
    } else if (isInput && frame.screen.modal && (key === "Up" || key === "Down")) {
      this.#move(event, field, key, frame);
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} key
   * @param {Frame} frame The screen that has the keys. The focus may be outside it, if it is modal.
   */
  #pressInScreen(event, key, frame) {
    const target = /** @type {HTMLElement} */ (event.target);
    const inside = frame.element.contains(target);
    const resting = !inside || target === frame.body;
    const modal = frame.screen.modal === true;

    if (key === "Escape" && modal && frame.screen.closable) {
      if (!event.repeat) frame.close();
      return true;
    }
    if (key === "Escape" && !modal) return false; // the page gives the keys back to the game
    if (key === "Tab") return resting && !event.shiftKey && this.#enter(event, frame);
    if (target.matches("[type=range]") && (key === "Left" || key === "Right")) return true;

    const pressesChosen = PRESSING_KEYS.has(key) && target === this.#chosen;
    if (!pressesChosen && this.#pressHotkey(event, key)) return true;

    if (PRESSING_KEYS.has(key)) {
      // The browser would click again for each repeat of Enter.
      event.preventDefault();
      // Jumps can be too far apart to make a run, so Space needs a sign that the player has seen the screen.
      const mayBeAJump = key === "Space" && modal && !this.#screens.strays.hasNoticed;
      if (!inside) frame.takeFocus();
      else if (!event.repeat && !mayBeAJump && target.matches("button, .pressable")) target.click();
      return true;
    }
    if (ARROWS.has(key)) {
      if (resting) this.#enter(event, frame);
      else this.#move(event, target, /** @type {Direction} */ (key), frame);
      return true;
    }
    return modal;
  }

  /**
   * Brings the focus to a screen's controls, if it has any.
   * @param {KeyboardEvent} event
   * @param {Frame} frame
   */
  #enter(event, frame) {
    if (stopsIn(frame.body).length === 0) {
      frame.body.focus({ preventScroll: true });
      return false;
    }
    event.preventDefault();
    frame.focus();
    this.#chosen = document.activeElement;
    return true;
  }

  /**
   * With nothing that way the key is left to the browser, which scrolls with it.
   * @param {KeyboardEvent} event
   * @param {HTMLElement} from
   * @param {Direction} direction
   * @param {Frame} frame
   */
  #move(event, from, direction, frame) {
    const isReading = from.matches("[data-type=scroll]:not(.pressable)");
    const next = isReading ? undefined : neighbour(from, direction, stopsIn(frame.body));
    // Up and Down would otherwise change the first or last slider of a form.
    if (next || from.matches("[type=range]")) event.preventDefault();
    if (!next) return;
    focusOn(next);
    this.#chosen = next;
  }

  /**
   * The hotkey of a disabled control is still kept from the game.
   * @param {Event} event
   * @param {string} key
   * @returns {boolean} Whether it is a hotkey.
   */
  #pressHotkey(event, key) {
    const found = this.#screens.listening.flatMap((frame) => frame.hotkey(key) ?? []);
    const control = found.find(({ ariaDisabled }) => !ariaDisabled) ?? found.at(0);
    if (!control) return false;
    event.preventDefault();
    this.#repeatable = null;
    const repeated = event instanceof KeyboardEvent && event.repeat;
    if (repeated) return true;
    // A disabled button is clicked too, since the text that this sends first may enable it.
    if (!(control instanceof HTMLInputElement)) control.click();
    else if (!control.ariaDisabled) focusOn(control);
    return true;
  }
}
