import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor, FEATURE, SPEC, SUMS } from "./editor.mjs";

const words = (text) => text.split(" ");

test("stepping over meets each line once, and passes over calls", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(SUMS, "shapes");
  await e.start("test", ["--filter", "shapes"]);
  const inBranch = ["local gone = 1", "other = other + gone"];
  const expected = [...words("swap copy other for shadow inner for if"), ...inBranch, "list", "item"];
  assert.deepEqual(await e.walk("next", expected.length), expected);
  assert.deepEqual(await e.walk("next", 3), ['select("#", ...),', "tail", "check"]);
});

test("in and out, also between a spec and a feature", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(SPEC, "activate");
  await e.start("test", ["--filter", "zaps"]);
  assert.equal((await e.move("stepIn")).at, "zap");
  assert.deepEqual(await Promise.all(e.frames.map((frame) => e.nameOf(frame))), ["zap", "activate"]);
  assert.deepEqual(await e.walk("stepIn", 5), words("roll count wait woken add"));
  assert.equal(e.frames[0].name, "add");
  assert.equal((await e.move("stepOut")).at, "hurt");
  assert.equal((await e.move("stepIn")).at, "wound");
  assert.deepEqual(await e.walk("stepOut", 2), ["record", 'assert.equal(90, dummy:get("Vigour"))']);
});

test("stepping over a wait comes back in the same task, though another runs the same code", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(FEATURE, { at: "wait", condition: 'owner.name == "Bob"' });
  await e.start("run");
  const [roll, tick] = [await e.evaluate("roll"), Number(await e.evaluate("world.tick"))];
  assert.equal((await e.move("next")).at, "woken");
  assert.equal(await e.evaluate("owner.name, roll, world.tick"), `"Bob", ${roll}, ${tick + 30}`);
});

test("a step whose task is cancelled ends at the next line of any script", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(FEATURE, "wait");
  await e.start("test", ["--filter", "cancels"]);
  const stop = await e.move("next");
  assert.equal(stop.at, "cancelled");
  assert.match(stop.text, /the task was cancelled/);
});

test("waiting tasks are threads, with stacks, and can be stepped", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(FEATURE, "print");
  await e.start("run");
  const { threads } = (await e.client.threadsRequest()).body;
  assert.deepEqual(
    threads.map(({ name }) => name.replace(/entity \d+ /, "")),
    ["running a task of lab on (game), at tick 12", "lab:zap of (Ada)", "lab:zap of (Bob)"],
  );
  const [frame] = await e.stack(threads[2].id);
  assert.equal(await e.nameOf(frame), "wait");
  assert.equal(await e.evaluate("owner.name", { frame }), '"Bob"');
  assert.equal((await e.move("next", threads[2].id)).at, "woken");
  assert.equal(await e.evaluate("owner.name"), '"Bob"');
});

test("what a line prints is there once it has been stepped over", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(FEATURE, "print");
  await e.start("run", ["--for", "1s"]);
  await e.move("next");
  assert.match(e.output.stderr, /round\s1/);
  await e.end();
  assert.equal(e.output.stderr.match(/round\s1/g).length, 1);
});

test("pause stops a loop without end, and a game in which no script runs", async (t) => {
  let e = await Editor.open(t);
  await e.breakAt(SPEC, "turn");
  await e.start("test", ["--filter", "never ends", "--load-budget", "0", "--call-time", "0"]);
  await e.breakAt(SPEC);
  await e.client.continueRequest({ threadId: 1 });
  assert.equal((await e.move("pause")).reason, "pause");
  assert.equal(e.frames[0].source.path, e.path(SPEC));

  e = await Editor.open(t);
  e.edit(FEATURE, (text) => text.replace("wait(0.1) -- @ready", 'print("idle") wait.forever()'));
  await e.launch("run", ["--for", "100h"]);
  await e.printed("stderr", /idle/);
  await e.move("pause");
  assert.equal(e.frames[0].name, "between two ticks");
  assert.equal(await e.evaluate("world.tick > 0"), "true");
});
