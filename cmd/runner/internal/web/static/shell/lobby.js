// The front end: a card for each experience.

/** @import { Experience } from "../protocol.js" */
/** @import { Page } from "./session.js" */

import { el, filePicker, setText } from "../dom.js";
import { drawIcon } from "./icon.js";
import { nameField } from "./naming.js";
import { confirmLoss } from "./question.js";

const ARROWS = new Map(Object.entries({ ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }));

/**
 * @param {HTMLElement} root
 * @param {Page} page
 */
export function mountLobby(root, { connection, replica, session }) {
  const name = nameField(session.name);
  const note = el("p");
  const refusal = el("p", { class: "lobby-refusal", role: "alert" });
  const cards = el("div", { class: "cards", on: { keydown: moveFocus } });
  const heading = el("div", null, el("h1", null, "Choose an experience"), note);
  const picker = filePicker((file) => underChosenName((name) => session.load(file, name)));
  const load = el("button", { dataset: { action: "load" }, on: { click: () => picker.click() } }, "Load a save…");
  const header = el("header", null, heading, el("label", null, "Your name", name), load, picker);
  root.append(el("div", null, header, refusal, cards));

  /** @type {Map<string, Map<string, string>>} What has been typed, by experience, so that a reload does not undo it. */
  const edits = new Map();
  let drawn = "";
  let shown = false;

  name.addEventListener("input", describe);
  name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault(); // or it would press the button of a question that it opens
    if (session.running) underChosenName((name) => session.enter(name));
    else cards.querySelector("button")?.click();
  });
  session.watch(() => {
    const arriving = !shown;
    shown = session.screen === "lobby";
    if (session.screen === "game") name.value = session.name;
    if (!shown) return;
    describe();
    load.hidden = !connection.designer;
    const toldAsFault = session.faults.some(({ message }) => session.refusal.includes(message));
    setText(refusal, toldAsFault && session.awaitsFix ? "It starts as soon as you save the fix." : session.refusal);
    const { game, status } = replica;
    const state = [session.experiences, connection.designer, session.running, game?.experience, game?.args, status];
    if (JSON.stringify(state) !== drawn) {
      drawn = JSON.stringify(state);
      cards.replaceChildren(...session.experiences.map(card));
    }
    if (arriving || document.activeElement === document.body) {
      (cards.querySelector(".running")?.querySelector("button") ?? cards.querySelector("button"))?.focus();
    }
  });

  function chosenName() {
    return name.value.trim() || session.name;
  }

  /** @param {(name: string) => unknown} go Is not called if that would end a player whose owner wants to keep it. */
  async function underChosenName(go) {
    const chosen = chosenName();
    const question = {
      title: `Play as ${chosen}?`,
      text: `A player cannot be renamed. ${session.name} is removed with all it carries, and you get a new player.`,
      action: "Replace my player",
    };
    if (!session.seated || chosen === session.name || (await confirmLoss(question))) await go(chosen);
  }

  function describe() {
    let text = "Save a Lua file while you play, and the game changes.";
    if (session.experiences.length === 0)
      text = "No experience is listed. Add one to a feature with define.experience.";
    else if (session.seated && chosenName() !== session.name) text = "Under a new name you join as a new player.";
    else if (!connection.designer) text = "Guests can join the running game. Only its host can start another.";
    setText(note, text);
  }

  /** @param {Experience} experience */
  function card(experience) {
    const running = session.running && replica.game?.experience === experience.id;
    const edited = edits.get(experience.id) ?? new Map();
    edits.set(experience.id, edited);
    const given = { ...experience.args, ...(running ? replica.game?.args : null) };
    const args = connection.designer ? Object.entries(given).map(([key, value]) => [key, String(value)]) : [];
    const changed = () => args.some(([key, value]) => (edited.get(key) ?? value) !== value);
    const starts = () => connection.designer && (!running || replica.status.finished || changed());

    const verb = el("span", { class: "card-verb" });
    const label = () => setText(verb, starts() ? (running ? "Restart →" : "Play →") : running ? "Enter →" : "");
    label();
    const pick = async () => {
      const values = Object.fromEntries(args.map(([key, value]) => [key, edited.get(key) ?? value]));
      const focused = document.activeElement;
      await underChosenName((name) => (starts() ? session.start(experience, name, values) : session.enter(name)));
      if (session.screen !== "lobby") edited.clear();
      else if (focused instanceof HTMLElement) focused.focus();
    };
    const fields = args.map(([key, value]) => {
      const text = edited.get(key) ?? value;
      const flag = [String(experience.args?.[key]), text].every((each) => each === "true" || each === "false");
      const input = flag
        ? el("input", { type: "checkbox", name: key, checked: text === "true" })
        : el("input", { type: "text", name: key, value: text, spellcheck: false });
      input.addEventListener("input", () => {
        edited.set(key, flag ? String(input.checked) : input.value);
        label();
      });
      input.addEventListener("keydown", (event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        pick();
      });
      return el("label", null, el("span", { title: key }, key), input);
    });
    const button = el(
      "button",
      { dataset: { experience: experience.id }, disabled: !connection.designer && !running, on: { click: pick } },
      ...summary(experience, running && (replica.status.finished ? "Game over" : "Running"), verb),
    );
    const form = fields.length > 0 && el("div", { class: "card-args" }, fields);
    return el("article", { class: running ? "card running" : "card" }, button, form);
  }
}

/**
 * @param {Experience} experience
 * @param {string | false} state That of its game, if there is one.
 * @param {HTMLElement} verb
 */
function summary(experience, state, verb) {
  const title = experience.title || experience.id;
  const limit = experience.max_players;
  const players = limit === 1 ? "1 player" : limit ? `Up to ${limit} players` : "Any number of players";
  return [
    el(
      "span",
      { class: "card-head" },
      drawIcon(experience.icon, title),
      state && el("span", { class: "card-badge live" }, state),
      experience.default && el("span", { class: "card-badge" }, "Default"),
    ),
    el("span", { class: "card-title" }, title),
    el("span", { class: "card-subtitle" }, experience.subtitle),
    el("span", { class: "card-description" }, experience.description),
    el("span", { class: "card-foot" }, players, verb),
  ];
}

/** @param {KeyboardEvent & { currentTarget: HTMLElement }} event */
function moveFocus(event) {
  const step = ARROWS.get(event.key);
  if (!step || event.altKey || event.metaKey || !(event.target instanceof HTMLButtonElement)) return;
  const buttons = [...event.currentTarget.querySelectorAll("button")].filter((button) => !button.disabled);
  buttons.at((buttons.indexOf(event.target) + step) % buttons.length)?.focus();
  event.preventDefault();
}
