// Runs Lua in the game, and shows what it returns and prints.

/** @import { Fault, Feature, Tick } from "../protocol.js" */
/** @import { Panel } from "./dock.js" */
/** @import { Session } from "./tools.js" */

import { el, setText } from "../dom.js";
import { place } from "./format.js";
import { History } from "./history.js";
import { entityName } from "./parts.js";
import { logText } from "./sentences.js";

const MOST_LINES = 500;
const TALLEST_INPUT = 10;
const HELP =
  'Enter runs Lua in the game, Shift+Enter starts a new line, and ↑ recalls. Try me:explain("NAME") for an attribute. ' +
  "@FEATURE before a line runs it inside that feature, with its state and modules. Alone, it stays there until @.";
/** The "@combat" before a line. No Lua starts so. */
const FEATURE_PREFIX = /^\s*@(\S*)\s*/;

/**
 * @param {Session} session
 * @returns {Panel}
 */
export function consolePanel(session) {
  const { connection, replica } = session;
  const history = new History("lyrebird.console");
  const output = el("div", { class: "tool-scroll console-output", role: "log" });
  const scope = el("span", { class: "tool-dim tool-grow" });
  /** The feature that lines without a prefix run inside. Its value is empty for none. */
  const inside = el("select", { "aria-label": "Run inside", on: { change: () => input.focus() } });
  /** The feature of the line that is under way, whose logs are that line's doing. */
  let running = "";
  /** @type {string[]} */
  let active = [];
  let activeIsStale = true;
  const input = el("textarea", {
    rows: 1,
    placeholder: "Lua",
    spellcheck: false,
    autocapitalize: "off",
    "aria-label": "Lua",
    on: { keydown: press, input: fit },
  });

  /**
   * @param {"help" | "input" | "result" | "log" | "fault"} kind
   * @param {string} text
   */
  function print(kind, text) {
    output.append(el("pre", { dataset: { line: kind } }, text));
    if (output.childElementCount > MOST_LINES) output.firstElementChild?.remove();
  }

  function showEnd() {
    output.scrollTop = output.scrollHeight;
  }

  function fit() {
    input.rows = Math.min(input.value.split("\n").length, TALLEST_INPUT);
  }

  /** @param {string} text */
  function fill(text) {
    input.value = text;
    fit();
  }

  /** @param {string} entry */
  async function run(entry) {
    history.add(entry);
    fill("");
    const prefix = FEATURE_PREFIX.exec(entry);
    const feature = prefix?.[1] ?? inside.value;
    const line = entry.replace(FEATURE_PREFIX, "");
    print("input", feature && !prefix ? `@${feature} ${entry}` : entry);
    showEnd();

    const entity = replica.entities.has(session.selected) ? session.selected : undefined;
    running = feature;
    /** @type {{ values?: string[], fault?: Fault }} */
    const { values, fault } = await connection
      .request({ type: "console", line, entity, feature: feature || undefined })
      .catch((error) => ({ fault: { message: error.message } }));
    running = "";
    if (fault) print("fault", faultText(fault));
    else if (values?.length) print("result", values.join(", "));
    else if (!line) listFeatures(feature);
    showEnd();
  }

  /**
   * Offers the active features. The chosen one stays when it is turned off, so that no line runs elsewhere unasked.
   * @param {string} chosen
   */
  function listFeatures(chosen) {
    const ids = [...new Set(["", chosen, ...active])].sort();
    if (ids.join() !== [...inside.options].map((option) => option.value).join()) {
      inside.replaceChildren(...ids.map((id) => el("option", { value: id }, id ? `@${id}` : "Outside any feature")));
    }
    if (inside.value !== chosen) inside.value = chosen;
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const { value, selectionStart, selectionEnd } = input;
    if (event.isComposing || event.shiftKey) return;
    if (event.key === "Enter") {
      if (value.trim()) run(value);
    } else if (event.key === "ArrowUp" && !value.slice(0, selectionStart).includes("\n")) {
      fill(history.back(value));
    } else if (event.key === "ArrowDown" && !value.slice(selectionEnd).includes("\n")) {
      fill(history.forward(value));
    } else if (event.key === "Escape") {
      input.blur();
    } else {
      return;
    }
    event.preventDefault();
  }

  async function refresh() {
    const me = replica.pawn?.id;
    const it = replica.entities.has(session.selected) ? session.selected : 0;
    /** @param {number | undefined} id */
    const describe = (id) => (id ? `${entityName(replica, id)} #${id}` : "nil");
    setText(scope, `me = ${describe(me)}    it = ${describe(it)}`);
    if (!activeIsStale) return;
    /** @type {Feature[]} */
    const features = (await connection.request({ type: "features" })) ?? [];
    active = features.filter((feature) => feature.active).map((feature) => feature.id);
    activeIsStale = false;
    listFeatures(inside.value);
  }

  connection.on("tick", (/** @type {Tick} */ { events }) => {
    if (events?.some((e) => e.kind === "feature")) activeIsStale = true;
    if (replica.status.replay) return; // its lines were printed when they were typed
    const said = events?.filter((e) => e.kind === "log" || e.kind === "fault") ?? [];
    const own = said.filter(
      (e) => e.feature === "console" || e.file === "console" || (running && e.feature === running),
    );
    for (const e of own.slice(-MOST_LINES)) {
      if (e.kind === "log") print("log", logText(e));
      else print("fault", faultText({ message: "", ...e }));
    }
    if (own.length) showEnd();
  });

  print("help", HELP);
  listFeatures("");
  const clear = el("button", { class: "tool-quiet", on: { click: () => output.replaceChildren() } }, "Clear");
  const entry = el("div", { class: "console-entry" }, inside, input, el("p", null, scope, clear));
  const root = el("div", null, output, entry);
  const opened = () => {
    activeIsStale = true;
    showEnd();
    input.focus();
  };
  return { id: "console", tab: "Console", title: "Lua console", root, refresh, period: 500, opened };
}

/** @param {Partial<Fault>} fault */
function faultText(fault) {
  const first = [place(fault), fault.message].filter(Boolean).join(": ");
  return fault.hint ? `${first}\nhint: ${fault.hint}` : first;
}
