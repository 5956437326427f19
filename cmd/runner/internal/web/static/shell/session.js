/** @import { Connection, RequestError } from "../connection.js" */
/** @import { Experience, Fault, Snapshot } from "../protocol.js" */
/** @import { Replica } from "../replica.js" */
/** @import { Seeking } from "../seeking.js" */
/** @import { Stage } from "../stage/stage.js" */

import { preferences, tabMemory } from "./storage.js";

/** @typedef {{ connection: Connection, replica: Replica, stage: Stage, session: Session, seeking: Seeking }} Page */

const PLAYER_IS_GONE =
  "Your earlier player is no longer in the game, so you have a new one. A player waits a minute for its tab to come back.";

/** Where this tab stands: which screen it shows, and whether it has a player. */
export class Session {
  /** @type {Experience[]} */
  experiences = [];
  /** @type {Fault[]} */
  faults = [];
  /** Whether the server has a game. */
  running = false;
  /** Whether this connection has a player. Unlike the replica's, it holds while a new game takes the player over. */
  seated = false;
  /** Whether one of the game's modal screens has the pointer and the keys. */
  modalOpen = false;
  /** Why this tab only watches, if that was not its own choice. */
  unseatedBecause = "";
  /** Why the last pick did not start. */
  refusal = "";
  /** Whether the server tries that pick again after each save, if a file is at fault. */
  awaitsFix = false;
  /** @type {{ title: string, loading_screen?: unknown } | null} What the loading screen is for. */
  loading = null;
  /** @type {(text: string) => void} Hears what the person should know, and could not otherwise see. */
  tell = () => {};
  name = tabMemory.get("name", preferences.get("name", `Player ${1000 + Math.floor(Math.random() * 9000)}`));

  #connection;
  #replica;
  /** @type {(() => void)[]} */
  #watchers = [];
  #greeted = false;
  #greeting = false;
  #inLobby = false;
  #picked = false;
  #joining = false;
  #spectating = tabMemory.get("spectating", false);
  /** Whether this tab has settled on its name. A guest is asked for one. */
  #named = tabMemory.get("name", "") !== "";
  #experience = "";

  /**
   * @param {Connection} connection
   * @param {Replica} replica
   */
  constructor(connection, replica) {
    this.#connection = connection;
    this.#replica = replica;
    /** @type {Record<string, (message: any) => void>} */
    const handlers = {
      welcome: () => this.#greet(),
      lobby: ({ experiences }) => {
        this.experiences = experiences ?? [];
      },
      faults: ({ faults }) => {
        this.faults = faults ?? [];
        if (this.faults.length === 0) this.refusal = "";
      },
      snapshot: (snapshot) => this.#enter(snapshot),
      status: () => {},
      joined: ({ name, resume, resumed }) => {
        if (!this.seated && !resumed && tabMemory.get("resume", "")) this.tell(PLAYER_IS_GONE);
        // Two tabs of one browser ask for the same name, and the server numbers the second.
        tabMemory.set("given name", name);
        tabMemory.set("resume", resume);
        this.seated = true;
        this.unseatedBecause = "";
      },
      left: ({ reason }) => this.#unseat(reason),
      close: () => {
        this.seated = false;
      },
    };
    for (const [type, handler] of Object.entries(handlers)) {
      connection.on(type, (message) => {
        handler(message);
        this.changed();
      });
    }
  }

