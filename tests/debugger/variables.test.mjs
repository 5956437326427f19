import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor, FEATURE, SUMS } from "./editor.mjs";

test("locals have their own names and scopes, and no temporaries", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(SUMS, "other", "inner", "list");
  await e.start("test", ["--filter", "shapes"]);
  const scopes = (await e.client.scopesRequest({ frameId: e.frames[0].id })).body.scopes;
  assert.deepEqual(scopes.map((scope) => scope.name).join(), "Locals,Upvalues,state,World");
  const dots = { "...": '{ "x", "y" }' };
  assert.deepEqual(await e.values(["Locals"]), { first: "10", a: "2", b: "1", copy: "2", ...dots });
  await e.move("continue");
  const inLoop = { first: "10", b: "1", copy: "2", other: "1", key: '"x"', value: "5", a: '"x5"', ...dots };
  assert.deepEqual(await e.values(["Locals"]), inLoop);
  assert.equal(await e.evaluate("a, ..."), '"x5", "x", "y"');
  await e.move("continue");
  assert.deepEqual(await e.values(["Locals"]), { first: "10", a: "2", b: "1", copy: '"x5"', other: "2", ...dots });
});

test("upvalues, state, entities, items and handles open", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(FEATURE, "record");
  await e.start("run");
  assert.deepEqual(await e.values(["Upvalues", "tuning"]), { list: "{ 3, 1, 2 }", power: "7" });
  assert.equal((await e.find(["Upvalues", "tuning", "list", "[2]"])).evaluateName, "tuning.list[2]");
  assert.deepEqual(await e.values(["state"]), { casts: "2", rounds: "1" });
  assert.equal((await e.values(["Locals", "ctx"])).ability, '"lab:zap"');

  const ada = ["Locals", "owner"];
  assert.equal((await e.values([...ada, "tags"]))["State.Marked"], "1");
  assert.deepEqual(await e.values([...ada, "attributes"]), { Vigour: "90", Wound: "0" });
  assert.equal((await e.values([...ada, "effects", "lab:glow"])).remaining, "29.4");
  assert.equal((await e.values([...ada, "items", "lab:potion"])).count, "2");
  assert.equal((await e.values([...ada, "items", "lab:potion"])).tags, '{ "State.Marked" }');
  assert.deepEqual(await e.values([...ada, "abilities"]), { "lab:zap": "level 1, active" });
  assert.equal((await e.values(["World"])).tick, "36");
});

test("hover, watch and the console evaluate in the frame", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(SUMS, "sum");
  await e.start("run");
  assert.equal(await e.evaluate("sum - a", { context: "hover" }), "7");
  assert.equal(await e.evaluate("state.rounds"), "1", "state is there in a function that does not name it");
  assert.equal(await e.evaluate('owner:get("Vigour"), sums.add(1, 2)', { frame: e.frames[1] }), "100, 3");
  await e.evaluate("local list = {} for i = 1, 2 do table.insert(list, i * b) end print(list)", { context: "repl" });
  assert.equal(e.output.console, "{ 7, 14 }\n");
  const { body } = await e.client.evaluateRequest({ expression: "{ b, k = { 1 } }", frameId: e.frames[0].id });
  assert.deepEqual((await e.inside(body)).map((v) => `${v.name} ${v.value}`).join(), "[1] 7,k { 1 }");
  await assert.rejects(e.evaluate("sum +"), /unexpected symbol|expected/);
  await assert.rejects(e.evaluate("sum.x"), /attempt to index variable 'sum'/);
  await assert.rejects(e.evaluate("sum = 1"), /compare with ==/);
  await assert.rejects(e.evaluate("sum sum"), /the expression should end near 'sum'/);
  await assert.rejects(e.evaluate("sums.add"), /sums is out of reach here/);
  assert.equal(await e.evaluate("local t = {} t.x = a - a return t", { context: "repl" }), "{ x = 0 }");
  assert.equal(await e.evaluate('("a b"):gmatch("%a")(), never_set'), '"a", nil');
});

test("a huge table comes in pages", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(SUMS, "sum");
  await e.start("run");
  const { body } = await e.client.evaluateRequest({ expression: "{ string.rep('x', 2500):byte(1, -1) }" });
  const page = await e.inside(body);
  assert.deepEqual([page.length, page.at(-1).value], [1001, "1500 entries"]);
  assert.equal((await e.inside(page.at(-1)))[0].name, "[1001]");
});

test("an endless expression is stopped, even without limits", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(FEATURE, "roll");
  await e.start("run", ["--budget", "0", "--call-time", "0"]);
  for (const endless of ["while true do end", "while true do pcall(function() while true do end end) end"]) {
    await assert.rejects(e.evaluate(`(function() ${endless} end)()`), /the expression was stopped/);
  }
  await assert.rejects(e.evaluate("(function() local function f() return 1 + f() end return f() end)()"), /./);
  assert.equal((await e.move("next")).at, "count");
});
