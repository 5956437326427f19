/** @import { Controls } from "./controls.js" */
/** @import { Page } from "./session.js" */

import { takesText } from "./keyboard.js";

export const MOUSE_BUTTONS = ["MouseLeft", "MouseMiddle", "MouseRight"];
const DRAG_PIXELS = 5;
const NOTCH_PIXELS = 50;
const WHEEL_REST_MS = 150;

/**
 * A captured mouse plays. A free one captures, or inspects what it clicks. Under a camera with a cursor it stays free, and plays.
 * @param {Page} page
 * @param {Controls} controls
 * @param {(clientX: number, clientY: number) => void} inspect
 */
export function listenToMouse({ connection, replica, stage, session }, controls, inspect) {
  const { canvas } = stage;
  const captured = () => document.pointerLockElement === canvas;
  /** @type {PointerEvent | null} The press of a free mouse on the canvas. */
  let press = null;

  /** Whether the last press began on the canvas. Some systems open the menu where the button comes up. */
  let pressedHere = false;
  /** @type {(event: MouseEvent) => boolean} */
  const isCursorClick = ({ target, altKey, button }) =>
    controls.cursor.free &&
    target === canvas &&
    !(connection.designer && altKey) &&
    controls.isBound(MOUSE_BUTTONS[button] ?? "");

  window.addEventListener("pointerdown", ({ target }) => (pressedHere = target === canvas), true);
  window.addEventListener("keydown", () => (pressedHere = false), true);
  window.addEventListener("contextmenu", (event) => (pressedHere || event.target === canvas) && event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    press = captured() || isCursorClick(event) ? null : event;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  canvas.addEventListener("pointerup", (event) => {
    const from = press;
    press = null;
    if (!from) return;
    const wantsInspector = event.altKey || event.button === 2 || document.body.dataset.tool === "inspector";
    if (controls.active && replica.you.view && !(connection.designer && wantsInspector)) {
      // Browsers refuse for a moment after Escape. The hint then stays, and the next click works.
      if (event.button === 0 && !controls.cursor.free) Promise.resolve(canvas.requestPointerLock()).catch(() => {});
    } else if (Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) < DRAG_PIXELS) {
      inspect(event.clientX, event.clientY);
    }
  });

  // Pointer events tell only of the first button down and the last one up.
  window.addEventListener("mousedown", (event) => {
    if (!captured() && !isCursorClick(event)) return;
    event.preventDefault();
    if (event.button < MOUSE_BUTTONS.length) controls.press(MOUSE_BUTTONS[event.button]);
  });
  window.addEventListener("mouseup", (event) => controls.release(MOUSE_BUTTONS[event.button] ?? ""));
  window.addEventListener("mousemove", (event) => {
    if (captured() && controls.active) controls.aim.look(event.movementX, event.movementY);
  });
  listenToWheel(canvas, controls);

  document.addEventListener("pointerlockchange", () => {
    if (captured()) return;
    for (const button of MOUSE_BUTTONS) controls.release(button);
    // The browser keeps the Escape that lets go of the mouse.
    if (!document.hasFocus() || !controls.active || controls.cursor.free) return;
    const focused = document.activeElement;
    // For someone who is typing in a screen, it leaves the field.
    if (focused instanceof HTMLElement && takesText(focused)) focused.blur();
    else controls.tap("Escape");
  });
  const letGoIfUnwanted = () => {
    if (captured() && (!controls.active || controls.cursor.free)) document.exitPointerLock();
  };
  session.watch(letGoIfUnwanted);
  connection.on("tick", letGoIfUnwanted);
}

/**
 * A wheel's notch is one event of any size, and a touchpad's stroke is many small ones.
 * @param {HTMLElement} canvas
 * @param {Controls} controls
 */
function listenToWheel(canvas, controls) {
  let travel = 0;
  let last = 0;
  const turn = (/** @type {WheelEvent} */ event) => {
    // With Shift down, some systems turn the wheel sideways.
    const delta = event.deltaY || (event.shiftKey ? event.deltaX : 0);
    const key = delta < 0 ? "WheelUp" : "WheelDown";
    if (delta === 0 || event.ctrlKey || !controls.active || !controls.isBound(key)) return;
    event.preventDefault();
    const fresh = event.timeStamp - last > WHEEL_REST_MS || event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL;
    last = event.timeStamp;
    travel += Math.abs(delta);
    if (!fresh && travel < NOTCH_PIXELS) return;
    travel = 0;
    controls.tap(key);
  };
  canvas.addEventListener("wheel", turn, { passive: false });
}