  /** @returns {"lobby" | "loading" | "naming" | "game" | "waiting"} */
  get screen() {
    if (!this.#greeted || this.loading) return "loading";
    if (this.#inLobby) return "lobby";
    if (this.running) return this.#needsName && !this.#spectating ? "naming" : "game";
    return this.#connection.designer && this.faults.length === 0 ? "lobby" : "waiting";
  }

  get #needsName() {
    return !this.#named && !this.#connection.designer;
  }

  /** Whether this tab watches the game, and is not about to play. */
  get watching() {
    return this.running && this.#connection.connected && !this.seated && !this.#joining;
  }

  /** Whether this tab is on its way to a player, or back to the one that it had before it lost its connection. */
  get expectsSeat() {
    return this.#joining || this.#greeting || !this.#connection.connected;
  }

  /** @param {boolean} open */
  setModalOpen(open) {
    this.modalOpen = open;
    this.changed();
  }

  /** @param {() => void} watcher Called after every change, though not for ticks. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  changed() {
    for (const watcher of this.#watchers) watcher();
  }

  /** @param {boolean} on The player stays in the world meanwhile. */
  showLobby(on) {
    this.#inLobby = on;
    this.#picked = false;
    this.refusal = "";
    this.changed();
  }

  /** @param {string} name Goes into the running game as a player of this name. */
  enter(name) {
    this.#rename(name);
    this.#inLobby = false;
    this.refusal = "";
    this.play();
  }

  /**
   * Starts an experience, and goes into it.
   * @param {Experience} experience
   * @param {string} name
   * @param {Record<string, string>} args
   */
  async start(experience, name, args) {
    const request = /** @type {const} */ ({ type: "start", experience: experience.id, args });
    this.awaitsFix = !this.running;
    await this.#replaceGame(experience, name, () => this.#connection.request(request));
  }

  /**
   * Loads a saved game, and goes into it.
   * @param {File} save
   * @param {string} name
   */
  async load(save, name) {
    this.awaitsFix = false;
    const loaded = await this.#replaceGame({ title: save.name }, name, () => this.#connection.load(save));
    const others = loaded?.waiting?.filter((other) => other !== name) ?? [];
    if (others.length > 0) this.tell(`Saved players wait for whoever joins under their names: ${others.join(", ")}.`);
  }

  /**
   * @template T
   * @param {{ title: string, loading_screen?: unknown }} loading
   * @param {string} name
   * @param {() => Promise<T>} request
   * @returns {Promise<T | undefined>} Undefined if it was refused.
   */
  async #replaceGame(loading, name, request) {
    // A player gives way to its new name only once there is a new game, so that a refusal costs nothing.
    const seated = this.seated;
    if (!seated) this.#rename(name);
    this.#setSpectating(false);
    this.#picked = true;
    this.refusal = "";
    this.loading = loading;
    this.changed();
    try {
      const result = await request();
      if (seated) this.enter(name);
      return result;
    } catch (error) {
      this.loading = null;
      this.#picked = false;
      this.refusal = /** @type {RequestError} */ (error).message;
      this.changed();
    }
  }

  play() {
    this.#setSpectating(false);
    this.#join();
    this.changed();
  }

  spectate() {
    this.#setSpectating(true);
    if (this.seated) this.#leave();
    this.changed();
  }

  /** Makes the next join a new player's, and leaves the old one to whoever has it. */
  forgetPlayer() {
    tabMemory.set("resume", "");
    tabMemory.set("given name", "");
  }

  // The server says nothing when it has no game. The answer to a ping marks the end of its greeting.
  async #greet() {
    const before = this.#replica.game;
    this.faults = [];
    this.#greeting = true;
    try {
      await this.#connection.request({ type: "ping" });
    } catch {
      return;
    }
    this.#greeting = false;
    this.#greeted = true;
    if (this.#replica.game === before) {
      this.running = false;
      this.loading = null;
      this.#inLobby = this.#connection.designer && this.faults.length === 0;
    }
    this.changed();
  }

  /** @param {Snapshot} snapshot */
  #enter(snapshot) {
    if (snapshot.reason === "content") return;
    if (this.#picked || !this.running) this.#inLobby = false;
    if (!this.#inLobby && !this.#needsName && snapshot.experience !== this.#experience) {
      this.loading = snapshot;
      this.changed();
    }
    this.#experience = snapshot.experience;
    this.#greeted = this.running = true;
    this.#picked = false;
    this.refusal = "";
    if (!this.#spectating) this.#join();
    if (!this.#joining) this.loading = null;
  }

  async #join() {
    if (this.seated || this.#joining || this.#needsName) return;
    this.#joining = true;
    tabMemory.set("name", this.name);
    // A saved player is found by its name, so a made-up one must outlast the tab too.
    preferences.set("name", preferences.get("name", this.name));
    try {
      await this.#connection.request({
        type: "join",
        name: tabMemory.get("given name", "") || this.name,
        resume: tabMemory.get("resume", "") || undefined,
      });
    } catch (error) {
      const { code, message } = /** @type {RequestError} */ (error);
      if (code === "full") this.unseatedBecause = "The game is full";
      else if (code !== "closed") this.unseatedBecause = `Could not join: ${message}`;
    }
    this.#joining = false;
    this.loading = null;
    this.changed();
  }

  /** @param {string} name A player cannot be renamed, so another name ends the player. */
  #rename(name) {
    this.#named = true;
    if (name === this.name) return;
    if (this.seated) this.#leave();
    this.name = name;
    tabMemory.set("given name", "");
    preferences.set("name", name);
  }

  #leave() {
    this.#connection.send({ type: "leave" });
    this.#unseat("asked");
  }

  /** @param {string} reason */
  #unseat(reason) {
    this.seated = false;
    this.forgetPlayer();
    this.unseatedBecause = { full: "The game is full", removed: "The game removed your player" }[reason] ?? "";
  }

  /** @param {boolean} on */
  #setSpectating(on) {
    this.#spectating = on;
    tabMemory.set("spectating", on);
  }
}
