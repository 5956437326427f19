// The game's events, newest last. They are recorded whether or not the panel is open.

/** @import { GameEvent, Snapshot, Status, Tick } from "../protocol.js" */
/** @import { Panel } from "./dock.js" */
/** @import { Line } from "./event-log.js" */
/** @import { Session } from "./tools.js" */

import { el } from "../dom.js";
import { EventLog } from "./event-log.js";
import { clock, matches } from "./format.js";
import { chip, empty, entityLink, entityName, searchBox } from "./parts.js";
import { arrange } from "./patch.js";
import { sentence, TOPICS, topicOf } from "./sentences.js";

const RECORDED_NOTE = "What led to this moment, and what this page saw before that. The later events are kept.";
const CHANGED_NOTE = "Your changes may have altered the past, so events show from just before this moment.";
const MOST_SHOWN = 250;
const LONGEST_TEXT = 1000;
const END_SLACK_PX = 24;

/**
 * @param {Session} session
 * @returns {Panel}
 */
export function timelinePanel(session) {
  const { connection, replica } = session;
  const log = new EventLog();
  const wanted = new Set(TOPICS.filter((topic) => !topic.noisy));
  let onlySelected = false;
  let drawn = "";

  const search = searchBox("Filter by text", showLatest);
  const list = el("div", { class: "tool-scroll timeline-list" });
  const note = el("p", { class: "dock-notice", hidden: true });
  const latest = el(
    "button",
    { class: "timeline-latest primary", hidden: true, on: { click: showLatest } },
    "Show latest",
  );
  const selected = chip("Selected", false, (on) => {
    onlySelected = on;
    showLatest();
  });
  selected.title = "Only the events of the entity in the inspector";
  const topics = TOPICS.map((topic) =>
    chip(topic.name, wanted.has(topic), (on) => {
      if (on) wanted.add(topic);
      else wanted.delete(topic);
      showLatest();
    }),
  );

  /** @param {Tick} tick */
  function recordAll({ events = [] }) {
    for (const line of linesOf(events)) log.add(line);
  }

  /** @param {GameEvent[]} events */
  function linesOf(events) {
    // An entity that came and went between two messages is never in the replica.
    const spawned = new Map(events.filter((e) => e.kind === "spawn").map((e) => [e.entity, e.name]));
    /** @param {number} id */
    const nameOf = (id) => (!replica.entities.has(id) && spawned.get(id)) || entityName(replica, id);
    return events.map((event) => lineOf(event, nameOf));
  }

  /**
   * @param {GameEvent} event
   * @param {(id: number) => string} nameOf
   */
  function lineOf(event, nameOf) {
    const topic = topicOf(event);
    const parts = sentence(event).map((part) =>
      typeof part === "number"
        ? { text: nameOf(part), entity: part }
        : { text: part.slice(0, LONGEST_TEXT), entity: 0 },
    );
    return { tick: event.tick, kind: event.kind, topic, parts };
  }

  /** @param {Line} line */
  function passes({ kind, parts }) {
    if (onlySelected && !parts.some(({ entity }) => entity !== 0 && entity === session.selected)) return false;
    return !search.value || matches(`${kind} ${parts.map(({ text }) => text).join("")}`, search.value);
  }

  /** @param {Line} line */
  function rowOf(line) {
    line.row ??= el(
      "div",
      { dataset: { kind: line.kind, tone: line.topic.tone } },
      el("time", { title: `${line.kind} at tick ${line.tick}` }, clock(line.tick / (replica.game?.tick_rate ?? 60))),
      el(
        "span",
        null,
        line.parts.map(({ text, entity }) => (entity ? entityLink(entity, text) : text)),
      ),
    );
    return line.row;
  }

  function showLatest() {
    const lines = [...wanted].flatMap((topic) => log.of(topic).filter(passes).slice(-MOST_SHOWN));
    const rows = lines
      .sort((a, b) => a.tick - b.tick || a.serial - b.serial)
      .slice(-MOST_SHOWN)
      .map(rowOf);
    const why = onlySelected && !session.selected ? "No entity is selected." : "No event matches yet.";
    arrange(list, rows.length ? rows : [empty(why)]);
    list.scrollTop = list.scrollHeight;
    latest.hidden = true;
    drawn = `${log.version} ${session.selected}`;
  }

  /** The list holds still for a reader who has scrolled back. */
  function refresh() {
    note.hidden = !log.inReplay;
    if (drawn === `${log.version} ${session.selected}`) return;
    if (list.scrollHeight - list.scrollTop - list.clientHeight <= END_SLACK_PX) showLatest();
    else latest.hidden = false;
  }

  function clear() {
    log.clear();
    showLatest();
  }

  connection.on("tick", recordAll);
  connection.on("snapshot", (/** @type {Snapshot} */ snapshot) => {
    if (snapshot.reason === "content") return;
    if (replica.isNewGame) log.clear();
    log.turnTo(snapshot, linesOf(snapshot.lead_up ?? []));
    note.textContent = snapshot.showing === "changed" ? CHANGED_NOTE : RECORDED_NOTE;
    showLatest();
  });
  // Going back to the live game brings a snapshot first. Playing on does not.
  connection.on("status", (/** @type {Status} */ { replay }) => replay || log.playOn());

  const root = el(
    "div",
    null,
    el("div", { class: "tool-bar" }, search, selected, el("button", { on: { click: clear } }, "Clear")),
    el("div", { class: "timeline-topics" }, topics),
    note,
    list,
    latest,
  );
  return { id: "timeline", tab: "Events", title: "Timeline", root, refresh, period: 200, opened: showLatest };
}
