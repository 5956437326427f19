/** @import { Snapshot, Tick } from "../protocol.js" */
/** @import { Page } from "./session.js" */

import { el } from "../dom.js";

const MOST = 4;
const LIFE_MS = 7000;

/**
 * The game's latest announcements. A finished game's last words stay.
 * @param {HTMLElement} parent
 * @param {Page} page
 */
export function mountFeed(parent, { connection, replica }) {
  const root = el("div", { class: "feed", role: "log", dataset: { role: "feed" } });
  parent.append(root);
  connection.on("snapshot", (/** @type {Snapshot} */ { reason }) => {
    if (reason !== "content") root.replaceChildren();
  });
  connection.on("tick", (/** @type {Tick} */ { events = [] }) => {
    for (const { message, entity } of events.filter(({ kind }) => kind === "announce").slice(-MOST)) {
      const isPrivate = entity === replica.player;
      const mark = isPrivate ? el("small", null, "To you ") : null;
      const line = el("p", { class: isPrivate ? "private" : "" }, mark, message);
      if (root.childElementCount >= MOST) root.firstElementChild?.remove();
      root.append(line);
      setTimeout(() => replica.status.finished || line.remove(), LIFE_MS);
    }
  });
}
