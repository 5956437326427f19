/** @import { Page } from "./session.js" */

import { el } from "../dom.js";
import { confirmLoss } from "./question.js";

/** @type {Record<string, { title: string, text?: string, cure: string }>} By code. Without a text, the server's is shown. */
const REFUSALS = {
  no_credential: {
    title: "This server needs a login",
    text: "The address that you opened has no credential.",
    cure: "Open the game from the site where you log in. Its link ends in #credential=…",
  },
  credential: { title: "Your login was refused", cure: "Log in again, where you got the link to this game." },
  unknown_secret: {
    title: "This server does not know your account",
    text: "It has no account for the secret that this browser has kept.",
    cure: "If it should have, ask its owner, and try again later. The secret is kept until you start a new account.",
  },
  in_use: {
    title: "Your account is playing already",
    text: "Another tab or device is connected with it.",
    cure: "Close that one, and try again.",
  },
  elsewhere: {
    title: "Your account is on another server",
    text: "It can play on only one at a time.",
    cure: "Leave that one, and try again in a minute.",
  },
  unavailable: {
    title: "The server cannot reach its accounts",
    text: "Its store is down or full.",
    cure: "Your account is as it was. Try again in a moment.",
  },
  profile: {
    title: "This game cannot read your profile",
    text: "Another version of the game may have written it.",
    cure: "It is left as it is. Tell the server's owner.",
  },
};

const BEFORE_NEW_ACCOUNT = {
  title: "Start a new account?",
  text: "This browser then forgets the secret of the old one, and nothing can bring it back.",
  action: "Forget the old account",
};

/** @type {(code: string) => boolean} Whether a refusal is about the account, and so is explained here. */
export const concernsAccount = (code) => Object.hasOwn(REFUSALS, code);

/**
 * Says why the server will not take this tab's account, and offers the ways on.
 * @param {HTMLElement} parent
 * @param {Page} page
 */
export function mountAdmission(parent, { connection, session }) {
  const root = el("section", { class: "outage", role: "alert", dataset: { role: "admission" }, hidden: true });
  parent.append(root);

  /** @type {typeof session.turnedAway} */
  let shown = null;
  session.watch(() => {
    const refusal = connection.connected ? session.turnedAway : null;
    if (refusal === shown) return;
    shown = refusal;
    root.hidden = !refusal;
    if (!refusal) return;
    const { title, text = sentence(refusal.message), cure } = REFUSALS[refusal.code];
    root.replaceChildren(el("h2", null, title), el("p", null, text), el("p", null, cure), choicesFor(refusal.code));
  });

  /** @param {string} code */
  function choicesFor(code) {
    /** @type {(action: string, label: string, click: () => void) => HTMLElement} */
    const button = (action, label, click) => el("button", { dataset: { action }, on: { click } }, label);
    const buttons = [button("watch", "Just watch", () => session.spectate())];
    if (code === "unknown_secret") buttons.unshift(button("new-account", "Start a new account", startAfresh));
    if (code !== "no_credential") buttons.unshift(button("retry", "Try again", () => session.play()));
    buttons[0].classList.add("primary");
    return el("div", null, buttons);
  }

  async function startAfresh() {
    if (await confirmLoss(BEFORE_NEW_ACCOUNT)) session.startNewAccount();
  }
}

/** @param {string} message One of the server's, without the cure that follows a semicolon, which is meant for programmers. */
function sentence(message) {
  const [cause] = message.split(";");
  return `${cause.charAt(0).toUpperCase()}${cause.slice(1)}.`;
}
