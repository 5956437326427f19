/** @import { Connection } from "../connection.js" */
/** @import { Page } from "./session.js" */

import { el, setText } from "../dom.js";

/**
 * Says, under the banner of a finished game, how the next one comes.
 * @param {HTMLElement} parent
 * @param {Page} page
 */
export function mountEnding(parent, { connection, replica, session }) {
  const root = el("p", { class: "banner", role: "status", dataset: { role: "ending" }, hidden: true });
  parent.append(root);

  function update() {
    const { finished, replay } = replica.status;
    const needsMouse = connection.designer && document.pointerLockElement;
    setText(root, needsMouse ? "Esc lets go of the mouse, to play again." : wayOn(connection));
    root.hidden = !finished || replay || session.screen !== "game";
  }
  session.watch(update);
  document.addEventListener("pointerlockchange", update);
}

/** @param {Connection} connection */
export function wayOn({ designer, dedicated }) {
  if (designer) return "Play again, or drag the strip to look back.";
  if (dedicated) return "The next game starts in a few seconds.";
  return "The host can start it again, and this page then goes on by itself.";
}
