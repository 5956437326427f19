/** @import { Page } from "./session.js" */

import { el, setText } from "../dom.js";
import { wayOn } from "./ending.js";

/** @param {string} name What it holds at first. */
export function nameField(name) {
  return el("input", { type: "text", name: "name", maxLength: 32, value: name, autocomplete: "off" });
}

/**
 * The screen that asks a guest for a name. It comes before joining, since a player cannot be renamed.
 * @param {HTMLElement} root
 * @param {Page} page
 */
export function mountNaming(root, { connection, replica, session }) {
  const title = el("h1");
  const ending = el("p");
  const extra = el(
    "p",
    { hidden: !session.identity.isExtra },
    "Another tab is open, so this one is a player of its own.",
  );
  const name = nameField(session.name);
  const join = el("button", { class: "primary" }, "Join");
  const watch = el("button", { type: "button", on: { click: () => session.spectate() } }, "Just watch");
  const form = el("form", null, el("label", null, "Your name", name), join, watch);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    session.enter(name.value.trim() || session.name);
  });
  root.append(title, ending, extra, form);

  let shown = false;
  session.watch(() => {
    const arriving = !shown;
    shown = session.screen === "naming";
    if (!shown) return;
    setText(title, replica.game?.title || replica.game?.experience || "");
    setText(ending, `This game is over. ${wayOn(connection)}`);
    ending.hidden = !replica.status.finished;
    if (!arriving) return;
    name.focus();
    name.select();
  });
}
