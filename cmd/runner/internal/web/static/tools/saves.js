// Saving the world and loading it: in the server's memory, or as a file.

/** @import { History, Loaded } from "../protocol.js" */
/** @import { Panel } from "./dock.js" */
/** @import { Session } from "./tools.js" */

import { el, filePicker, setText } from "../dom.js";
import { Actions } from "./actions.js";
import { bare, clock } from "./format.js";
import { section } from "./parts.js";

/**
 * @param {Session} session
 * @returns {Panel}
 */
export function savesPanel({ connection }) {
  const actions = new Actions(connection);
  const kept = el("p", { class: "tool-dim", dataset: { role: "quick-save" } });
  const picker = filePicker((file) => actions.run(async () => report(await connection.load(file))));
  const quickSave = Actions.button("quick-save", "saves", "Quick save", () =>
    actions.run(async () => `Saved ${moment(await connection.request({ type: "save" }))}`),
  );
  const quickLoad = Actions.button("quick-load", "restart", "Quick load", () =>
    actions.run(async () => report(await connection.load())),
  );

  /** @param {Partial<History>} history */
  function showKept({ quick_save }) {
    const caveat = quick_save?.exact ? "" : " This game could not be copied exactly, so loading it ends its tasks.";
    setText(
      kept,
      quick_save ? `Holds ${moment(quick_save)}, until the server stops.${caveat}` : "Nothing is saved yet.",
    );
    quickLoad.disabled = !quick_save;
  }

  connection.on("history", showKept);
  showKept({});

  const root = el(
    "div",
    null,
    el(
      "div",
      { class: "tool-scroll" },
      section("In memory", kept, quickSave, quickLoad),
      section(
        "As a file",
        el("p", { class: "tool-dim" }, "A save loads under today's features. Players get their places back by name."),
        Actions.button("download-save", "download", "Download", () => actions.download("save")),
        Actions.button("load-save", "upload", "Load a file…", () => picker.click()),
      ),
      picker,
      actions.outcome,
    ),
  );
  return { id: "saves", tab: "Saves", title: "Saves", root, refresh() {} };
}

/** @param {{ experience: string, time: number }} save */
function moment({ experience, time }) {
  return `${bare(experience)} at ${clock(time)}`;
}

/** @param {Loaded} loaded */
function report(loaded) {
  const waiting = (loaded.waiting ?? []).map((name) => `${name} waits for whoever joins under that name.`);
  return [`Loaded ${moment(loaded)}`, ...waiting].join("\n");
}
