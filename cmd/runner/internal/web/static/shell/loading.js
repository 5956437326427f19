/** @import { Page } from "./session.js" */

import { colour, el, setText } from "../dom.js";

const LINGER_MS = 900;

/**
 * The loading screen. A game starts in milliseconds, so the screen fades from over it, and holds nobody up.
 * @param {HTMLElement} root
 * @param {Page} page
 */
export function mountLoading(root, { session, replica }) {
  const title = el("h1");
  const line = el("p", null, "Connecting…");
  root.append(title, line, el("div", { class: "progress" }));
  let shown = true;

  session.watch(() => {
    if (session.loading) {
      const data = session.loading.loading_screen;
      const { text, color, background } = typeof data === "object" ? Object(data) : Object({ text: data });
      setText(title, session.loading.title ?? "");
      setText(line, typeof text === "string" ? text : "Loading…");
      root.style.color = colour(color, "");
      root.style.backgroundColor = colour(background, "");
    }
    if (replica.status.debugging && session.screen === "loading") setText(line, "Paused in the debugger");
    if (shown && session.screen === "game") {
      const frames = { opacity: [1, 1, 0], visibility: ["visible", "visible", "visible"], offset: [0, 0.6, 1] };
      root.animate(frames, LINGER_MS);
    }
    shown = session.screen === "loading";
  });
}
