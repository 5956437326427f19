// Pause, single step, speed, the clock, and restarting with a seed.

/** @import { Connection, Outgoing } from "../connection.js" */
/** @import { Replica } from "../replica.js" */
/** @import { Seeking } from "../seeking.js" */

import { el, setText } from "../dom.js";
import { clock } from "./format.js";
import { icon } from "./icons.js";
import { patch } from "./patch.js";
import { Refusal } from "./refusal.js";

const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const LONG_STEP = 10;

/**
 * @param {HTMLElement} container
 * @param {Connection} connection
 * @param {Replica} replica
 * @param {Seeking} seeking
 */
export function mountToolbar(container, connection, replica, seeking) {
  const pause = el("button", {
    dataset: { control: "pause" },
    on: { click: () => ask({ type: "pause", paused: !replica.status.paused }) },
  });
  const step = el("button", {
    dataset: { control: "step" },
    title: `Step one tick, or ${LONG_STEP} with Shift`,
    on: { click: (click) => ask({ type: "step", ticks: click.shiftKey ? LONG_STEP : 1 }) },
  });
  const speed = el("select", { dataset: { control: "speed" }, title: "Speed", on: { change: changeSpeed } });
  const time = el("span");
  const tick = el("span", { class: "tool-dim", dataset: { control: "tick" } });
  const seed = el("input", {
    dataset: { control: "seed" },
    type: "number",
    min: 0,
    max: Number.MAX_SAFE_INTEGER,
    required: true,
  });
  const refusal = new Refusal();
  // It may quote a fault that has just been fixed.
  connection.on("faults", ({ faults }) => faults?.length || refusal.hide());
  const restart = el("button", { dataset: { control: "restart" }, title: "Restart with this seed" }, icon("restart"));
  const controls = el(
    "div",
    { class: "toolbar-controls" },
    pause,
    step,
    speed,
    el("span", { class: "toolbar-clock" }, time, tick),
    el("form", { on: { submit: start } }, el("label", null, "Seed", seed), restart),
    refusal.root,
  );

  /** @param {Outgoing} message */
  function ask(message) {
    refusal.hide();
    connection.request(message).catch((error) => {
      refusal.show(error.message);
      showStatus();
    });
  }

  function changeSpeed() {
    ask({ type: "speed", speed: Number(speed.value) });
  }

  /** @param {SubmitEvent} submit */
  function start(submit) {
    submit.preventDefault();
    ask({ type: "start", seed: seed.valueAsNumber });
    seed.blur();
  }

  function showStatus() {
    const { paused, speed: current, debugging } = replica.status;
    pause.title = paused ? "Resume" : "Pause";
    if (debugging) pause.title = "Go on in the debugger";
    pause.disabled = step.disabled = debugging === true;
    pause.ariaPressed = String(paused);
    patch(pause, [icon(paused ? "play" : "pause")]);
    const speeds = [...new Set([...SPEEDS, current])].sort((a, b) => a - b);
    patch(
      speed,
      speeds.map((value) => el("option", { value }, `${value}×`)),
    );
    speed.value = String(current);
  }

  function showClock() {
    // The strip has the time that is sought, and that of the picture would contradict it.
    setText(time, seeking.slow ? "Seeking" : clock(replica.time));
    setText(tick, seeking.slow ? "" : `tick ${replica.tick}`);
  }

  step.append(icon("step"));
  container.append(controls);
  connection.on("status", showStatus);
  connection.on("tick", showClock);
  seeking.watch(showClock);
  connection.on("snapshot", (snapshot) => {
    if (replica.isNewGame) seed.value = String(snapshot.seed ?? "");
    showClock();
  });
  showStatus();
  showClock();
}
