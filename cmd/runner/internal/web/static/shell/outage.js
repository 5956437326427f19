/** @import { Closed } from "../connection.js" */
/** @import { Page } from "./session.js" */

import { el } from "../dom.js";

/**
 * Says why there is no connection, and offers what can be done about it.
 * @param {HTMLElement} parent
 * @param {Page} page
 */
export function mountOutage(parent, { connection, session }) {
  const root = el("section", { class: "outage", role: "alert", dataset: { role: "outage" }, hidden: true });
  parent.append(root);

  connection.on("open", () => {
    root.hidden = true;
    delete document.body.dataset.outage;
  });
  connection.on("close", (/** @type {Closed} */ closed) => {
    const cause = closed.final || "lost";
    if (document.body.dataset.outage === cause) return;
    document.body.dataset.outage = cause;
    const { title, text, choices } = explain(closed);
    const buttons = Object.entries(choices).map(([label, click], i) =>
      el("button", { class: i === 0 ? "primary" : "", on: { click } }, label),
    );
    root.replaceChildren(el("h2", null, title), el("p", null, text), el("div", null, buttons));
    root.hidden = false;
  });

  /**
   * @param {Closed} closed
   * @returns {{ title: string, text: string, choices: Record<string, () => void> }}
   */
  function explain({ final, message, stopped }) {
    const connect = () => connection.connect();
    switch (final) {
      case "token":
        return {
          title: "This address has the wrong token",
          text: "Each start of “runner play” makes a new token. For the designer tools, open the address it printed last.",
          choices: { "Go on as a guest": dropToken },
        };
      case "replaced":
        return {
          title: "Your player is in another tab",
          text: "Another tab or window has taken this player over.",
          choices: {
            "Play here": connect,
            "Join as a new player": async () => {
              await session.becomeAnother();
              connect();
            },
          },
        };
      case "version":
        return { title: "The server has changed", text: message, choices: { Reload: () => location.reload() } };
      default:
        return {
          title: stopped ? "The server has stopped" : "No connection to the server",
          text: stopped
            ? "This page connects again when it is back."
            : "Trying again. A player stays in the world for a minute.",
          choices: { "Try now": connect },
        };
    }
  }
}

function dropToken() {
  const address = new URL(location.href);
  address.searchParams.delete("token");
  location.replace(address);
}
