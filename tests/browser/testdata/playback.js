// Plays made-up messages through the page's own modules, by a made-up clock. It resolves with the checks that failed.
(async () => {
  const { Replica } = await import("/replica.js");
  const { Playback } = await import("/stage/playback.js");
  const { withOwnAim } = await import("/stage/own-aim.js");
  const { chooseRate } = await import("/rate.js");

  const failures = [];
  const check = (holds, what, seen) => holds || failures.push(`${what}: ${JSON.stringify(seen)}`);
  const at = (x) => ({ x, y: 0, z: 0 });
  const viewAt = (x, yaw = 0) => ({ position: { x: x - 400, y: 0, z: 162 }, yaw, pitch: 0, roll: 0, fov: 90 });
  const status = (changes) => ({ type: "status", paused: false, speed: 1, finished: false, replay: false, ...changes });
  const snapshot = (time, x, reason) => ({
    type: "snapshot",
    reason,
    game: 1,
    time,
    tick: time * 60,
    tick_rate: 60,
    entities: [
      { id: 1, kind: "player", pawn: 2 },
      { id: 2, kind: "pawn", position: at(x), yaw: 0 },
      { id: 3, kind: "pawn", position: at(0) },
    ],
  });
  const moved = (x, more) => ({ entities: [{ id: 2, position: at(x), ...more }], you: { view: viewAt(x, more?.yaw) } });

  /** Returns a picture for each 120th of a second. `update` gives the fields of the message for a time, or a whole message. */
  function play({ rate = 20, seconds = 3, speed = 1, lateness = () => 0, update }) {
    const replica = new Replica();
    replica.apply(snapshot(0, 0, "hello"));
    replica.apply({ type: "joined", player: 1 });
    replica.apply(status({ speed }));
    const playback = new Playback(replica);
    const pictures = [];
    let sent = 1;
    for (let frame = 1; frame <= seconds * 120; frame++) {
      const now = frame / 120;
      for (; sent / rate + lateness(sent) <= now; sent++) {
        const time = (sent * speed) / rate;
        const message = { type: "tick", time, tick: Math.round(time * 60), ...update(time, replica) };
        replica.apply(message);
        if (message.type === "snapshot") {
          if (message.reason === "content") playback.cut();
          else playback.restart();
          // A server follows it with the viewer's part of the same moment.
          replica.apply({ type: "tick", time, tick: message.tick, you: { view: viewAt(replica.pawn.position.x) } });
        }
        playback.record(message.events ?? [], now);
      }
      const events = [];
      playback.advance(1 / 120, now, (event) => events.push(event));
      const world = playback.sample();
      const body = world.bodies.get(world.pawn);
      const delay = now - playback.time / speed;
      pictures.push({ now, time: playback.time, delay, newest: replica.time, x: body?.position.x, body, world, events });
    }
    return pictures;
  }

  const walking = (time) => moved(600 * time);
  function checkSmooth(name, game, mostDelay) {
    const pictures = play({ ...game, update: walking }).filter(({ now }) => now > 1.5);
    const step = (600 * (game.speed ?? 1)) / 120;
    for (const [i, { x, time, delay, world }] of pictures.entries()) {
      const pace = i > 0 ? (x - pictures[i - 1].x) / step : 1;
      const isRight = Math.abs(x - 600 * time) < 1e-6 && Math.abs(world.view.position.x + 400 - x) < 1e-6;
      if (isRight && Math.abs(pace - 1) < 0.1 && delay < mostDelay) continue;
      return check(false, `${name} is smooth`, { x, time, pace, delay });
    }
  }
  checkSmooth("60 a second", { rate: 60 }, 0.05);
  checkSmooth("20 a second", { rate: 20 }, 0.085);
  checkSmooth("4 a second", { rate: 4 }, 0.29);
  checkSmooth("four times the speed", { speed: 4 }, 0.085);
  checkSmooth("jitter", { lateness: (n) => (n % 7 === 0 ? 0.12 : 0) }, 0.21);

  const calmed = play({ seconds: 5, lateness: (n) => (n === 10 ? 0.2 : 0), update: walking });
  check(calmed[240].delay > 0.2 && calmed.at(-1).delay < 0.085, "the delay follows jitter", calmed.at(-1).delay);

  function checkCut(name, update, isBetween = (x) => x > 0 && x < 300) {
    const pictures = play({ update });
    const sliding = pictures.find(({ x, world }) => isBetween(x) || isBetween(world.view?.position.x + 400));
    check(!sliding && pictures.at(-1).x >= 300, `nothing slides across ${name}`, sliding?.x);
  }
  checkCut("a short teleport", (time) => moved(time < 1 ? 0 : 300));
  checkCut("a respawn", (time) => {
    if (time !== 1) return time < 1 ? moved(0) : {};
    const entities = [
      { id: 1, pawn: 4 },
      { id: 4, kind: "pawn", position: at(300) },
    ];
    return { entities, removed: [2], you: { view: viewAt(300) } };
  });
  for (const reason of ["content", "seek"]) {
    const update = (time) => (time === 1 ? snapshot(1, 100, reason) : moved(time < 1 ? 0 : Math.min(300, 100 * time ** 3)));
    checkCut(`a snapshot for ${reason}`, update, (x) => x > 0 && x < 100);
  }

  const falling = play({ update: (time) => moved(1000 * time ** 2) }).filter(({ now }) => now > 2);
  const stutter = falling.find(({ x, time }) => Math.abs(x - 1000 * time ** 2) > 1);
  check(!stutter, "a fast fall is no teleport", stutter?.x);

  const yaws = play({ update: (time) => moved(0, { yaw: time < 1 ? 350 : 10 }) }).filter(({ now }) => now > 0.5);
  const turn = yaws.flatMap(({ body, world }) => [body.yaw, world.view.yaw]).filter((yaw) => yaw !== 350 && yaw !== 10);
  check(turn.length > 4 && turn.every((yaw) => yaw > 350 && yaw < 370), "yaw takes the short way", turn);

  const stepped = play({
    update(time, replica) {
      if (time === 1) replica.apply(status({ paused: true }));
      return walking(time);
    },
  });
  const inexact = stepped.find(({ newest, time, x }) => newest >= 1 && (time !== newest || x !== 600 * newest));
  check(!inexact, "a paused game shows each step exactly", inexact?.time);

  const comingAndGoing = {
    1: { removed: [3], events: [{ kind: "cue", tick: 60, entity: 2 }] },
    2: { entities: [{ id: 3, kind: "pawn", position: at(100) }] },
  };
  const seen = play({ update: (time) => comingAndGoing[time] ?? {} });
  for (const { time, world } of seen) {
    const wanted = time < 1 ? 0 : time < 2 ? undefined : 100;
    const isRight = world.bodies.get(3)?.position.x === wanted && world.entities.has(3) === (wanted !== undefined);
    check(isRight, "an entity leaves and comes back by the picture's time", time);
  }
  const cues = seen.filter(({ events }) => events.length > 0).map(({ time }) => time);
  check(cues.length === 1 && cues[0] >= 1 && cues[0] < 1.02, "a cue shows once, with its poses", cues);

  const { world } = play({ update: () => moved(0) }).at(-1);
  const aimed = withOwnAim(world, { pawn: 2, yaw: 90, pitch: 0 });
  const { position, yaw } = aimed.view;
  const hasSwung = yaw === 90 && Math.hypot(position.x, position.y + 400, position.z - 162) < 1e-6;
  check(hasSwung && aimed.bodies.get(2).yaw === 90, "the player's own turn shows at once", aimed.view);
  check(withOwnAim(world, { pawn: 3, yaw: 90, pitch: 0 }) === world, "the aim of an earlier pawn turns nothing");

  const rates = ["", "token=t", "token=t&rate=5", "rate=0", "rate=fast"].map((query) => {
    const { rate, problem } = chooseRate(new URLSearchParams(query));
    return `${rate}${problem ? "!" : ""}`;
  });
  check(rates.join() === "20,undefined,5,20!,20!", "the address chooses the rate", rates);
  return failures.slice(0, 10);
})();
