// The list of entities, and the sheet of the selected one.

/** @import { Entity } from "../replica.js" */
/** @import { Panel } from "./dock.js" */
/** @import { Session } from "./tools.js" */

import { el, setText } from "../dom.js";
import { matches } from "./format.js";
import { badge, dim, empty, entityName, searchBox } from "./parts.js";
import { patch } from "./patch.js";
import { sheet } from "./sheet.js";

const MOST_LISTED = 150;
const KIND_ORDER = ["pawn", "player", "game", "structure", "pickup", "projectile"];

/**
 * @param {Session} session
 * @returns {Panel}
 */
export function inspectorPanel(session) {
  const { connection, replica } = session;
  const search = searchBox("Find by name, kind, tag or #id", showList);
  const list = el("div", { class: "entity-list" });
  const details = el("div", { class: "tool-scroll entity-sheet" });
  let shown = 0;

  /** @param {Entity} entity */
  function isFound({ id, name, kind, definition, tags }) {
    const text = [`#${id}`, name, entityName(replica, id), kind, definition, ...(tags ?? [])].join(" ");
    return matches(text, search.value);
  }

  /** @param {Entity} entity */
  function rank(entity) {
    if (entity.id === replica.pawn?.id) return -2;
    return entity.player ? -1 : KIND_ORDER.indexOf(entity.kind);
  }

  /** @param {Entity} entity */
  function row({ id, kind, definition }) {
    return el(
      "button",
      { dataset: { key: String(id), entity: String(id) }, "aria-current": id === session.selected },
      el("span", { class: "tool-name" }, entityName(replica, id)),
      id === replica.pawn?.id && badge("you", "accent"),
      el("span", { class: "tool-dim tool-grow" }, definition ?? ""),
      dim(`${kind} #${id}`),
    );
  }

  function showList() {
    const found = [...replica.entities.values()].filter(isFound).sort((a, b) => rank(a) - rank(b) || a.id - b.id);
    /** @type {HTMLElement[]} */
    const rows = found.slice(0, MOST_LISTED).map(row);
    if (found.length > MOST_LISTED) rows.push(empty(`${found.length - MOST_LISTED} more: narrow the search.`));
    patch(list, rows.length ? rows : [empty("No entity matches.")]);
  }

  /** The last sheet of an entity that has gone stays, since how it ended is often the question. */
  function showGone() {
    const id = session.selected;
    const text = `${replica.nameOf(id)} #${id} ${replica.status.replay ? "is not there at this moment" : "is gone"}.`;
    const gone = el("p", { class: "dock-notice", dataset: { key: "gone" } }, text);
    const told = details.querySelector("[data-key=gone]");
    if (shown !== id) patch(details, [gone]);
    else if (told) setText(told, text);
    else details.prepend(gone);
  }

  async function refresh() {
    showList();
    const id = session.selected;
    list.classList.toggle("alone", id === 0);
    if (id === 0) {
      patch(details, [empty("Choose an entity from the list, or click one in the world.")]);
    } else if (replica.entities.has(id)) {
      const inspected = await connection.request({ type: "inspect", entity: id }).catch((error) => {
        if (replica.entities.has(id)) throw error;
      });
      if (!inspected || id !== session.selected) return;
      patch(details, sheet(inspected, replica));
    } else {
      showGone();
    }
    if (id !== shown) list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    shown = id;
  }

  const root = el("div", null, el("div", { class: "tool-bar" }, search), list, details);
  return { id: "inspector", tab: "Inspect", title: "Inspector", root, refresh, period: 250 };
}
