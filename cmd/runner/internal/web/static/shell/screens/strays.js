/** Presses of one key with less than this between them are one run. A player who has noticed a screen stops for longer. */
const LONGEST_GAP_MS = 500;

/** Tells the presses that were meant for the game from those for a modal screen, which a script may open at any time. */
export class Strays {
  /** Whether the player has moved or clicked in a modal screen since the game last had the keys. */
  hasNoticed = false;
  /** @type {Map<string, number>} When each key was last pressed, in a run that began in the game. */
  #runs = new Map();

  /**
   * @param {string} key
   * @param {Event} event
   */
  pressInGame(key, event) {
    this.#runs.set(key, event.timeStamp);
  }

  /**
   * Reports whether a press under a modal screen only carries on a run that began in the game.
   * @param {string} key
   * @param {Event} event
   */
  continuesRun(key, event) {
    const last = this.#runs.get(key);
    if (last === undefined || event.timeStamp - last >= LONGEST_GAP_MS) return false;
    this.#runs.set(key, event.timeStamp);
    return true;
  }

  endRuns() {
    this.#runs.clear();
  }
}

/**
 * Keeps a run of clicks that began in the game from the modal screen that has opened under the pointer.
 * @param {{ strays: Strays, modal: { element: HTMLElement } | undefined }} screens
 * @param {HTMLCanvasElement} canvas
 */
export function guardAgainstStrayClicks(screens, canvas) {
  const { strays } = screens;
  let isStray = false;

  /** @param {MouseEvent} event */
  function press(event) {
    const { target } = event;
    const button = `Mouse${event.button}`;
    const overGame = target === canvas || (target instanceof Element && target.closest("#modals") !== null);
    if (overGame && !screens.modal) strays.pressInGame(button, event);
    isStray = overGame && screens.modal !== undefined && strays.continuesRun(button, event);
    if (isStray) swallow(event);
  }

  /** @param {MouseEvent} event */
  function click(event) {
    // A click that a key has made has no press of the mouse before it.
    const byMouse = event.detail > 0;
    if (byMouse && isStray) return swallow(event);
    if (!(event.target instanceof Node) || !screens.modal?.element.contains(event.target)) return;
    strays.hasNoticed = true;
    strays.endRuns();
  }

  window.addEventListener("mousedown", press, true);
  window.addEventListener("click", click, true);
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}
