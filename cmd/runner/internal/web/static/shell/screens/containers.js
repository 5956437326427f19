// The nodes that hold others. The tree puts their children in; these only lay them out.

/** @import { Part, TreeNode } from "./tree.js" */

import { el } from "../../dom.js";

/** The types that are better for more room. */
const STRETCHY = new Set(["column", "grid", "scroll", "bar", "table", "slider", "input", "items"]);
/** A text of more characters is a sentence, which may wrap. A shorter one is a name or a price. */
const LONGEST_LABEL = 24;
const WIDE_TRACK = "minmax(5em, 1fr)";
const SNUG_TRACK = "minmax(0, max-content)";
/** Pixels. A zoomed page scrolls by fractions of one. */
const NEAR_THE_END = 4;

/** @returns {Part} */
export function row() {
  return { element: el("div"), update() {} };
}

/** @returns {Part} */
export function column() {
  const element = el("div");
  /** @type {TreeNode[]} */
  let children = [];
  return {
    element,
    update(node) {
      children = node.children ?? [];
    },
    // Until then, the element still holds the children that are going.
    after: () => lineUp(element, children),
  };
}

/** @returns {Part} */
export function grid() {
  const element = el("div");
  return {
    element,
    update({ columns = 1 }) {
      element.style.gridTemplateColumns = `repeat(${Number(columns)}, minmax(0, 1fr))`;
    },
  };
}

/** @returns {Part} */
export function scroll() {
  const list = column();
  const { element } = list;
  /** @type {{ top: number, atEnd: boolean } | undefined} Where the player left it. */
  let left;
  let height = 0;

  function remember() {
    const { scrollTop, scrollHeight, clientHeight } = element;
    // If it is hidden, or has just been resized, the player is not who moved it.
    if (!element.checkVisibility() || clientHeight !== height) return;
    left = { top: scrollTop, atEnd: scrollHeight - scrollTop - clientHeight <= NEAR_THE_END };
  }
  function restore() {
    left ??= { top: 0, atEnd: isLog(element) };
    height = element.clientHeight;
    const top = left.atEnd ? element.scrollHeight : left.top;
    // Setting it to what it is would stop a smooth scroll.
    if (top !== element.scrollTop) element.scrollTop = top;
  }
  element.addEventListener("scroll", remember);
  new ResizeObserver(restore).observe(element);
  return {
    element,
    update: list.update,
    before: remember,
    after() {
      list.after?.();
      restore();
    },
  };
}

/**
 * Whether a scroll has a field to type in just below it, as a chat has. Its latest lines then matter most.
 * @param {HTMLElement} element
 */
function isLog(element) {
  return Boolean(element.nextElementSibling?.querySelector("input[type=text]"));
}

/**
 * Gives the rows that are alike the same columns, as in a table. Each row stays an element, which can be clicked.
 * @param {HTMLElement} element
 * @param {TreeNode[]} nodes Its children.
 */
function lineUp(element, nodes) {
  const rows = rowsAlike(nodes);
  const grows = growingColumns(rows);
  element.style.gridTemplateColumns = grows.map((wide) => (wide ? WIDE_TRACK : SNUG_TRACK)).join(" ");

  const lined = new Set(rows);
  const lastWide = grows.lastIndexOf(true);
  for (const [index, node] of nodes.entries()) {
    const child = element.children[index];
    child.classList.toggle("lined-up", lined.has(node));
    if (!lined.has(node)) continue;
    for (const [place, cell] of [...child.children].entries()) cell.classList.toggle("trailing", place > lastWide);
  }
}

/**
 * Returns the largest group of rows that begin alike and have as many cells, or none if no two do.
 * @param {TreeNode[]} nodes
 */
function rowsAlike(nodes) {
  /** @type {Map<string, TreeNode[]>} */
  const groups = new Map();
  /** @type {TreeNode[]} */
  let largest = [];
  for (const node of nodes) {
    const cells = node.children ?? [];
    const isButtonBar = cells.every(({ type }) => type === "button");
    if (node.type !== "row" || cells.length < 2 || isButtonBar) continue;
    const shape = `${cells.length} ${cells[0].type} ${cells[0].style === "title"}`;
    const group = groups.get(shape) ?? [];
    group.push(node);
    groups.set(shape, group);
    if (group.length > largest.length) largest = group;
  }
  return largest.length > 1 ? largest : [];
}

/**
 * Spare width goes to the columns that can use it, or else to the first text, which pushes the rest to the right.
 * @param {TreeNode[]} rows
 */
function growingColumns(rows) {
  if (rows.length === 0) return [];
  const first = rows[0].children ?? [];
  const grows = first.map((_, index) => rows.some(({ children = [] }) => wantsRoom(children[index])));
  if (!grows.includes(true)) {
    const firstText = first.findIndex(({ type }) => type === "text");
    grows[Math.max(firstText, 0)] = true;
  }
  return grows;
}

/** @param {TreeNode} node */
function wantsRoom({ type, text = "" }) {
  return STRETCHY.has(type) || text.length > LONGEST_LABEL;
}
