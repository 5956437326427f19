/** @import { Joined, Screen, Tick } from "../../protocol.js" */
/** @import { Hud } from "../hud.js" */
/** @import { Page } from "../session.js" */
/** @import { TreeNode } from "./tree.js" */

import { el } from "../../dom.js";
import { takesText } from "../keyboard.js";
import { Frame } from "./frame.js";
import { Strays } from "./strays.js";
import { arrange } from "./tree.js";

/** @type {TreeNode} */
const NOTHING = { type: "column" };
/** @type {Screen[]} */
const NONE = [];

/** The player's open screens: modal ones stacked over the game, and the others in the HUD's slots. */
export class Screens {
  /** @type {Frame | undefined} The modal screen that has the keys. In a replay there is none. */
  modal;
  strays = new Strays();

  #page;
  #hud;
  #layer;
  #stack = el("div", { class: "screen-stack" });
  #banners;
  /** Marks their place among the notices. */
  #bannersHome = el("div", { hidden: true });
  #listed = NONE;
  /** @type {Map<string, Frame>} In the order of opening. */
  #frames = new Map();

  /**
   * @param {{ layer: HTMLElement, hud: Hud, banners: HTMLElement }} places The banners tell of a game that is over or
   *   paused. They move below a modal screen, which they would otherwise cover.
   * @param {Page} page
   */
  constructor({ layer, hud, banners }, page) {
    this.#page = page;
    this.#hud = hud;
    this.#layer = layer;
    this.#banners = banners;
    banners.before(this.#bannersHome);
    layer.append(this.#stack);
    // A click beside a screen leaves the focus in it.
    layer.addEventListener("mousedown", (event) => {
      if (event.target === layer || event.target === this.#stack) event.preventDefault();
    });

    // The replica forgets `you` while it reconnects or seeks. The screens stand until the next one says what is open.
    const { connection, replica, session } = page;
    connection.on("tick", (/** @type {Tick} */ { you }) => {
      const screens = replica.you.screens ?? NONE;
      // Most ticks bring only the camera.
      if (you && (you.trees || screens !== this.#listed)) this.#show(screens);
    });
    connection.on("*", () => {
      for (const frame of this.#frames.values()) frame.followGame();
    });
    connection.on("snapshot", () => replica.isNewGame && this.#show(NONE));
    connection.on("joined", (/** @type {Joined} */ { player }) => player || this.#show(NONE));
    session.watch(() => {
      if (!session.seated && !session.expectsSeat) this.#show(NONE);
      else this.#activate();
    });
  }

  /** The screens whose hotkeys count, the latest first. */
  get listening() {
    if (!this.#takesInput) return [];
    if (this.modal) return [this.modal];
    return [...this.#frames.values()].reverse();
  }

  /** @param {EventTarget | null} target */
  frameOf(target) {
    return [...this.#frames.values()].find(({ element }) => target instanceof Node && element.contains(target));
  }

  get #takesInput() {
    const { replica, session } = this.#page;
    return session.screen === "game" && !replica.status.replay;
  }

  /** @param {Screen[]} screens */
  #show(screens) {
    this.#listed = screens;
    const old = this.#frames;
    this.#frames = new Map(screens.map((screen) => [screen.id, old.get(screen.id) ?? new Frame(screen, this.#page)]));
    for (const [id, { element }] of old) if (!this.#frames.has(id)) element.remove();

    // A frame is placed before it is drawn, since a scroll has to measure itself.
    const holders = screens.map((screen) => (screen.modal ? this.#stack : this.#hud.screenHolder(screen.slot)));
    const frames = [...this.#frames.values()];
    for (const holder of new Set(holders)) {
      const elements = frames.filter((_, index) => holders[index] === holder).map(({ element }) => element);
      arrange(holder, elements);
    }
    const trees = /** @type {Record<string, TreeNode>} */ (this.#page.replica.you.trees ?? {});
    for (const [index, screen] of screens.entries()) frames[index].update(screen, trees[screen.id] ?? NOTHING);
    this.#activate();
  }

  /** Decides which screens take input, and hands the keys to the top modal one or back to the game. */
  #activate() {
    const frames = [...this.#frames.values()];
    const top = frames.findLast(({ screen, element }) => screen.modal && !element.hidden);
    const modal = this.#takesInput ? top : undefined;
    for (const frame of frames) {
      frame.element.inert = !this.#takesInput || (modal !== undefined && frame !== modal);
      frame.element.classList.toggle("covered", frame.screen.modal === true && frame !== top);
    }
    if (modal === this.modal) return;

    this.modal = modal;
    // From one modal screen straight to the next, as from a dialogue to its shop, the player is still at the controls.
    if (!modal) this.strays.hasNoticed = false;
    this.#layer.classList.toggle("active", modal !== undefined);
    this.#hud.setInert(modal !== undefined);
    if (!modal) this.#bannersHome.after(this.#banners);
    else if (this.#banners.parentElement !== this.#layer) this.#layer.append(this.#banners);
    this.#page.session.setModalOpen(modal !== undefined);

    // The rest of a line that a designer is typing in the console must not become hotkeys.
    const focused = document.activeElement;
    const typingElsewhere = takesText(focused) && !this.frameOf(focused) && focused?.checkVisibility();
    if (!typingElsewhere) modal?.takeFocus();
  }
}
