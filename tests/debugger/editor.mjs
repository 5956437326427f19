// An editor, as the cases need one: a copy of testdata/project, and `runner debug` behind Microsoft's test client.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

// Unlike import, require follows NODE_PATH.
export const require = createRequire(import.meta.url);
const { DebugClient } = require("@vscode/debugadapter-testsupport");

export const FEATURE = "features/lab/feature.lua";
export const SUMS = "features/lab/sums.lua";
export const SPEC = "features/lab/lab_spec.lua";

/** Only a failing case comes near it. */
export const PATIENCE_MS = 60_000;

export class Editor {
  /** What each category of output has had. */
  output = { stdout: "", stderr: "", console: "" };
  /** The frames of the main thread at the last stop. */
  frames = [];

  /** Starts an adapter that has been initialized, unless `initialize` is false. It ends with the test. */
  static async open(t, { initialize = {} } = {}) {
    const editor = new Editor();
    editor.dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "debug é ")));
    fs.cpSync(fileURLToPath(new URL("testdata/project", import.meta.url)), editor.dir, { recursive: true });
    const client = new DebugClient(process.env.RUNNER, "debug", "lyrebird");
    editor.client = client;
    client.defaultTimeout = PATIENCE_MS;
    client.on("output", ({ body }) => {
      editor.output[body.category] += body.output;
    });
    await client.start();
    editor.process = client._adapterProcess;
    editor.exited = once(editor.process, "exit");
    editor.process.stdin.on("error", () => {}); // Some cases end the adapter first.
    t.after(async () => {
      editor.process.kill("SIGKILL");
      await editor.exited;
      fs.rmSync(editor.dir, { recursive: true });
    });
    if (initialize) {
      const ready = client.waitForEvent("initialized");
      const response = await client.initializeRequest({ adapterID: "lyrebird", pathFormat: "path", ...initialize });
      editor.capabilities = response.body;
      await ready;
    }
    return editor;
  }

  path(file) {
    return path.join(this.dir, file);
  }

  read(file) {
    return fs.readFileSync(this.path(file), "utf8");
  }

  /** Saves a file as editors do, so that no half of it is ever seen. */
  edit(file, change) {
    fs.writeFileSync(this.path("draft"), change(this.read(file)));
    fs.renameSync(this.path("draft"), this.path(file));
  }

  /** Runs the runner without a debugger, and returns its stdout whatever its status. */
  runner(...args) {
    try {
      return execFileSync(process.env.RUNNER, args, { cwd: this.dir, encoding: "utf8", stdio: "pipe" });
    } catch (failure) {
      return failure.stdout;
    }
  }

  /** Returns the line of a file that is marked with a name. */
  line(file, name) {
    const index = this.read(file)
      .split(/\r?\n/)
      .findIndex((line) => line.endsWith(`@${name}`));
    assert.ok(index >= 0, `${file} has no @${name}`);
    return index + 1;
  }

  /** Replaces the breakpoints of a file. Each is a name, or has one as `at`. */
  async breakAt(file, ...wanted) {
    const breakpoints = wanted.map((each) => {
      const { at, ...rest } = typeof each === "string" ? { at: each } : each;
      return { line: this.line(file, at), ...rest };
    });
    const response = await this.client.setBreakpointsRequest({ source: { path: this.path(file) }, breakpoints });
    return response.body.breakpoints;
  }

  /** Launches a command. Call it, or `move`, within `stop` or `end`. */
  async launch(command, args = [], more = {}) {
    await this.client.launchRequest({ command, args, cwd: this.dir, ...more });
    await this.client.configurationDoneRequest();
  }

  /** Does something, and waits for the stop that follows. It returns the event's body, with the marked name of the line as `at`. */
  async stop(action) {
    let ended;
    const tooLate = new Promise((_, reject) => {
      ended = () => reject(new Error(`it ended without a stop:\n${this.output.stdout}${this.output.stderr}`));
      this.client.once("terminated", ended);
    });
    const [event] = await Promise.all([Promise.race([this.waitFor("stopped"), tooLate]), action()]);
    this.client.off("terminated", ended);
    this.frames = await this.stack(event.body.threadId);
    return { ...event.body, at: await this.nameOf(this.frames[0]) };
  }

  /** Unlike the client's own, this leaves no timer to keep a failed case's process alive. */
  async waitFor(type) {
    const [event] = await once(this.client, type, { signal: AbortSignal.timeout(PATIENCE_MS) });
    return event;
  }

  start(command, args, more) {
    return this.stop(() => this.launch(command, args, more));
  }

  /** Sends a request such as "next", and waits for the stop. */
  move(request, threadId = 1) {
    return this.stop(() => this.client.send(request, { threadId }));
  }

  /** Makes a move several times, and returns the names of the lines. */
  async walk(request, times) {
    const names = [];
    while (names.length < times) names.push((await this.move(request)).at);
    return names;
  }

  /** Does something, by default going on, and returns the exit status once the program has ended without a stop. */
  async end(action = () => this.client.continueRequest({ threadId: 1 })) {
    const stopped = once(this.client, "stopped").then(([event]) =>
      assert.fail(`it stopped: ${JSON.stringify(event.body)}`),
    );
    const [exited] = await Promise.race([
      Promise.all([this.waitFor("exited"), this.waitFor("terminated"), action()]),
      stopped,
    ]);
    return exited.body.exitCode;
  }

  /** Waits until a category of output matches, and returns the match. */
  async printed(category, pattern) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    while (!pattern.test(this.output[category])) await once(this.client, "output", { signal });
    return this.output[category].match(pattern);
  }

  async stack(threadId) {
    return (await this.client.stackTraceRequest({ threadId })).body.stackFrames;
  }

  /** Returns the marked name of a frame's line, or else its text. */
  async nameOf({ source, line }) {
    if (!source) return "";
    const text = source.path
      ? fs.readFileSync(source.path, "utf8")
      : (await this.client.sourceRequest({ source, sourceReference: source.sourceReference })).body.content;
    return text.split("\n")[line - 1].replace(/.*@/, "").trim();
  }

  async evaluate(expression, { frame = this.frames[0], context = "watch" } = {}) {
    return (await this.client.evaluateRequest({ expression, frameId: frame.id, context })).body.result;
  }

  /** Follows names from a scope of a frame, and returns the variable that they lead to. */
  async find(names, frame = this.frames[0]) {
    let list = (await this.client.scopesRequest({ frameId: frame.id })).body.scopes;
    let found;
    for (const name of names) {
      if (found) list = await this.inside(found);
      found = list.find((each) => each.name === name);
      assert.ok(found, `no ${name} among ${list.map((each) => each.name)}`);
    }
    return found;
  }

  async inside({ variablesReference }) {
    return (await this.client.variablesRequest({ variablesReference })).body.variables;
  }

  /** Returns the values inside what `find` gives, by name. */
  async values(names, frame) {
    const variables = await this.inside(await this.find(names, frame));
    return Object.fromEntries(variables.map(({ name, value }) => [name, value]));
  }

  /** Replaces the data breakpoints with one, on a name within what `find` gives. */
  async watch(names, name, more = {}) {
    const { variablesReference } = await this.find(names);
    const { dataId, description } = (await this.client.dataBreakpointInfoRequest({ variablesReference, name })).body;
    assert.ok(dataId, description);
    const { body } = await this.client.setDataBreakpointsRequest({ breakpoints: [{ dataId, ...more }] });
    assert.ok(body.breakpoints[0].verified, body.breakpoints[0].message);
  }
}
