// The installed features, each with its switch.

/** @import { Feature } from "../protocol.js" */
/** @import { Panel } from "./dock.js" */
/** @import { Session } from "./tools.js" */

import { el } from "../dom.js";
import { describeFault } from "../shell/faults.js";
import { matches } from "./format.js";
import { badge, chip, dim, empty, searchBox } from "./parts.js";
import { patch } from "./patch.js";

/**
 * Who made a feature, its licence and its page, or false if its manifest gives none of them.
 * @param {Feature} feature
 */
function credits({ author, license, homepage = "" }) {
  // A manifest may hold any text, and only a web address is safe to follow.
  const isLink = /^https?:\/\//i.test(homepage);
  const page = isLink ? el("a", { href: homepage, target: "_blank", rel: "noopener noreferrer" }, homepage) : homepage;
  const parts = [author && `by ${author}`, license, page].filter(Boolean);
  const separated = parts.flatMap((part) => [" · ", part]).slice(1);
  return parts.length > 0 && el("p", { class: "tool-dim" }, separated);
}

/**
 * @param {Session} session
 * @returns {Panel}
 */
export function featuresPanel(session) {
  /** @type {Feature[]} */
  let features = [];
  let refusal = { feature: "", message: "" };
  let onlyActive = false;
  const search = searchBox("Find a feature", show);
  const active = chip("Active", false, (on) => {
    onlyActive = on;
    show();
  });
  const list = el("div", { class: "tool-scroll", on: { click: toggle } });

  /** @param {Feature} feature */
  function row(feature) {
    const { id, version, description, built_in, broken, active, defines_experience, faults = [] } = feature;
    return el(
      "div",
      { class: "feature-row", dataset: { key: id } },
      el("button", {
        role: "switch",
        dataset: { feature: id },
        "aria-checked": !!active,
        "aria-label": id,
        disabled: !!defines_experience,
        title: defines_experience ? "It defines the running experience, so it stays on" : "",
      }),
      el(
        "div",
        null,
        el(
          "h3",
          null,
          id,
          dim(version ?? ""),
          !built_in && badge("on disk", "accent"),
          broken && badge("broken", "bad"),
        ),
        el("p", { class: "tool-dim" }, description),
        credits(feature),
        faults.map(describeFault),
        refusal.feature === id && el("p", { class: "tool-fault", role: "alert" }, refusal.message),
      ),
    );
  }

  function show() {
    const found = features.filter(
      (f) => (f.active || !onlyActive) && matches(`${f.id} ${f.description ?? ""}`, search.value),
    );
    patch(list, found.length ? found.map(row) : [empty("No feature matches.")]);
  }

  /** @param {MouseEvent} click */
  async function toggle({ target }) {
    if (!(target instanceof HTMLElement) || !target.dataset.feature) return;
    const feature = target.dataset.feature;
    refusal = { feature: "", message: "" };
    await session.connection.request({ type: "toggle", feature, on: target.ariaChecked !== "true" }).catch((error) => {
      refusal = { feature, message: error.message };
      show();
      list.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
    });
    session.refresh();
  }

  async function refresh() {
    features = (await session.connection.request({ type: "features" })) ?? [];
    features.sort((a, b) => a.id.localeCompare(b.id));
    show();
  }

  const root = el("div", null, el("div", { class: "tool-bar" }, search, active), list);
  return { id: "features", tab: "Features", title: "Features", root, refresh, period: 2000 };
}
