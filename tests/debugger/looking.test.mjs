import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor, FEATURE } from "./editor.mjs";

const MEDDLING = [
  "math.random()",
  "math.randomseed(1)",
  'owner:apply("hurt")',
  'owner:cue("State.Marked")',
  'world:spawn("dummy")',
  'world:record("total", 1)',
  'world:announce("hi")',
  "world:run(function() end)",
  "table.sort(tuning.list)",
  "table.insert(tuning.list, 1)",
  "table.remove(tuning.list)",
  "rawset(tuning, 'power', 0)",
  "setmetatable(tuning, {})",
  "setfenv(sums.add, {})",
  'world:feature("lab").meddle()',
  "(function() tuning.power = 0 end)()",
  "(function(k) tuning[k] = 0 end)('power')",
  "(function() setmetatable({}, { __newindex = tuning }).power = 0 end)()",
  "(function() state.casts = 0 end)()",
  "(function() ctx.mine = 0 end)()",
  "(function() fresh = 0 end)()",
  "tuning.power = 0",
  "roll = 0",
  "do roll = 0 end",
  "tuning.words()",
  "tuning.routine()",
];

/** Opens every variable, some levels deep. */
async function openAll(e, variables, levels) {
  for (const variable of variables) {
    if (levels > 0 && variable.variablesReference) await openAll(e, await e.inside(variable), levels - 1);
  }
}

/** Leaves out the real time of a profile, and the order that follows from it. */
function withoutTimes(stdout) {
  return stdout
    .trim()
    .split("\n")
    .map((line) => {
      const event = JSON.parse(line);
      if (event.kind !== "profile") return event;
      return event.features.flatMap((f) => f.callbacks.map((c) => `${c.line}: ${c.calls} ${c.instructions}`)).sort();
    });
}

test("events, instructions and the hash are those of an undebugged run, whatever is tried", async (t) => {
  const e = await Editor.open(t);
  const more = 'tuning.words = ("a b"):gmatch("%a") tuning.routine = coroutine.wrap(function() end)';
  e.edit(FEATURE, (text) => text.replace('ada:grant("zap")', `$& ${more}`));
  const args = ["--for", "4s", "--json", "--profile"];
  await e.breakAt(FEATURE, "hurt", { at: "round", condition: "tostring({}) == nil" });
  await e.start("run", args);
  for (let stops = 0; stops < 3; stops++) {
    await openAll(e, (await e.client.scopesRequest({ frameId: e.frames[0].id })).body.scopes, 4);
    await e.evaluate('tostring(tuning), tostring({}), owner:why_not("zap"), world:feature("lab").power(), print(1)');
    for (const code of MEDDLING) {
      await assert.rejects(e.evaluate(code, { context: "repl" }), /the debugger only looks/, code);
    }
    assert.match(await e.evaluate("pcall(table.remove, tuning.list)"), /^false/);
    await e.move("stepBack");
    await e.move("next");
    await e.move("continue");
  }
  await e.breakAt(FEATURE);
  assert.equal(await e.end(), 0);
  assert.deepEqual(withoutTimes(e.output.stdout), withoutTimes(e.runner("run", ...args)));
});

test("the time limit does not count a pause", async (t) => {
  const e = await Editor.open(t);
  // A call reads the clock after some hundreds of instructions, so there must be as many on each side.
  const busy = "for _ = 1, 2000 do end";
  e.edit(FEATURE, (text) => text.replace("    local roll =", `    ${busy}\n    local _ = 0 -- @busy\n    ${busy}\n$&`));
  await e.breakAt(FEATURE, "busy");
  await e.start("run", ["--for", "0.15s", "--call-time", "0.1s"]);
  await new Promise((resolve) => setTimeout(resolve, 1500));
  assert.equal(await e.end(), 0);
});
