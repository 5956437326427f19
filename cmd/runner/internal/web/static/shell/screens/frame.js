/** @import { RequestError } from "../../connection.js" */
/** @import { AnyRequest, Screen } from "../../protocol.js" */
/** @import { Page } from "../session.js" */
/** @import { Host, TreeNode } from "./tree.js" */

import { el, setText } from "../../dom.js";
import { hideTooltip } from "../tooltip.js";
import { readable } from "../wording.js";
import { Drafts } from "./drafts.js";
import { isWorkable } from "./fields.js";
import { focusOn, stopsIn } from "./focus.js";
import { createPart } from "./nodes.js";
import { Tree } from "./tree.js";

const NOTE_MS = 4000;
const WAITING = "Paused: your input waits for the game to go on";
/** Input that was on its way when the player or the connection went is nobody's mistake. */
const UNREMARKABLE = new Set(["closed", "not_joined", "no_game"]);

/** One open screen: its title bar, its tree, and the focus within it. */
export class Frame {
  /** @type {Screen} */
  screen;
  element;
  /** Holds the focus while no control has it. It is what scrolls, so the keys for that work there. */
  body;

  #page;
  #title = el("h2");
  #closeButton = el("button", { class: "screen-close", "aria-label": "Close", dataset: { action: "close" } }, "×");
  #header = el("header", null, this.#title, this.#closeButton);
  #content = el("div", { class: "screen-content" });
  #fault = el("p", { class: "screen-fault", role: "alert", dataset: { type: "fault" }, hidden: true });
  #note = el("p", { class: "screen-note", role: "status" });
  #noteTimer = 0;
  #waiting = el("p", { class: "screen-note screen-waiting", role: "status" });
  /** The tick at which input was last sent to a paused game. */
  #waitingSince = 0;
  #drafts = new Drafts();
  #tree;
  /** @type {TreeNode | undefined} */
  #root;
  /** @type {{ element: HTMLElement, index: number } | undefined} The stop that last had the focus, and its turn. */
  #last;

