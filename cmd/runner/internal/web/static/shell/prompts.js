/** @import { Page } from "./session.js" */

import { el, setText } from "../dom.js";

/**
 * The crosshair, the hint on what the mouse does now, and the banner of a game that is not simply being played.
 * @param {{ banners: HTMLElement, hud: HTMLElement, bottom: HTMLElement }} places
 * @param {Page} page
 */
export function mountPrompts({ banners, hud, bottom }, { connection, replica, stage, session, seeking }) {
  const crosshair = el("div", { class: "crosshair" });
  const hint = el("p", { class: "mouse-hint", dataset: { role: "hint" } });
  const state = el("strong");
  const detail = el("span");
  const again = el("button", { on: { click: () => connection.send({ type: "start" }) } }, "Play again");
  const banner = el("div", { class: "banner", role: "status", dataset: { role: "state" } }, state, detail, again);
  banner.hidden = true;
  hud.append(crosshair);
  bottom.prepend(hint);
  banners.append(banner);

  let viewless = false;
  let hasCursor = false;
  /** Whoever has had a pawn in this game lacks one through play, and not through a mistake in the experience. */
  let hadPawn = false;
  connection.on("joined", () => {
    viewless = hadPawn = false;
    update();
  });
  connection.on("tick", () => {
    hadPawn ||= Boolean(replica.pawn);
    const { view } = replica.you;
    if (viewless === !view && hasCursor === Boolean(view?.cursor)) return;
    viewless = !view;
    hasCursor = Boolean(view?.cursor);
    update();
  });

  function update() {
    const { paused, finished, replay, debugging } = replica.status;
    const watching = session.watching || (session.seated && viewless);
    const pawnless = session.seated && viewless && !replica.pawn && !replay;
    const playing = session.seated && !viewless && !stage.freeCamera && !replay && !session.modalOpen;
    crosshair.hidden = !playing || finished || hasCursor;

    let mouse = "";
    if (session.modalOpen) mouse = "";
    else if (stage.freeCamera) mouse = "Free camera: drag to look, WASD and Q, E to fly";
    else if (watching && !document.pointerLockElement) mouse = "Drag to look around, and scroll to zoom";
    else if (!playing || document.pointerLockElement) mouse = "";
    else if (hasCursor) mouse = document.body.dataset.tool === "inspector" ? "Alt-click to inspect" : "";
    else if (document.body.dataset.tool === "inspector") mouse = "Click to inspect. Close the inspector to look around";
    else mouse = "Click to look with the mouse, and Esc to let go";
    setText(hint, mouse);

    const seat = pawnless ? "You have no pawn" : watching ? "Spectating" : "";
    const live = finished ? "Game over" : paused ? "Paused" : seat;
    let title = live;
    if (debugging) title = "Paused in the debugger";
    else if (seeking.slow) title = "Seeking";
    else if (replay && !seeking.showsLive) title = paused ? "Replay, paused" : "Replay";
    const cure = pawnless && !hadPawn && connection.designer ? "Give the experience a pawn" : "";
    setText(state, title);
    setText(detail, session.watching ? session.unseatedBecause : cure);
    again.hidden = !finished || replay || !connection.designer;
    banner.hidden = !title || session.screen !== "game" || !connection.connected;
  }
  session.watch(update);
  seeking.watch(update);
  document.addEventListener("pointerlockchange", update);
  new MutationObserver(update).observe(document.body, { attributeFilter: ["data-tool"] });
}
