/** @import { Page } from "./session.js" */

import { el, setText } from "../dom.js";
import { confirmLoss } from "./question.js";

const BEFORE_SPECTATING = {
  title: "Leave the game, and watch?",
  text: "Your player is removed with all it carries. Join makes a new one.",
  action: "Remove my player",
};

/**
 * The top bar's two ends: which game this is, and who is playing.
 * @param {HTMLElement} place
 * @param {HTMLElement} menu
 * @param {Page} page
 */
export function mountTopBar(place, menu, { connection, replica, session }) {
  const lobby = el("button", { dataset: { action: "lobby" } });
  const title = el("strong");
  const who = el("span", { class: "who" });
  const seat = el("button", { dataset: { action: "seat" } });
  lobby.addEventListener("click", () => session.showLobby(session.screen !== "lobby"));
  seat.addEventListener("click", async () => {
    if (!session.seated) session.play();
    else if (await confirmLoss(BEFORE_SPECTATING)) session.spectate();
  });
  place.append(lobby, title);
  menu.append(who, seat);

  session.watch(() => {
    const inGame = session.screen === "game";
    const game = session.running ? replica.game?.title || replica.game?.experience : "";
    document.title = game ? `${game} · Lyrebird` : "Lyrebird";
    setText(title, inGame ? (game ?? "") : "");
    setText(lobby, inGame ? "Experiences" : "Back to the game");
    lobby.hidden = !session.running || session.screen === "loading" || session.screen === "naming";
    setText(who, session.seated ? session.name : "");
    setText(seat, session.seated ? "Spectate" : "Join");
    seat.title = session.seated ? "Remove your player, and watch" : "";
    seat.classList.toggle("primary", session.watching);
    seat.hidden = !inGame;
    seat.disabled = !connection.connected;
  });
}
