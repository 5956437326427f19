import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { test } from "node:test";
import { Editor, FEATURE, SPEC, SUMS } from "./editor.mjs";

test("the client's own scenario hits a breakpoint in a spec", async (t) => {
  const e = await Editor.open(t, { initialize: false });
  const launch = { command: "test", args: ["--filter", "shapes"], cwd: e.dir };
  await e.client.hitBreakpoint(launch, { path: e.path(SPEC), line: e.line(SPEC, "check") });
  assert.equal(await e.end(), 0);
  assert.match(e.output.stdout, /1 passed/);
});

test("a breakpoint moves to code, and one without any is not verified", async (t) => {
  const e = await Editor.open(t);
  const lines = [e.line(SUMS, "comment"), 5000];
  const { body } = await e.client.setBreakpointsRequest({ source: { path: e.path(SUMS) }, lines });
  assert.deepEqual(
    body.breakpoints.map((b) => [b.verified, b.line]),
    [
      [true, e.line(SUMS, "if")],
      [false, 5000],
    ],
  );
  const stop = await e.start("test", ["--filter", "shapes"]);
  assert.deepEqual([stop.at, stop.hitBreakpointIds], ["if", [body.breakpoints[0].id]]);
});

test("a statement of several lines is hit once, and a file's top level too", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(SUMS, "list");
  await e.breakAt(FEATURE, "tuning");
  assert.equal((await e.start("test", ["--filter", "shapes"])).at, "tuning");
  assert.equal((await e.move("continue")).at, "list");
  assert.equal(await e.end(), 0);
});

test("conditions, hit counts and log messages", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(
    FEATURE,
    { at: "round", condition: "round % 2 == 0", hitCondition: ">= 2" },
    { at: "bob", hitCondition: "3" },
    { at: "ada", logMessage: 'round {round} of {ada.name}: {{ n = "}" }} {nothing.here}', hitCondition: "%5" },
  );
  const stops = [[(await e.start("run", ["--for", "6s"])).at, await e.evaluate("round")]];
  while (stops.length < 3) stops.push([(await e.move("continue")).at, await e.evaluate("round")]);
  assert.deepEqual(stops.join(" "), "bob,3 round,4 round,6");
  assert.equal(await e.end(), 0);
  assert.equal(e.output.console, `round 5 of Ada: { n = "}" } <attempt to index global 'nothing' (a nil value)>\n`);
});

test("a wrong condition is refused, and one that fails stops with its error", async (t) => {
  const e = await Editor.open(t);
  const answers = await e.breakAt(
    FEATURE,
    { at: "round", condition: "round = 2" },
    { at: "round", hitCondition: "often" },
    { at: "round", logMessage: "{round" },
    { at: "ada", condition: "ada.helth > 1" },
  );
  assert.deepEqual(
    answers.map((b) => b.verified),
    [false, false, false, true],
  );
  assert.match(answers[1].message, /write 3 for the third hit/);
  assert.match((await e.start("run")).text, /the condition ada.helth > 1 failed: entity has no member "helth"/);
});

for (const [what, edit] of [
  ["comments", (text) => `-- one\n-- two\n${text}`],
  ["code", (text) => `local one\nlocal two\n${text.replace("power = 7", "power = 8")}`],
]) {
  test(`a breakpoint follows its line through a reload of ${what}`, async (t) => {
    const e = await Editor.open(t);
    const [{ id, line }] = await e.breakAt(FEATURE, "roll");
    await e.start("run", ["--watch"]);
    const changed = e.waitFor("breakpoint");
    e.edit(FEATURE, edit);
    // Until the reload the old text runs, and is shown by reference.
    do await e.move("continue");
    while (!e.frames[0].source.path);
    assert.deepEqual([await e.nameOf(e.frames[0]), e.frames[0].line], ["roll", line + 2]);
    assert.deepEqual((await changed).body.breakpoint, { id, verified: true, line: line + 2 });
  });
}

test("a file with a BOM and CRLF, through a link, with lines from 0", async (t) => {
  const e = await Editor.open(t, { initialize: { linesStartAt1: false, columnsStartAt1: false } });
  e.edit(SUMS, (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`);
  symlinkSync(e.path("features"), e.path("link"), "junction");
  const line = e.line(SUMS, "swap") - 1;
  await e.client.setBreakpointsRequest({ source: { path: e.path("link/lab/sums.lua") }, breakpoints: [{ line }] });
  await e.start("test", ["--filter", "shapes"]);
  assert.deepEqual([e.frames[0].line, e.frames[0].column, e.frames[0].source.path], [line, 0, e.path(SUMS)]);
});

test("a built-in feature is shown by reference, and takes breakpoints", async (t) => {
  const e = await Editor.open(t);
  assert.equal((await e.start("run", ["arena"], { stopOnEntry: true })).reason, "entry");
  const { source, line } = e.frames[0];
  assert.ok(source.sourceReference > 0 && !source.path);
  const { body } = await e.client.setBreakpointsRequest({ source, breakpoints: [{ line: line + 1 }] });
  assert.equal((await e.move("continue")).reason, "breakpoint");
  assert.deepEqual([e.frames[0].source, e.frames[0].line], [source, body.breakpoints[0].line]);
});

test("noDebug stops nowhere", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(SPEC, "wrong");
  assert.equal(await e.end(() => e.launch("test", ["--filter", "is wrong"], { noDebug: true })), 1);
});

test("a misspelt condition is warned of once", async (t) => {
  const e = await Editor.open(t);
  await e.breakAt(FEATURE, { at: "ada", condition: "rond == 2" });
  await e.end(() => e.launch("run", ["--for", "3s"]));
  assert.equal(
    e.output.console,
    'in the condition rond == 2, rond is no variable, and so is nil; did you mean "round"?\n',
  );
});

test("a line that hands over a function keeps its breakpoint, and an end that is never reached has none", async (t) => {
  const e = await Editor.open(t);
  const added = "table.sort({}, function(x, y) -- @sort\nreturn x < y\nend)\n";
  e.edit(SUMS, (text) => text.replace("  local sum =", `${added}$&`).replace("@sum\nend", "$& -- @never"));
  const [sort, never] = await e.breakAt(SUMS, "sort", "never");
  assert.deepEqual([sort.line, never.verified], [e.line(SUMS, "sort"), false]);
  assert.equal((await e.start("run")).at, "sort");
  const [head] = await e.breakAt(FEATURE, { line: e.line(FEATURE, "zap") - 1, at: "zap" });
  assert.equal(head.line, e.line(FEATURE, "zap"));
});