  /**
   * @param {Screen} screen
   * @param {Page} page
   */
  constructor(screen, page) {
    this.screen = screen;
    this.#page = page;
    this.body = el("div", { class: "screen-body", tabIndex: -1 }, this.#content, this.#fault);
    this.element = el("section", { class: "screen", dataset: { screen: screen.id } });
    this.element.append(this.#header, this.body, this.#waiting, this.#note);
    this.#closeButton.addEventListener("click", () => this.close());
    this.body.addEventListener("focusin", ({ target }) => {
      this.#rememberFocus();
      if (stopsIn(this.body).some((stop) => stop === target)) this.#drafts.send(target);
    });

    const { connection, replica } = page;
    /** @type {Host} */
    const host = {
      click: (node, value) => this.#click(node, value),
      drafts: this.#drafts,
      isConnected: () => connection.connected,
      playerName: () => replica.nameOf(replica.player),
    };
    this.#tree = new Tree(this.#content, (type) => createPart(type, host));
  }

  /**
   * @param {Screen} screen
   * @param {TreeNode} root
   */
  update(screen, root) {
    this.screen = screen;
    const title = root.title ?? screen.title ?? "";
    setText(this.#title, title);
    this.#closeButton.hidden = !screen.closable;
    this.#header.hidden = !title && !screen.closable;
    this.element.role = screen.modal ? "dialog" : "region";
    this.element.ariaLabel = title || readable(screen.id);
    if (root === this.#root) return;
    this.#root = root;

    const focused = document.activeElement;
    const hadFocus = this.body.contains(focused);
    this.#rememberFocus();
    this.#draw(root);
    if (hadFocus && focused instanceof HTMLElement) this.#keepFocus(focused);
  }

  close() {
    this.#send({ type: "close", screen: this.screen.id });
  }

  /** Takes down the note about waiting once the game has gone on, be it by a single step. */
  followGame() {
    const { status, tick } = this.#page.replica;
    if (!status.paused || tick !== this.#waitingSince) setText(this.#waiting, "");
  }

  /** Gives the focus to what last had it, or to what has taken its place, or else to the first control that works. */
  focus() {
    const stops = stopsIn(this.body);
    const last = this.#last;
    if (!last) focusOn(firstChoice(stops) ?? stops[0] ?? this.body);
    else if (stops.includes(last.element)) focusOn(last.element);
    else focusOn(stops[Math.min(last.index, stops.length - 1)] ?? this.body);
  }

  /** Takes the focus as the screen comes to the top. It never lands on what has taken the place of another control. */
  takeFocus() {
    const stops = stopsIn(this.body);
    const first = this.#last?.element ?? firstChoice(stops);
    // A long screen is read from its top, so the focus waits there if the first control is out of sight.
    const isInSight = first && first.getBoundingClientRect().bottom <= this.body.getBoundingClientRect().bottom;
    const target = first && stops.includes(first) && isInSight ? first : this.body;
    target.focus({ preventScroll: true });
    // Nobody has asked for the tooltip, and it would cover the screen.
    hideTooltip();
  }

  /**
   * Returns the control that has a hotkey, and of several the first that works.
   * @param {string} key
   */
  hotkey(key) {
    const found = stopsIn(this.body).filter((stop) => stop.dataset.hotkey === key.toLowerCase());
    return found.find((stop) => !stop.ariaDisabled) ?? found.at(0);
  }

  /** @param {TreeNode} root */
  #draw(root) {
    this.element.hidden = root.type === "column" && !root.children?.length;
    // The last good tree waits behind a fault, so that a slip in a file costs nobody what they have typed.
    const broken = root.type === "fault";
    this.#content.hidden = broken;
    this.#fault.hidden = !broken;
    setText(this.#fault, broken ? (root.text ?? "This screen cannot be shown.") : "");
    if (!broken) this.#tree.draw(root);
  }

  #rememberFocus() {
    const element = document.activeElement;
    if (!(element instanceof HTMLElement) || !this.body.contains(element)) return;
    const index = stopsIn(this.body).indexOf(element);
    if (index >= 0) this.#last = { element, index };
  }

  /**
   * When a control goes, the focus rests on the screen itself until an arrow key or Tab takes it to the control in that
   * place. Going there at once would let one Enter too many buy the next thing in the list.
   * @param {HTMLElement} focused What had the focus before the update.
   */
  #keepFocus(focused) {
    const remains = focused.checkVisibility() && !focused.matches(":disabled");
    const target = remains ? focused : this.body;
    if (target !== document.activeElement) target.focus({ preventScroll: true });
  }

  /**
   * @param {TreeNode} node
   * @param {unknown} value
   */
  async #click(node, value) {
    if (!node.clickable) return;
    this.#drafts.send();
    // The text may be what enables this node. The game takes the two in order, and refuses the click if it was not.
    if (!isWorkable(node) && !this.#drafts.justSent) return;
    await this.#send({ type: "click", screen: this.screen.id, key: node.key ?? "", value });
  }

  /** @param {AnyRequest} request */
  async #send(request) {
    const { connection, replica } = this.#page;
    if (replica.status.replay) return;
    try {
      const sentAt = replica.tick;
      await connection.request(request);
      if (!replica.status.paused || replica.tick !== sentAt) return;
      this.#waitingSince = sentAt;
      setText(this.#waiting, WAITING);
    } catch (error) {
      const { code, message } = /** @type {RequestError} */ (error);
      if (UNREMARKABLE.has(code)) return;
      setText(this.#note, `That did not go through: ${message}`);
      clearTimeout(this.#noteTimer);
      this.#noteTimer = window.setTimeout(() => setText(this.#note, ""), NOTE_MS);
    }
  }
}

/**
 * A button whose hotkey is Enter comes first, so that the focus shows what Enter will do.
 * @param {HTMLElement[]} stops
 */
function firstChoice(stops) {
  const working = stops.filter((stop) => !stop.ariaDisabled);
  return working.find((stop) => stop.matches("button[data-hotkey=enter]")) ?? working.at(0);
}
