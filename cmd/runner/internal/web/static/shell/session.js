/** @import { Connection, RequestError } from "../connection.js" */
/** @import { Experience, Fault, Joined, Snapshot, Welcome } from "../protocol.js" */
/** @import { Replica } from "../replica.js" */
/** @import { Seeking } from "../seeking.js" */
/** @import { Stage } from "../stage/stage.js" */
/** @import { Identity } from "./identity.js" */

import { concernsAccount } from "./admission.js";
import { currentCredential } from "./credential.js";
import { tabMemory } from "./storage.js";

/** @typedef {{ connection: Connection, replica: Replica, stage: Stage, session: Session, seeking: Seeking }} Page */

const PLAYER_IS_GONE =
  "Your earlier player is no longer in the game, so you have a new one. A player waits a minute for its tab to come back.";
const SECRET_IS_NOT_KEPT =
  "This browser does not let the page store your account's secret, so the account is lost when you close or reload it.";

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
  /** @type {{ code: string, message: string } | null} Why the server will not take this tab's account. */
  turnedAway = null;
  /** Why the last pick did not start. */
  refusal = "";
  /** Whether the server tries that pick again after each save, if a file is at fault. */
  awaitsFix = false;
  /** @type {{ title: string, loading_screen?: unknown } | null} What the loading screen is for. */
  loading = null;
  /** @type {(text: string) => void} Hears what the person should know, and could not otherwise see. */
  tell = () => {};
  name;
  identity;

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
  #named = tabMemory.get("named", false);
  /** @type {Welcome["auth"]} */
  #auth = "name";
  /** Whether its joins leave out the secret, until one of them has brought another. */
  #wantsNewAccount = false;
  #experience = "";

  /**
   * @param {Connection} connection
   * @param {Replica} replica
   * @param {Identity} identity
   */
  constructor(connection, replica, identity) {
    this.identity = identity;
    this.name = identity.name || `Player ${1000 + Math.floor(Math.random() * 9000)}`;
    this.#connection = connection;
    this.#replica = replica;
    /** @type {Record<string, (message: any) => void>} */
    const handlers = {
      welcome: ({ auth }) => {
        this.#auth = auth;
        this.turnedAway = null;
        this.#greet();
      },
      lobby: ({ experiences }) => {
        this.experiences = experiences ?? [];
      },
      faults: ({ faults }) => {
        this.faults = faults ?? [];
        if (this.faults.length === 0) this.refusal = "";
      },
      snapshot: (snapshot) => this.#enter(snapshot),
      status: () => {},
      joined: (joined) => this.#seat(joined),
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
    if (this.running) return this.#needsName && !this.#spectating && !this.turnedAway ? "naming" : "game";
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
    this.turnedAway = null;
    if (this.seated) this.#leave();
    this.changed();
  }

  /** Makes the next join another player's, and leaves the old one to the tab that has it. */
  async becomeAnother() {
    await this.identity.claimAnother();
    this.name = this.identity.name || this.name;
  }

  /** The old secret stays in the browser until the server has given a new one. */
  startNewAccount() {
    this.#wantsNewAccount = true;
    tabMemory.set("had player", false);
    this.play();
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
    if (this.seated || this.#joining) return;
    const credential = this.#auth === "jwt" ? currentCredential() : undefined;
    this.turnedAway = credential === "" ? { code: "no_credential", message: "" } : null;
    if (this.#needsName || this.turnedAway) return;
    this.#joining = true;
    tabMemory.set("named", true);
    const name = this.identity.nameToJoinAs(this.name);
    const secret = this.#wantsNewAccount ? "" : this.identity.secretFor(this.#auth);
    try {
      await this.#connection.request({ type: "join", name, resume: secret || undefined, credential });
    } catch (error) {
      const { code, message } = /** @type {RequestError} */ (error);
      if (code === "full") this.unseatedBecause = "The game is full";
      else if (concernsAccount(code)) this.turnedAway = { code, message };
      else if (code !== "closed") this.unseatedBecause = `Could not join: ${message}`;
    }
    this.#joining = false;
    this.loading = null;
    this.changed();
  }

  /** @param {Joined} joined */
  #seat(joined) {
    const isKept = this.identity.remember(this.#auth, this.name, joined);
    if (!this.seated && !joined.resumed && tabMemory.get("had player", false)) this.tell(PLAYER_IS_GONE);
    if (!this.seated && !isKept && this.#auth === "secret") this.tell(SECRET_IS_NOT_KEPT);
    tabMemory.set("had player", true);
    this.#wantsNewAccount = false;
    this.seated = true;
    this.unseatedBecause = "";
  }

  /** @param {string} name A player cannot be renamed, so another name ends the player. */
  #rename(name) {
    this.#named = true;
    if (name === this.name) return;
    if (this.seated) this.#leave();
    this.name = name;
    this.identity.rename(this.#auth, name);
    tabMemory.set("had player", false);
  }

  #leave() {
    this.#connection.send({ type: "leave" });
    this.#unseat("asked");
  }

  /** @param {string} reason */
  #unseat(reason) {
    this.seated = false;
    tabMemory.set("had player", false);
    if (concernsAccount(reason)) this.turnedAway = { code: reason, message: "" };
    this.unseatedBecause = { full: "The game is full", removed: "The game removed your player" }[reason] ?? "";
  }

  /** @param {boolean} on */
  #setSpectating(on) {
    this.#spectating = on;
    tabMemory.set("spectating", on);
  }
}
