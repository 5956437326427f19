import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Editor, FEATURE, PATIENCE_MS, require } from "./editor.mjs";

const WebSocket = require("ws");

/** A client of the playground, with all that it has been sent. */
async function connect(t, url) {
  const socket = new WebSocket(new URL("/ws", url.replace("http", "ws")));
  t.after(() => socket.terminate());
  const messages = [];
  socket.on("message", (text) => messages.push(JSON.parse(text)));
  await once(socket, "open");
  const send = (message) => socket.send(JSON.stringify(message));
  send({ type: "hello", version: 1, token: new URL(url).searchParams.get("token") });

  /** Returns the next message with some fields, and forgets those before it. */
  async function expect(fields) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (;;) {
      if (messages.length === 0) await once(socket, "message", { signal });
      const message = messages.shift();
      if (Object.entries(fields).every(([name, value]) => message[name] === value)) return message;
    }
  }
  return { send, expect };
}

async function play(t, change = (text) => text) {
  const e = await Editor.open(t);
  e.edit(FEATURE, change);
  await e.launch("play", ["lab", "--addr", "127.0.0.1:0"]);
  const [url] = await e.printed("stdout", /http:\S+/);
  const client = await connect(t, url);
  await client.expect({ type: "snapshot" });
  return { e, url, client };
}

test("clients hear of a stop, are kept through it, and are answered afterwards", async (t) => {
  const { e, url, client } = await play(t);
  client.send({ type: "join", name: "Cy" });
  await client.expect({ type: "joined" });
  await e.stop(() => e.breakAt(FEATURE, "round"));
  assert.equal((await client.expect({ type: "status", debugging: true })).paused, true);

  const latecomer = await connect(t, url);
  await latecomer.expect({ type: "status", debugging: true });
  client.send({ type: "console", line: "1 + 1", id: "held" });
  client.send({ type: "ping", id: "alive" });
  await client.expect({ type: "reply", id: "alive" });
  assert.equal((await (await fetch(new URL("/health", url))).json()).status, "ok");

  await e.breakAt(FEATURE);
  await e.client.continueRequest({ threadId: 1 });
  assert.equal((await client.expect({ type: "status" })).paused, false);
  await client.expect({ type: "reply", id: "held" });
  await latecomer.expect({ type: "welcome" });
});

test("it goes back through a console's line and a player's input, and from within a join", async (t) => {
  const { e, client } = await play(t, (text) =>
    text.replace(
      '    action.on_event("Event.Poke"',
      'action.custom({ to = "Player", apply = function(player)\nlocal a = 1 -- @a\nlocal b = 2 -- @b\nend }),\n$&',
    ),
  );
  await e.breakAt(FEATURE, "b");
  await e.stop(() => client.send({ type: "join", name: "Cy" }));
  assert.equal((await e.move("stepBack")).at, "a");
  assert.equal(await e.evaluate("player.name"), '"Cy"');
  await e.breakAt(FEATURE);
  await e.client.continueRequest({ threadId: 1 });

  await client.expect({ type: "joined" });
  client.send({ type: "console", line: 'world.game:send("Event.Poke")', id: 1 });
  await client.expect({ type: "reply", id: 1 });
  client.send({ type: "aim", yaw: 33, pitch: 0 });
  await e.stop(() => e.breakAt(FEATURE, { at: "round", condition: "world:players()[1].pawn.yaw == 33" }));
  await e.move("stepBack");
  assert.equal(await e.evaluate("world:players()[1].pawn.yaw"), "33");
  await e.breakAt(FEATURE, "poked");
  assert.equal((await e.move("reverseContinue")).at, "poked");
});

test("a replay that a designer shows is debugged too", async (t) => {
  const { e, client } = await play(t);
  await e.printed("stderr", /round\s2/);
  client.send({ type: "seek", tick: 1, id: 1 });
  await client.expect({ type: "reply", id: 1 });
  await e.breakAt(FEATURE, "bob");
  await e.stop(() => client.send({ type: "pause", paused: false }));
  assert.equal(await e.evaluate("round"), "1");
  assert.equal((await e.move("stepBack")).at, "wait(0.1)");
});

test("a game that a designer has paused can be paused, and walked back through the designer's change", async (t) => {
  const { e, client } = await play(t);
  await e.printed("stderr", /round\s1/);
  client.send({ type: "pause", paused: true });
  client.send({ type: "console", line: 'ada = world:spawn("lab:dummy") ada:set_base("Vigour", 5)' });
  client.send({ type: "step", ticks: 1, id: 1 });
  await client.expect({ type: "reply", id: 1 });
  assert.equal((await e.move("pause")).reason, "pause");

  const entities = await e.inside(await e.find(["World", "entities"]));
  await e.watch(["World", "entities", entities.at(-1).name], "Vigour");
  await e.move("reverseContinue");
  assert.equal(e.frames[0].name, "a line of the console");
  const before = await e.move("stepBack");
  assert.match(before.text, /the last line that ran before it/);
  assert.equal(await e.evaluate("world.tick >= 12"), "true");
});
