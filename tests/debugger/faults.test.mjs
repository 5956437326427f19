import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor, FEATURE } from "./editor.mjs";

const names = (e) => Promise.all(e.frames.map((frame) => e.nameOf(frame)));

test("a fault stops with its stack and its locals", async (t) => {
  const e = await Editor.open(t);
  const stop = await e.start("run", ["--for", "3s", "--arg", "fail_at=2"]);
  assert.equal(stop.reason, "exception");
  assert.match(stop.text, /attempt to index local 'nothing'/);
  assert.equal((await e.client.exceptionInfoRequest({ threadId: 1 })).body.description, stop.text);
  assert.deepEqual(await names(e), ["mishap", "fail"]);
  assert.deepEqual(await e.values(["Locals"]), { what: '"round 2"', nothing: "nil" });
  assert.equal(await e.evaluate("round", { frame: e.frames[1] }), "2");
  assert.equal(await e.end(), 1);
});

test("a failed assertion stops at the spec's line", async (t) => {
  const e = await Editor.open(t);
  const stop = await e.start("test", ["--filter", "is wrong"]);
  assert.match(stop.text, /42/);
  assert.deepEqual(await names(e), ["wrong"]);
  assert.equal(await e.evaluate("found"), "41");
  assert.equal(await e.end(), 1);
});

test("a fault in an export stops once, with the frames of both features", async (t) => {
  const e = await Editor.open(t);
  await e.start("test", ["--filter", "lets through"]);
  assert.deepEqual(await names(e), ["mishap", "through"]);
  assert.equal(await e.end(), 1);
});

test("an error that is caught does not stop", async (t) => {
  const e = await Editor.open(t);
  assert.equal(await e.end(() => e.launch("test", ["--filter", "catches"])), 0);
});

test("a spent budget stops in the loop", async (t) => {
  const e = await Editor.open(t);
  assert.match((await e.start("test", ["--filter", "never ends", "--load-budget", "500000"])).text, /budget/);
  assert.ok(Number(await e.evaluate("turns")) > 100_000);
});

for (const command of ["run", "test"]) {
  test(`a file that fails as it loads stops there under ${command}`, async (t) => {
    const e = await Editor.open(t);
    e.edit(FEATURE, (text) => text.replace("define.tags(", "local early = tuning.power + nil -- @early\ndefine.tags("));
    assert.equal((await e.start(command)).at, "early");
    assert.equal(await e.evaluate("tuning.power"), "7");
  });
}

test("the filter turns it off", async (t) => {
  const e = await Editor.open(t);
  assert.equal(e.capabilities.exceptionBreakpointFilters[0].default, true);
  await e.client.setExceptionBreakpointsRequest({ filters: [] });
  assert.equal(await e.end(() => e.launch("test", ["--filter", "is wrong"])), 1);
});
