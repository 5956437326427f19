// Runs Lua in the game, and shows what it returns and prints.

/** @import { Fault, Tick } from "../protocol.js" */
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
  'Enter runs Lua in the game, Shift+Enter starts a new line, and ↑ recalls. Try me:explain("NAME") for an attribute.';

/**
 * @param {Session} session
 * @returns {Panel}
 */
export function consolePanel(session) {
  const { connection, replica } = session;
  const history = new History("lyrebird.console");
  const output = el("div", { class: "tool-scroll console-output", role: "log" });
  const scope = el("span", { class: "tool-dim tool-grow" });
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

  /** @param {string} line */
  async function run(line) {
    history.add(line);
    fill("");
    print("input", line);
    showEnd();
    const entity = replica.entities.has(session.selected) ? session.selected : undefined;
    /** @type {{ values?: string[], fault?: Fault }} */
    const { values, fault } = await connection
      .request({ type: "console", line, entity })
      .catch((error) => ({ fault: { message: error.message } }));
    if (fault) print("fault", faultText(fault));
    else if (values?.length) print("result", values.join(", "));
    showEnd();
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

  function refresh() {
    const me = replica.pawn?.id;
    const it = replica.entities.has(session.selected) ? session.selected : 0;
    /** @param {number | undefined} id */
    const describe = (id) => (id ? `${entityName(replica, id)} #${id}` : "nil");
    setText(scope, `me = ${describe(me)}    it = ${describe(it)}`);
  }

  connection.on("tick", (/** @type {Tick} */ { events }) => {
    if (replica.status.replay) return; // its lines were printed when they were typed
    const own = events?.filter((e) => e.feature === "console" && (e.kind === "log" || e.kind === "fault")) ?? [];
    for (const e of own.slice(-MOST_LINES)) {
      if (e.kind === "log") print("log", logText(e));
      else print("fault", faultText({ message: "", ...e }));
    }
    if (own.length) showEnd();
  });

  print("help", HELP);
  const clear = el("button", { class: "tool-quiet", on: { click: () => output.replaceChildren() } }, "Clear");
  const root = el("div", null, output, el("div", { class: "console-entry" }, input, el("p", null, scope, clear)));
  const opened = () => {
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
