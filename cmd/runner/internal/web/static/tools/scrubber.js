// The strip under the game: drag it back to any moment, and play on from there.

/** @import { Connection, RequestError } from "../connection.js" */
/** @import { History } from "../protocol.js" */
/** @import { Replica } from "../replica.js" */
/** @import { Seeking } from "../seeking.js" */

import { el, setText } from "../dom.js";
import { clock } from "./format.js";
import { Refusal } from "./refusal.js";

/** How long the knob must rest before a seek that is still on its way is given up for it. */
const REST_MS = 150;
/** The least time between two seeks of a drag. A fast mouse would otherwise meet the server's limit on messages. */
const GAP_MS = 15;
const STATES = { live: "Live", recorded: "Replay", changed: "My changes" };

/**
 * @param {HTMLElement} container
 * @param {Connection} connection
 * @param {Replica} replica
 * @param {Seeking} seeking
 */
export function mountScrubber(container, connection, replica, seeking) {
  /** @type {History | undefined} */
  let history;
  /** @type {number | undefined} Where the knob was put, until the game is there. */
  let wanted;
  /** @type {number | undefined} The scale holds still under a pointer. */
  let heldEnd;
  /** @type {{ tick: number } | undefined} The seek that the strip waits for. */
  let sought;
  let restTimer = 0;

  const state = el("span", { class: "scrubber-state", dataset: { control: "showing" } });
  const knob = el("input", {
    type: "range",
    dataset: { control: "scrub" },
    "aria-label": "Moment of the game",
    title: "Drag back to any moment",
    on: { input: drag, change: seek, pointerdown: grab, pointerup: drop, pointercancel: drop },
  });
  const track = el("div", { class: "scrubber-track" }, knob);
  const time = el("span");
  const total = el("span", { class: "tool-dim" });
  const playOn = el(
    "button",
    {
      class: "primary",
      dataset: { control: "play-on" },
      title: "Take over here. What came after is dropped",
      on: { click: () => tellOf(connection.request({ type: "play_on" })) },
    },
    "Play on from here",
  );
  const back = el(
    "button",
    {
      dataset: { control: "live" },
      title: "Go back to the game as you left it",
      on: { click: goLive },
    },
    "Back to live",
  );
  const refusal = new Refusal();
  container.append(state, track, el("span", { class: "scrubber-clock" }, time, total), playOn, back, refusal.root);

  const end = () => heldEnd ?? history?.last ?? replica.tick;

  function grab() {
    heldEnd = end();
  }

  function drop() {
    heldEnd = undefined;
    // The game's keys are not for the slider. Its `change` is still to come.
    setTimeout(() => knob.blur());
  }

  /** A seek abandons the one before it, so under a moving pointer none would arrive if each move began one. */
  function drag() {
    wanted = knob.valueAsNumber;
    clearTimeout(restTimer);
    if (sought === undefined) seek();
    else restTimer = window.setTimeout(seek, REST_MS);
    show();
  }

  async function seek() {
    clearTimeout(restTimer);
    const tick = wanted;
    if (tick === undefined || tick === sought?.tick) return;
    const mine = { tick };
    sought = mine;
    const gap = new Promise((resolve) => setTimeout(resolve, GAP_MS));
    await tellOf(seeking.request({ tick, changed: history?.showing === "changed" }));
    await gap;
    if (sought !== mine) return;
    sought = undefined;
    if (wanted === tick) wanted = undefined;
    else seek();
    show();
  }

  /** Gives up the rest of a drag, whose next seek would leave the live game again. */
  function goLive() {
    clearTimeout(restTimer);
    wanted = undefined;
    sought = undefined;
    tellOf(connection.request({ type: "live" }));
  }

  /** @param {Promise<{ mismatch?: string } | undefined>} answer That of a request, which may tell of trouble. */
  async function tellOf(answer) {
    refusal.hide();
    try {
      const result = await answer;
      if (result?.mismatch) refusal.show(result.mismatch);
    } catch (error) {
      const { code, message } = /** @type {RequestError} */ (error);
      if (code !== "abandoned") refusal.show(message);
    }
  }

  function show() {
    const { showing = "live", first = 0, full = false, seeking: progress = null } = history ?? {};
    const last = end();
    const at = Math.min(wanted ?? progress?.tick ?? replica.tick, last);
    const rate = replica.game?.tick_rate ?? 60;
    const share = (/** @type {number} */ tick) => (last > first ? (tick - first) / (last - first) : 1);
    Object.assign(knob, { min: first, max: last, value: at, disabled: last <= first });
    knob.ariaValueText = clock(at / rate);
    // A seek reports nothing until it has played a tick, which may itself be slow.
    const report = seeking.slow && progress && progress.reached > first ? progress : null;
    track.style.setProperty("--reached", share(Math.min(report?.reached ?? at, at)).toFixed(4));

    container.dataset.showing = seeking.slow ? "seeking" : showing;
    const percent = report
      ? ` ${Math.floor((100 * (report.reached - first)) / Math.max(report.tick - first, 1))}%`
      : "";
    const live = full && showing === "live" ? "Not recording" : STATES[showing];
    setText(state, seeking.slow ? `Seeking${percent}` : live);
    state.title = full ? "The recording is full. Restart, or save and load, to begin another" : "";
    setText(time, clock(at / rate));
    setText(total, ` / ${clock(last / rate)}`);
    // Between two seeks of a drag, the game is at a moment that the knob has already left.
    playOn.disabled = showing === "live" || seeking.underWay || wanted !== undefined;
    back.disabled = showing === "live" && !seeking.underWay;
  }

  connection.on("history", (message) => {
    history = message;
    show();
  });
  seeking.watch(show);
  connection.on("tick", show);
  connection.on("snapshot", show);
  show();
}
