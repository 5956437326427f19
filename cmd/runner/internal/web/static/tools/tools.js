// The designer's tools: a toolbar, a dock of panels, and the scrubber.

/** @import { Connection } from "../connection.js" */
/** @import { Replica } from "../replica.js" */
/** @import { Seeking } from "../seeking.js" */
/** @import { Stage } from "../stage/stage.js" */

import { consolePanel } from "./console.js";
import { Dock } from "./dock.js";
import { featuresPanel } from "./features.js";
import { inspectorPanel } from "./inspector.js";
import { lootPanel } from "./loot.js";
import { overlaysPanel } from "./overlays.js";
import { profilePanel } from "./profile.js";
import { replayPanel } from "./replay.js";
import { savesPanel } from "./saves.js";
import { mountScrubber } from "./scrubber.js";
import { timelinePanel } from "./timeline.js";
import { mountToolbar } from "./toolbar.js";

const PANELS = [
  inspectorPanel,
  overlaysPanel,
  timelinePanel,
  featuresPanel,
  lootPanel,
  consolePanel,
  profilePanel,
  replayPanel,
  savesPanel,
];

/**
 * What the panels share.
 * @typedef {object} Session
 * @property {Connection} connection
 * @property {Replica} replica
 * @property {Stage} stage
 * @property {Seeking} seeking
 * @property {number} selected The entity that the tools are about, or 0.
 * @property {(id: number) => void} select
 * @property {() => void} refresh Brings the open panel up to date now.
 */

/**
 * @param {{ toolbar: HTMLElement, dock: HTMLElement, scrubber: HTMLElement }} places
 * @param {{ connection: Connection, replica: Replica, stage: Stage, seeking: Seeking }} page
 * @returns {{ inspect: (id: number) => void }}
 */
export function mountTools({ toolbar, dock: container, scrubber }, { connection, replica, stage, seeking }) {
  const dock = new Dock(container);
  /** @type {Session} */
  const session = {
    connection,
    replica,
    stage,
    seeking,
    selected: 0,
    select(id) {
      session.selected = id;
      stage.select(id);
      dock.refresh();
    },
    refresh: () => dock.refresh(),
  };

  /** @param {number} id */
  function inspect(id) {
    session.select(id);
    dock.open("inspector");
  }

  mountToolbar(toolbar, connection, replica, seeking);
  mountScrubber(scrubber, connection, replica, seeking);
  for (const panel of PANELS) dock.add(panel(session));

  connection.on("snapshot", () => {
    // A new game gives the same ids to other entities.
    if (replica.isNewGame) session.select(0);
    else dock.refresh();
  });
  container.addEventListener("click", ({ target }) => {
    const link = target instanceof Element ? target.closest("[data-entity]") : null;
    if (link) inspect(Number(link.getAttribute("data-entity")));
  });
  return { inspect };
}
