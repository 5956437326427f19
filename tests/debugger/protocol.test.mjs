import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor, FEATURE, SPEC } from "./editor.mjs";

/** Writes bytes past the client, and returns the next response. */
async function sendRaw(e, text) {
  const answered = new Promise((resolve) => e.process.stdout.once("data", resolve));
  e.process.stdin.write(text);
  return JSON.parse(String(await answered).split("\r\n\r\n")[1]);
}

const framed = (text) => `Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`;

test("requests out of order get errors, and the session goes on", async (t) => {
  const e = await Editor.open(t, { initialize: false });
  const { client } = e;
  await assert.rejects(client.threadsRequest(), /before initialize/);
  await client.initializeRequest();
  await assert.rejects(client.initializeRequest(), /twice/);
  for (const early of ["next", "stepBack", "pause", "stackTrace", "evaluate", "variables"]) {
    await assert.rejects(client.send(early, { threadId: 1 }), /nothing is running yet/);
  }
  await e.breakAt(FEATURE, "round");
  await e.start("run", ["--watch"]);
  await assert.rejects(client.launchRequest({ command: "run" }), /twice/);
  await assert.rejects(client.configurationDoneRequest(), /twice/);

  const old = e.frames[0];
  const locals = await e.find(["Locals"]);
  await e.move("next");
  await assert.rejects(client.scopesRequest({ frameId: old.id }), /no frame/);
  await assert.rejects(e.inside(locals), /no variables/);
  await assert.rejects(client.nextRequest({ threadId: 99 }), /no thread 99/);
  await assert.rejects(client.sourceRequest({ sourceReference: 99 }), /no source/);

  await e.breakAt(FEATURE);
  await client.continueRequest({ threadId: 1 });
  await assert.rejects(client.continueRequest({ threadId: 1 }), /the game is running/);
  assert.equal(await e.end(() => client.terminateRequest()), 0);
  await assert.rejects(client.nextRequest({ threadId: 1 }), /has ended/);
});

test("a wrong launch names the cure, and another may follow", async (t) => {
  const e = await Editor.open(t);
  const launch = (args) => e.client.launchRequest({ cwd: e.dir, ...args });
  await assert.rejects(launch({}), /give one of test, run, play, replay/);
  await assert.rejects(launch({ command: "serve" }), /give one of/);
  await assert.rejects(launch({ command: "run", args: ["--fro", "1s"] }), /unknown flag --fro/);
  await assert.rejects(launch({ command: "run", args: ["--xyr"] }), /unknown flag --xyr; see/);
  await assert.rejects(launch({ command: "run", args: "--for 1s" }), /"args" needs a list/);
  await assert.rejects(launch({ command: "run", args: ["--watch", "--console"] }), /stdin/);
  await assert.rejects(launch({ command: "run", cwd: e.path("nowhere") }), /cannot work in .*nowhere/);
  await assert.rejects(e.client.attachRequest({}), /"launch"/);
  assert.equal(await e.end(() => e.launch("replay", ["missing.lyrec"])), 1);
  assert.match(e.output.stderr, /missing.lyrec: cannot read/);
});

test("malformed messages get errors", async (t) => {
  const e = await Editor.open(t);
  await assert.rejects(e.client.send("flyToTheMoon"), /no request "flyToTheMoon"/);
  await assert.rejects(e.client.send("setBreakpoints", {}), /needs a "source"/);
  await assert.rejects(e.client.send("setBreakpoints", { source: 1 }), /"source" needs an object/);
  await assert.rejects(e.client.setExceptionBreakpointsRequest({ filters: ["all"] }), /the only one is "faults"/);
  const missing = await e.client.setBreakpointsRequest({ source: { path: e.path("no.lua") }, lines: [1] });
  assert.match(missing.body.breakpoints[0].message, /cannot read .*no.lua/);
  for (const text of ["{not json", "[]", '{"seq":90,"type":"event"}', '{"seq":"x"}']) {
    assert.match((await sendRaw(e, framed(text))).message, /is no request/);
  }
  await e.client.threadsRequest();

  assert.match((await sendRaw(e, "GET / HTTP/1.1\r\n\r\n")).message, /Content-Length/);
  assert.deepEqual(await e.exited, [1, null]);
});

test("an editor that dies leaves no process, and a whole recording", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(FEATURE, { at: "bob", condition: "round == 2" });
  await e.start("run", ["--for", "100h", "--record", "cut.lyrec"]);
  await e.move("stepBack");
  e.process.stdout.destroy();
  e.process.stdin.destroy();
  assert.deepEqual(await e.exited, [0, null]);
  assert.match(e.runner("replay", "cut.lyrec", "--quiet"), /The replay matches the recording\./);
});

test("nor does one whose program will not end, or that sends a signal", async (t) => {
  const endless = await Editor.open(t);
  await endless.breakAt(SPEC, "turn");
  await endless.start("test", ["--filter", "never ends", "--load-budget", "0", "--call-time", "0"]);
  endless.process.stdin.end();

  const stopped = await Editor.open(t);
  await stopped.breakAt(FEATURE, "round");
  await stopped.start("play", ["lab", "--addr", "127.0.0.1:0"]);
  stopped.process.kill();
  assert.deepEqual(await endless.exited, [0, null]);
  assert.equal((await stopped.exited)[1], process.platform === "win32" ? "SIGTERM" : null);
});

test("disconnect ends the process", async (t) => {
  const e = await Editor.open(t);
  await e.launch("play", ["--addr", "127.0.0.1:0"]);
  await e.client.disconnectRequest();
  assert.deepEqual(await e.exited, [0, null]);
});
