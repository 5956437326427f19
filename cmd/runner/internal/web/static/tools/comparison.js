// A recorded game beside the same inputs under changed features.

/** @import { Cause, Comparison, Difference, Outcome } from "../protocol.js" */

import { el } from "../dom.js";
import { clock, number, place, signed } from "./format.js";
import { dim } from "./parts.js";

/** @typedef {{ name: string, sum: number }} Sum */

const NO_EVENT = "nothing more in this tick";

/**
 * @param {Comparison} comparison
 * @param {(tick: number) => void} watch
 * @returns {HTMLElement[]}
 */
export function describeComparison({ same, first, causes, notes, recorded, changed }, watch) {
  const verdict = same ? "Nothing differs" : "Every event is the same, but the state at the end differs";
  return [
    el(
      "section",
      { dataset: { role: "difference" } },
      first ? describeDifference(first, watch) : el("h3", null, verdict),
      causes?.map(describeCause),
      notes?.map((note) => el("p", { class: "tool-dim" }, note)),
    ),
    describeOutcomes(recorded, changed),
  ];
}

/**
 * @param {Difference} difference
 * @param {(tick: number) => void} watch
 */
function describeDifference({ tick, time, recorded, changed }, watch) {
  const button = el(
    "button",
    { class: "tool-link", dataset: { control: "watch-difference" }, on: { click: () => watch(tick) } },
    "Watch it",
  );
  return [
    el("header", null, el("h3", null, `First difference at ${clock(time)}`), button),
    el(
      "dl",
      null,
      el("dt", null, "Recorded"),
      el("dd", null, markDifference(recorded?.text, changed?.text)),
      el("dt", null, "Changed"),
      el("dd", null, markDifference(changed?.text, recorded?.text)),
    ),
  ];
}

/**
 * Marks the words of a text from the first to the last that another text does not share.
 * @param {string | undefined} text
 * @param {string | undefined} other
 */
function markDifference(text, other) {
  if (text === undefined) return dim(NO_EVENT);
  const [own, theirs] = [text, other ?? ""].map((whole) => whole.match(/[\p{L}\p{N}_.]+|./gsu) ?? []);
  const shorter = Math.min(own.length, theirs.length);
  let head = 0;
  while (head < shorter && own[head] === theirs[head]) head++;
  let tail = 0;
  while (head + tail < shorter && own.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  const words = (/** @type {number} */ from, to = own.length) => own.slice(from, to).join("");
  return [words(0, head), el("mark", null, words(head, own.length - tail)), words(own.length - tail)];
}

/** @param {Cause} cause */
function describeCause(cause) {
  return el(
    "div",
    { class: "comparison-cause" },
    el("p", null, el("code", null, place(cause)), " ", dim(cause.what)),
    !!cause.was && el("pre", { dataset: { tone: "bad" } }, `− ${cause.was.trim()}`),
    !!cause.source_line && el("pre", { dataset: { tone: "good" } }, `+ ${cause.source_line.trim()}`),
  );
}

/** @param {Outcome[]} sides The recorded one, and the changed one. */
function describeOutcomes(...sides) {
  /** @type {(title: string, totals: (outcome: Outcome) => Sum[] | undefined, adds?: boolean) => HTMLElement | null} */
  const group = (title, totals, adds = true) => {
    const lists = sides.map((side) => totals(side) ?? []);
    const names = [...new Set(lists.flat().map(({ name }) => name))].sort();
    if (names.length === 0) return null;
    const sums = (/** @type {(total: Sum) => boolean} */ counts) =>
      lists.map((list) => list.filter(counts).reduce((sum, total) => sum + total.sum, 0));
    return el(
      "tbody",
      null,
      row(title, adds ? sums(() => true) : []),
      names.map((name) =>
        row(
          name,
          sums((total) => total.name === name),
        ),
      ),
    );
  };
  /** @type {(title: string, field: "damage" | "healing") => (HTMLElement | null)[]} */
  const byAttribute = (title, field) => {
    const attributes = new Set(sides.flatMap((side) => side[field] ?? []).map(({ attribute }) => attribute));
    return [...attributes]
      .sort()
      .map((name) => group(`${title} to ${name}`, (side) => side[field]?.filter((c) => c.attribute === name)));
  };
  /** @type {(title: string, figure: (outcome: Outcome) => number) => HTMLElement} */
  const single = (title, figure) => el("tbody", null, row(title, sides.map(figure)));
  const finished = sides.map((side) => (side.finished ? "yes" : "no"));
  const titles = ["", "Recorded", "Changed", ""].map((title) => el("th", null, title));
  return el(
    "table",
    { dataset: { role: "outcomes" } },
    el("thead", null, el("tr", null, titles)),
    byAttribute("Damage", "damage"),
    byAttribute("Healing", "healing"),
    group("Other gains", ({ gains }) => gains, false),
    group("Deaths", ({ deaths }) => deaths?.map(({ victim }) => ({ name: victim, sum: 1 }))),
    group("Drops", ({ drops }) => drops),
    group("Metrics", ({ metrics }) => metrics, false),
    single("Faults", ({ faults }) => faults),
    single("Seconds", ({ time }) => time),
    finished.includes("yes") && el("tbody", null, textRow("Finished", [...finished, ""])),
  );
}

/**
 * @param {string} name
 * @param {number[]} figures Both sides', or none.
 */
function row(name, figures) {
  const [before = "", after = ""] = figures.map(number);
  const change = before === after ? "" : signed(figures[1] - figures[0]);
  return textRow(name, [before, after, change]);
}

/**
 * @param {string} name
 * @param {string[]} cells
 */
function textRow(name, cells) {
  return el(
    "tr",
    null,
    el("th", null, name),
    cells.map((text) => el("td", null, text)),
  );
}
