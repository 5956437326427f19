import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor, FEATURE, SPEC, SUMS } from "./editor.mjs";

const words = (text) => text.split(" ");

test("stepping back retraces a task over its calls and its wait, and then goes to what started it", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(FEATURE, { at: "record", condition: 'owner.name == "Bob" and state.rounds == 9' });
  await e.start("run", ["--for", "10s", "--quiet"]);
  const roll = await e.evaluate("roll");
  assert.deepEqual(await e.walk("stepBack", 4), words("hurt woken wait count"));
  assert.equal(await e.evaluate("owner.name, roll, state.casts"), `"Bob", ${roll}, 17`);
  assert.match((await e.client.threadsRequest()).body.threads[0].name, /in the past/);
  assert.deepEqual(await e.walk("stepBack", 4), ["roll", "zap", "bob", "wait(0.1)"]);

  // Forward again, it meets the present's breakpoint, and then plays on.
  assert.deepEqual([(await e.move("next")).at, (await e.move("stepIn")).at], ["bob", "zap"]);
  assert.equal((await e.move("continue")).at, "record");
  assert.doesNotMatch((await e.client.threadsRequest()).body.threads[0].name, /in the past/);
  assert.equal(await e.end(), 0);
  assert.equal(e.output.stdout, e.runner("run", "--for", "10s", "--quiet"));
});

test("reverseContinue meets breakpoints that are set afterwards, and ends at the first line", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(FEATURE, { at: "round", condition: "round == 200" });
  await e.start("run", ["--for", "10m", "--quiet"]);
  await e.breakAt(FEATURE, { at: "ada", condition: "round % 70 == 1" });
  for (const round of ["141", "71", "1"]) {
    assert.equal((await e.move("reverseContinue")).reason, "breakpoint");
    assert.equal(await e.evaluate("round"), round);
  }
  const first = await e.move("reverseContinue");
  assert.deepEqual([first.reason, first.at], ["entry", 'local sums = require("sums")']);
  assert.equal((await e.move("stepBack")).at, first.at);
  await e.move("continue");
  assert.equal(await e.evaluate("round"), "1");
});

test("a player's recording opens at its fault, and can be walked back, though the file has changed since", async (t) => {
  const e = await Editor.open(t);
  e.runner("run", "--for", "8s", "--arg", "fail_at=7", "--record", "bug.lyrec");
  e.edit(SUMS, (text) => `local newer\n${text}`);
  assert.equal((await e.start("replay", ["bug.lyrec"])).reason, "exception");
  assert.equal(e.frames[0].source.path, e.path(FEATURE));
  assert.deepEqual(await e.walk("stepBack", 4), ["mishap", "local nothing", "fail", "label"]);
  assert.equal(await e.evaluate("round"), "7");

  await e.breakAt(SUMS, "sum");
  assert.equal((await e.move("reverseContinue")).at, "sum");
  assert.ok(e.frames[0].source.sourceReference > 0, "the recorded text is shown");
  await e.breakAt(SUMS);
  assert.equal((await e.move("continue")).reason, "exception");
  assert.equal(await e.end(), 0);
  assert.match(e.output.stdout, /The replay matches the recording/);
});

test("it goes back through a reload", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(FEATURE, "woken");
  await e.start("run", ["--watch"]);
  e.edit(FEATURE, (text) => text.replace("power = 7", "power = 8"));
  do await e.move("continue");
  while ((await e.evaluate("tuning.power")) !== "8");
  await e.move("reverseContinue");
  assert.equal(await e.evaluate("tuning.power"), "7");
  await e.move("continue");
  assert.equal(await e.evaluate("tuning.power"), "8");
});

test("a spec cannot go back, and says so", async (t) => {
  const e = await Editor.open(t);
  const changed = e.waitFor("capabilities");
  await e.breakAt(SPEC, "check");
  await e.start("test", ["--filter", "shapes"]);
  assert.deepEqual(
    [e.capabilities.supportsStepBack, (await changed).body.capabilities.supportsStepBack],
    [true, false],
  );
  await assert.rejects(e.client.stepBackRequest({ threadId: 1 }), /only a game is recorded/);
  assert.equal(await e.evaluate("result"), "12");
});

for (const experience of ["arena", "hunt"]) {
  test(`${experience} goes back through the very stops that it came by, and ends with its usual hash`, async (t) => {
    const e = await Editor.open(t);
    const combat = "features/combat/damage.lua";
    e.runner("new", "combat");
    e.edit(combat, (text) => text.replace(/send\("Event.Damage.Taken".*/, "$& -- @taken"));
    await e.breakAt(combat, { at: "taken", condition: "world.tick % 3 == 0" });
    const args = [experience, "--for", "25s", "--quiet"];
    const look = () => e.evaluate("world.tick, #world:find(), world:players()[1]:export()", { context: "repl" });
    const locals = async () => [await look(), await e.values(["Locals"])];

    await e.start("run", args);
    const seen = [await locals()];
    while (seen.length < 6) {
      await e.move("continue");
      seen.push(await locals());
    }
    for (const expected of seen.reverse().slice(1)) {
      await e.move("reverseContinue");
      assert.deepEqual(await locals(), expected);
    }
    await e.breakAt(combat);
    assert.equal(await e.end(), 0);
    assert.equal(e.output.stdout, e.runner("run", ...args));
  });
}

const RECURSION = `local function walk(n)
  if n == 0 then return nil end
  return walk(n - 1) + 1 -- @walk
end
`;
for (const [where, call] of [
  ["a task", "walk(2)"],
  ["a pcall that throws it on", "error(select(2, pcall(walk, 2)), 0)"],
  ["an export", 'world:feature("lab").walk(2)'],
]) {
  test(`from a fault in ${where}, it goes to the start of that line in that very call`, async (t) => {
    const e = await Editor.open(t);
    e.edit(
      FEATURE,
      (text) => RECURSION + text.replace("mishap(label)", call).replace("exports = {", "$& walk = walk,"),
    );
    await e.start("run", ["--arg", "fail_at=2"]);
    assert.deepEqual([(await e.move("stepBack")).at, await e.evaluate("n")], ["walk", "1"]);
  });
}

test("a hit count counts each moment once", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(FEATURE, { at: "ada", hitCondition: "% 3" });
  await e.start("run");
  const rounds = [];
  for (const move of words("stepBack continue continue reverseContinue continue continue")) {
    await e.move(move);
    rounds.push(await e.evaluate("round"));
  }
  assert.deepEqual(rounds, words("3 3 6 3 6 9"));
});
