// The WebSocket to the server: greeting, requests, and connecting again when it is lost.

import { Unpacker } from "./compact.js";

const VERSION = 1;
const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 5000;
const PING_MS = 5000;

/** Errors after which connecting again would only repeat the error, or take the player back and forth between tabs. */
const FINAL_ERRORS = new Set(["version", "token", "replaced"]);

/** @typedef {import("./protocol.js").AnyRequest & { id?: number }} Outgoing */

/**
 * What handlers of `close` get. `final` is the code of the error that stopped the reconnecting, if one did.
 * @typedef {{ type: "close", final: string, message: string, stopped: boolean }} Closed
 */

/** A request that failed: `code` is the server's, or `closed` if the connection was lost. */
export class RequestError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export class Connection {
  /** Whether the last `welcome` gave designer powers. */
  designer = false;
  /** Whether the server follows a finished game with another by itself. */
  dedicated = false;
  /** True from `welcome` until the connection is lost. */
  connected = false;
  /** @type {number | undefined} The most updates a second that the next `hello` asks for. Without one, it gets them all. */
  rate;

  #url;
  #token;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {{ type: string, handler: (message: any) => void }[]} */
  #handlers = [];
  /** @type {Map<number, { resolve: (result: any) => void, reject: (error: RequestError) => void }>} */
  #pending = new Map();
  #lastID = 0;
  #delay = FIRST_DELAY_MS;
  #retryTimer = 0;
  #pingTimer = 0;
  #silentPings = 0;
  #waitsForDebugger = false;

  /**
   * @param {string} url
   * @param {string} token Empty for a guest.
   */
  constructor(url, token) {
    this.#url = url;
    this.#token = token;
    // A page kept for the Back button would hold its player, keys and all. Its timers wait, so it reconnects on return.
    window.addEventListener("pagehide", () => {
      if (this.#socket) this.#drop("", "", false);
    });
  }

  /**
   * Calls handler with each server message of a type, or of any for "*". Handlers run in the order they were added.
   * The types `open` (just before each `welcome`) and `close` are the connection's own, and "*" does not get them.
   * An `error` that answers a request only rejects that request.
   * @param {string} type
   * @param {(message: any) => void} handler
   */
  on(type, handler) {
    this.#handlers.push({ type, handler });
  }

  /**
   * Sends a message, or drops it if there is no connection: old input is worse than none.
   * @param {Outgoing} message
   */
  send(message) {
    if (this.connected) this.#socket?.send(JSON.stringify(message));
  }

  /**
   * Resolves with the reply's `result`, or rejects with a RequestError.
   * @param {Outgoing} message
   * @returns {Promise<any>}
   */
  request(message) {
    if (!this.connected) return Promise.reject(new RequestError("closed", "There is no connection to the server."));
    const id = ++this.#lastID;
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve, reject });
      this.send({ ...message, id });
    });
  }

  /**
   * Gets one of the designer's files, or posts one. Rejects with a RequestError.
   * @param {"recording" | "save"} path
   * @param {Blob} [body]
   */
  async transfer(path, body) {
    const options = { method: body ? "POST" : "GET", body, headers: { Authorization: `Bearer ${this.#token}` } };
    const response = await fetch(path, options).catch(() => {
      throw new RequestError("closed", "There is no connection to the server.");
    });
    if (!response.ok) throw new RequestError("refused", (await response.text()).trim());
    return response;
  }

  /**
   * Replaces the game with a saved one. Rejects with a RequestError.
   * @param {Blob} [save] A file. Without one, it loads the quick save.
   * @returns {Promise<import("./protocol.js").Loaded>}
   */
  async load(save) {
    try {
      if (!save) return await this.request({ type: "load" });
      const response = await this.transfer("save", save);
      return await response.json();
    } catch (error) {
      // The server gives only the cause, which may be a bare syntax error. Without a connection, the outcome is unknown.
      if (!(error instanceof RequestError) || error.code === "closed") throw error;
      throw new RequestError(error.code, `Nothing was loaded. Put this right, and load again:\n${error.message}`);
    }
  }

  /** Connects now, unless there is a connection or an attempt at one. */
  connect() {
    if (this.#socket) return;
    clearTimeout(this.#retryTimer);
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    const hello = { type: "hello", version: VERSION, token: this.#token || undefined, compact: true };
    const unpacker = new Unpacker();
    socket.onopen = () => socket.send(JSON.stringify({ ...hello, rate: this.rate }));
    socket.onmessage = (event) => this.#receive(unpacker.unpack(JSON.parse(event.data)));
    socket.onclose = (event) => this.#drop("", "", event.code === 1001);
    this.#silentPings = 0;
    this.#waitsForDebugger = false;
    this.#pingTimer = window.setInterval(() => this.#ping(), PING_MS);
  }

  /** @param {any} message */
  #receive(message) {
    this.#silentPings = 0;
    this.#waitsForDebugger = message.type === "status" && message.debugging === true;
    if (message.type === "error" && FINAL_ERRORS.has(message.code)) {
      this.#drop(message.code, message.message, false);
      return;
    }
    const request = this.#pending.get(message.id);
    if (request) {
      this.#pending.delete(message.id);
      if (message.type === "error") request.reject(new RequestError(message.code, message.message));
      else request.resolve(message.result);
      return;
    }
    if (message.type === "welcome") {
      this.designer = message.designer === true;
      this.dedicated = message.dedicated === true;
      this.connected = true;
      this.#delay = FIRST_DELAY_MS;
      this.#emit({ type: "open" }, false);
    }
    this.#emit(message, true);
  }

  /** A browser takes minutes to notice a dead network, and a paused game is silent, so silence is probed. */
  #ping() {
    if (this.#waitsForDebugger && !this.connected) return; // There is no asking before the welcome.
    this.#silentPings++;
    if (this.#silentPings > 3) this.#drop("", "", false);
    else if (this.#silentPings > 1) this.request({ type: "ping" }).catch(() => {});
  }

  /**
   * @param {string} final
   * @param {string} message
   * @param {boolean} stopped
   */
  #drop(final, message, stopped) {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.connected = false;
    clearInterval(this.#pingTimer);
    for (const { reject } of this.#pending.values()) reject(new RequestError("closed", "The connection was lost."));
    this.#pending.clear();
    if (!final) {
      // The jitter keeps a server's clients from all coming back in the same instant.
      this.#retryTimer = window.setTimeout(() => this.connect(), this.#delay * (0.75 + Math.random() / 2));
      this.#delay = Math.min(this.#delay * 2, LONGEST_DELAY_MS);
    }
    this.#emit({ type: "close", final, message, stopped }, false);
  }

  /**
   * A handler that throws is reported, and the others still run.
   * @param {{ type: string, [field: string]: unknown }} message
   * @param {boolean} fromServer
   */
  #emit(message, fromServer) {
    for (const { type, handler } of this.#handlers) {
      if (type !== message.type && !(fromServer && type === "*")) continue;
      try {
        handler(message);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
