/** @import { Failure, GameEvent, ScriptFaults, Tick } from "../protocol.js" */
/** @import { Page } from "./session.js" */

import { el, setText } from "../dom.js";
import { describeFault } from "./faults.js";

const MOST_FAULTS = 3;
const MOST_OTHERS = 3;
const LIFE_MS = 6000;

/**
 * Tells of reloads, of faults in running scripts, of the server's errors, and the session's news. A fault stays until
 * it is dismissed, or the server stops listing it.
 * @param {HTMLElement} parent
 * @param {Page} page
 */
export function mountToasts(parent, { connection, replica, session }) {
  const faultList = el("div");
  const more = el("p", { class: "banner", hidden: true });
  const others = el("div");
  parent.append(el("div", { class: "toasts", "aria-live": "polite" }, faultList, more, others));

  /** @type {ScriptFaults["faults"]} */
  let faults = [];
  /** @type {Set<number>} */
  const dismissed = new Set();

  connection.on("tick", (/** @type {Tick} */ { events = [] }) => {
    if (replica.status.replay) return; // its reloads are old news
    for (const event of events) {
      if (event.kind === "reload") showReload(event);
      // The news of a feature's last reload would mislead once it has a fault.
      if (event.kind === "fault") dismissReload(event.feature);
    }
  });
  connection.on("faults", () => {
    for (const { feature } of session.faults) dismissReload(feature);
  });
  connection.on("script_faults", (/** @type {ScriptFaults} */ message) => {
    faults = message.faults;
    // A screen's fault comes with no event.
    for (const { feature } of faults) dismissReload(feature);
    showFaults();
  });
  connection.on("error", (/** @type {Failure} */ { code, message }) => {
    // Input that was on its way when the player left is nobody's mistake.
    if (code !== "not_joined") show("error", el("p", null, message));
  });
  session.tell = (text) => show("news", el("p", null, text));

  /** The first faults show, since later ones often follow from them. */
  function showFaults() {
    const open = faults.filter(({ id }) => !dismissed.has(id));
    const toasts = open.slice(0, MOST_FAULTS).map((fault) =>
      makeToast("fault", describeFault(fault), () => {
        dismissed.add(fault.id);
        showFaults();
      }),
    );
    faultList.replaceChildren(...toasts);
    setText(more, `${open.length - MOST_FAULTS} more, as you dismiss these`);
    more.hidden = open.length <= MOST_FAULTS;
  }

  /** @param {string} feature */
  function dismissReload(feature) {
    dismiss((toast) => toast.dataset.feature === feature);
  }

  /** @param {GameEvent} event */
  function showReload({ feature, message, seconds }) {
    dismissReload(feature);
    const took = seconds ? `${Math.ceil(seconds * 1000)} ms` : "";
    const title = el("p", null, el("strong", null, "Reloaded ", feature), " ", el("small", null, took));
    show("reload", el("div", null, title, el("p", null, message))).dataset.feature = feature;
  }

  /**
   * @param {"reload" | "error" | "news"} kind News stays until it is dismissed, since its reader may be elsewhere.
   * @param {HTMLElement} content
   */
  function show(kind, content) {
    const toast = makeToast(kind, content, () => toast.remove());
    dismiss((old) => old.textContent === toast.textContent);
    if (others.childElementCount >= MOST_OTHERS) others.firstElementChild?.remove();
    others.append(toast);
    if (kind !== "news") setTimeout(() => toast.remove(), LIFE_MS);
    return toast;
  }

  /** @param {(toast: HTMLElement) => boolean} matches */
  function dismiss(matches) {
    for (const toast of [...others.children]) if (toast instanceof HTMLElement && matches(toast)) toast.remove();
  }
}

/**
 * @param {string} kind
 * @param {HTMLElement} content
 * @param {() => void} close
 * @returns {HTMLElement}
 */
function makeToast(kind, content, close) {
  const button = el("button", { "aria-label": "Dismiss", on: { click: close } }, "×");
  return el("div", { class: "toast", dataset: { role: "toast", kind } }, content, button);
}
