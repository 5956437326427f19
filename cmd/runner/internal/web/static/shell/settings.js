/** @import { Controls } from "./controls.js" */
/** @import { Page } from "./session.js" */

import { el, setText } from "../dom.js";
import { preferences } from "./storage.js";
import { readable } from "./wording.js";

const REDUCED_SCALE = 0.2;

/**
 * The settings menu: the free camera, the volume, the mouse's sensitivity, and a scale for each camera effect.
 * @param {HTMLElement} parent
 * @param {Page} page
 * @param {Controls} controls
 */
export function mountSettings(parent, { connection, replica, stage, session }, controls) {
  const free = el("input", { type: "checkbox", name: "free_camera" });
  free.addEventListener("change", () => {
    stage.setFreeCamera(free.checked);
    session.changed();
  });
  const sensitivity = slider("sensitivity", "Mouse sensitivity", { min: 0.1, max: 3, initial: 1 }, (value) => {
    controls.aim.sensitivity = value;
  });
  const volume = slider("volume", "Volume", { min: 0, max: 1, initial: 1 }, (value) => stage.setVolume(value));
  const effects = el("fieldset");
  const panel = el(
    "div",
    { id: "settings", popover: "auto", dataset: { role: "settings" } },
    el("label", { class: "setting-switch" }, "Free camera", free),
    volume.node,
    sensitivity.node,
    effects,
  );
  parent.append(el("button", { dataset: { action: "settings" }, popoverTargetElement: panel }, "Settings"), panel);
  volume.apply();
  sensitivity.apply();

  /** @type {Map<string, ReturnType<typeof slider>>} */
  const sliders = new Map();
  connection.on("snapshot", () => {
    const types = replica.game?.camera_effects ?? [];
    if (JSON.stringify(types) === JSON.stringify([...sliders.keys()])) return;
    sliders.clear();
    for (const effect of types) sliders.set(effect, effectSlider(effect));
    effects.replaceChildren(el("legend", null, "Camera effects"), ...[...sliders.values()].map(({ node }) => node));
    effects.hidden = types.length === 0;
    sendAll();
  });
  connection.on("joined", sendAll);
  effects.hidden = true;

  function sendAll() {
    for (const { apply } of sliders.values()) apply();
  }

  /** @param {string} effect */
  function effectSlider(effect) {
    const initial = matchMedia("(prefers-reduced-motion: reduce)").matches ? REDUCED_SCALE : 1;
    return slider(`camera.${effect}`, readable(effect), { min: 0, max: 1, initial }, (scale) => {
      if (replica.player) connection.send({ type: "camera", effect, scale });
    });
  }
}

/**
 * A slider that is remembered under its name. `apply` calls use with its value, as every move of it does.
 * @param {string} name
 * @param {string} label
 * @param {{ min: number, max: number, initial: number }} range
 * @param {(value: number) => void} use
 */
function slider(name, label, { min, max, initial }, use) {
  const input = el("input", { type: "range", name, min, max, step: 0.05, value: preferences.get(name, initial) });
  const output = el("span", { class: "setting-value" });
  const apply = () => {
    setText(output, `${Math.round(input.valueAsNumber * 100)}%`);
    use(input.valueAsNumber);
  };
  input.addEventListener("input", () => {
    preferences.set(name, input.valueAsNumber);
    apply();
  });
  return { node: el("label", { class: "setting-slider" }, label, output, input), apply };
}
