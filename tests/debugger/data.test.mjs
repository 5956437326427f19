import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor, FEATURE } from "./editor.mjs";

async function atStart(t) {
  const e = await Editor.open(t);
  await e.breakAt(FEATURE, "ready");
  await e.start("run", ["--for", "5s"]);
  return e;
}

test("an attribute stops at the line that changed it, below the line that led there", async (t) => {
  const e = await atStart(t);
  await e.watch(["Locals", "bob", "attributes"], "Vigour");
  const stop = await e.move("continue");
  assert.deepEqual([stop.reason, stop.at, await e.nameOf(e.frames[1])], ["data breakpoint", "wound", "hurt"]);
  assert.match(stop.text, /^Vigour of entity \d+ \(Bob\): 100 → 90, by lab:hurt$/);
  assert.equal(await e.evaluate('e.name, e:get("Vigour")'), '"Bob", 90');
});

test("a tag that the entity lacks, named by an expression", async (t) => {
  const e = await atStart(t);
  const asked = { name: 'bob:has_tag("State.Marked")', frameId: e.frames[0].id };
  const { dataId } = (await e.client.dataBreakpointInfoRequest(asked)).body;
  await e.client.setDataBreakpointsRequest({ breakpoints: [{ dataId }] });
  assert.equal((await e.move("continue")).at, "mark");
  assert.equal(await e.end(), 0);
});

test("all of an entity's tags", async (t) => {
  const e = await atStart(t);
  await e.watch(["Locals", "bob"], "tags");
  assert.match((await e.move("continue")).text, /→ .*State.Marked/);
});

test("a condition sees old and new, and a change by no script shows its effect", async (t) => {
  const e = await atStart(t);
  await e.watch(["Locals", "bob", "attributes"], "Vigour", { condition: "old - new == 1", hitCondition: "2" });
  const stop = await e.move("continue");
  assert.deepEqual([stop.at, e.frames[0].name], ["drain", "lab:drain"]);
  assert.match(stop.text, /by lab:drain/);
  assert.match((await e.values(["Change"])).entity, /Bob/);
  assert.equal(await e.evaluate("old - new"), "1");
});

test("going back finds who changed it last", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(FEATURE, { at: "round", condition: "round == 3" });
  await e.start("run");
  await e.watch(["Locals", "ada", "attributes"], "Vigour");
  assert.match((await e.move("reverseContinue")).text, /90 → 80/);
  assert.match((await e.move("reverseContinue")).text, /100 → 90/);
  assert.match((await e.move("continue")).text, /90 → 80/);
});

test("anything else has no ID, and says why", async (t) => {
  const e = await atStart(t);
  const info = async (names, name) => {
    const { variablesReference } = await e.find(names);
    return (await e.client.dataBreakpointInfoRequest({ variablesReference, name })).body;
  };
  const local = await info(["Locals"], "bob");
  assert.equal(local.dataId, null);
  assert.match(local.description, /an entity's attribute or tag/);
  assert.match((await info(["Locals", "bob"], "Vigor")).description, /did you mean "Vigour"/);
  const { body } = await e.client.setDataBreakpointsRequest({ breakpoints: [{ dataId: "made up" }] });
  assert.equal(body.breakpoints[0].verified, false);
});
