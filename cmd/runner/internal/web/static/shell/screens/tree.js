// Keeps the elements of one screen in step with its tree. An element lives for as long as its node does, which is what
// keeps the focus, half-typed text, a drag and a press through an update.

/** @import { Node as SentNode } from "../../protocol.js" */
/** @import { Drafts } from "./drafts.js" */

/** @typedef {Omit<SentNode, "children"> & { children?: TreeNode[] }} TreeNode */

/**
 * What a type of node supplies.
 * @typedef {object} Part
 * @property {HTMLElement} element
 * @property {(node: TreeNode) => void} update Called after its children have been updated.
 * @property {HTMLElement} [control] What takes the focus and the clicks, if the type has such a thing of its own.
 * @property {() => void} [before] Called before anything in the screen changes.
 * @property {() => void} [after] Called once the whole screen has changed.
 */

/**
 * What a node may ask of its screen.
 * @typedef {object} Host
 * @property {(node: TreeNode, value?: unknown) => Promise<void>} click Settles when the server has answered.
 * @property {Drafts} drafts
 * @property {() => boolean} isConnected
 * @property {() => string} playerName
 */

/** @typedef {{ part: Part, node: TreeNode, children: Drawn[] }} Drawn */

export class Tree {
  #holder;
  #create;
  /** @type {Drawn[]} The root, once there is one. */
  #top = [];
  /** @type {Drawn[]} */
  #all = [];
  /** @type {Map<string, Drawn>} The last tree's. Keys are unique in a tree, so a node is found even under a new parent. */
  #keyed = new Map();

  /**
   * @param {HTMLElement} holder Holds nothing else.
   * @param {(type: string) => Part} create
   */
  constructor(holder, create) {
    this.#holder = holder;
    this.#create = create;
  }

  /** @param {TreeNode} root */
  draw(root) {
    const old = this.#all;
    for (const { part } of old) part.before?.();
    this.#keyed = new Map(old.filter(({ node }) => node.key).map((drawn) => [identity(drawn.node), drawn]));
    this.#all = [];
    this.#top = this.#drawChildren(this.#holder, this.#top, [root]);

    // These go last, so that what moves out of them never leaves the page.
    const kept = new Set(this.#all);
    for (const drawn of old) if (!kept.has(drawn)) drawn.part.element.remove();
    for (const { part } of this.#all) part.after?.();
  }

  /**
   * @param {HTMLElement} parent
   * @param {Drawn[]} old
   * @param {TreeNode[]} nodes
   */
  #drawChildren(parent, old, nodes) {
    const children = this.#match(old, nodes);
    const elements = children.map(({ part }) => part.element);
    arrange(parent, elements);
    for (const [index, drawn] of children.entries()) {
      const node = nodes[index];
      drawn.node = node;
      if (node.children || drawn.children.length > 0) {
        drawn.children = this.#drawChildren(drawn.part.element, drawn.children, node.children ?? []);
      }
      drawn.part.update(node);
      this.#all.push(drawn);
    }
    return children;
  }

  /**
   * Finds what was drawn for each node: by its key, else by the first key inside it, else by its type and its turn.
   * @param {Drawn[]} old
   * @param {TreeNode[]} nodes
   * @returns {Drawn[]}
   */
  #match(old, nodes) {
    const spare = new Set(old.filter(({ node }) => !node.key));
    const byInnerKey = new Map([...spare].map((drawn) => [identity(drawn.node), drawn]));
    const known = nodes.map((node) => {
      if (!firstKey(node)) return undefined;
      const drawn = (node.key ? this.#keyed : byInnerKey).get(identity(node));
      if (drawn) spare.delete(drawn);
      return drawn;
    });
    return nodes.map((node, index) => {
      const found = known[index] ?? (node.key ? undefined : takeOfType(spare, node.type));
      return found ?? { part: this.#create(node.type), node, children: [] };
    });
  }
}

/** @param {TreeNode} node */
function identity(node) {
  return `${node.type} ${firstKey(node)}`;
}

/**
 * @param {TreeNode} node
 * @returns {string}
 */
function firstKey(node) {
  if (node.key) return node.key;
  for (const child of node.children ?? []) {
    const key = firstKey(child);
    if (key) return key;
  }
  return "";
}

/**
 * @param {Set<Drawn>} spare
 * @param {string} type
 */
function takeOfType(spare, type) {
  for (const drawn of spare) {
    if (drawn.node.type !== type) continue;
    spare.delete(drawn);
    return drawn;
  }
}

/**
 * Puts elements in a parent, in order, and leaves its other children alone. Moving an element ends a drag on it and
 * takes its focus, so the others go round the one that is in use.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} elements
 */
export function arrange(parent, elements) {
  /** @type {Set<Element>} */
  const wanted = new Set(elements);
  let next = parent.firstElementChild;
  for (const element of elements) {
    while (next && !wanted.has(next)) next = next.nextElementSibling;
    const inUse = element.parentElement === parent && element.contains(document.activeElement);
    if (element === next || inUse) next = element.nextElementSibling;
    else move(element, parent, next);
  }
}

/**
 * @param {HTMLElement} element
 * @param {HTMLElement} parent
 * @param {Element | null} next
 */
function move(element, parent, next) {
  // Where a browser has it, moveBefore keeps the element's state.
  const moveBefore = Reflect.get(parent, "moveBefore");
  if (moveBefore && element.isConnected && parent.isConnected) moveBefore.call(parent, element, next);
  else parent.insertBefore(element, next);
}
