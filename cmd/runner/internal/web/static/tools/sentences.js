// Events as sentences, and the topics they are filed under.

/** @import { GameEvent } from "../protocol.js" */
/** @import { Tone } from "./parts.js" */

import { placementRefusal } from "../shell/refusal-wording.js";
import { bare, data, number, place } from "./format.js";

/**
 * A `noisy` topic is not shown until it is asked for.
 * @typedef {{ name: string, kinds: string[], tone: Tone, noisy?: boolean }} Topic
 */

/** @type {Topic} Costs, regeneration, and the effects that are only a means to something else. */
const UPKEEP = { name: "Upkeep", kinds: [], tone: "dim", noisy: true };
/** @type {Topic} It also takes the kinds that this page does not know. */
const GAME = { name: "Game", kinds: ["phase", "feature", "reload", "announce", "notice", "finish"], tone: "" };

/** @type {Topic[]} */
export const TOPICS = [
  GAME,
  { name: "Spawns", kinds: ["spawn", "destroy", "join", "possess"], tone: "good" },
  { name: "Abilities", kinds: ["ability_started"], tone: "accent" },
  { name: "Attributes", kinds: ["attribute"], tone: "warn" },
  { name: "Effects", kinds: ["effect_applied"], tone: "warn" },
  { name: "Items", kinds: ["item", "loot", "pickup"], tone: "good" },
  { name: "Building", kinds: ["structure", "placement_refused"], tone: "good" },
  { name: "Logs", kinds: ["log"], tone: "" },
  { name: "Faults", kinds: ["fault"], tone: "bad" },
  { name: "Refusals", kinds: ["ability_refused", "effect_refused"], tone: "dim", noisy: true },
  { name: "Endings", kinds: ["ability_ended", "effect_removed"], tone: "dim", noisy: true },
  UPKEEP,
  { name: "Messages", kinds: ["event"], tone: "dim", noisy: true },
  { name: "Cues", kinds: ["cue"], tone: "dim", noisy: true },
  { name: "Previews", kinds: ["preview"], tone: "dim", noisy: true },
  { name: "Metrics", kinds: ["record"], tone: "dim", noisy: true },
];

const BY_KIND = new Map(TOPICS.flatMap((topic) => topic.kinds.map((kind) => [kind, topic])));

/** @param {GameEvent} e */
export function topicOf(e) {
  if (e.kind === "attribute" && !byOther(e)) return UPKEEP;
  if (e.kind === "effect_applied" && (e.lifetime === "instant" || !byOther(e))) return UPKEEP;
  return BY_KIND.get(e.kind) ?? GAME;
}

/** @typedef {(string | number)[]} Sentence Words, among which a number is an entity. */

/** @type {Record<string, string>} */
const ITEM_VERBS = { given: "gets", taken: "loses", used: "uses", equipped: "equips", unequipped: "takes off" };

/** @type {Record<string, (e: GameEvent) => Sentence>} */
const SENTENCES = {
  spawn: (e) => [e.entity, " appears"],
  destroy: (e) => [e.entity, " is gone"],
  join: (e) => [e.entity, " joins"],
  possess: (e) => [e.entity, e.pawn ? ` takes the pawn #${e.pawn}` : " lets go of its pawn"],
  attribute: (e) => [
    e.entity,
    ` ${e.value < e.old ? "loses" : "gains"} ${number(Math.abs(e.value - e.old))} ${e.attribute}`,
    ` (${number(e.old)} → ${number(e.value)})`,
    ...from(e),
    e.by ? ` by ${bare(e.by)}` : "",
  ],
  effect_applied: (e) => [e.entity, ` gets the effect ${some(e.effect, e.stacks)}`, ...from(e)],
  effect_refused: (e) => [e.entity, ` does not get the effect ${bare(e.effect)}`, ...from(e), `: ${e.reason}`],
  effect_removed: (e) => [e.entity, ` loses the effect ${bare(e.effect)} (${e.reason})`],
  ability_started: (e) => [e.entity, ` uses ${bare(e.ability)}`],
  ability_refused: (e) => [e.entity, ` cannot use ${bare(e.ability)}: `, ...whyRefused(e)],
  ability_ended: (e) => [e.entity, ` ends ${bare(e.ability)} (${e.reason})`],
  event: (e) => [e.entity, ` hears ${e.tag}${e.payload ? ` ${data(e.payload)}` : ""}`],
  cue: (e) => [`Cue ${e.tag} (${e.phase})`, ...(e.entity ? [" on ", e.entity] : [])],
  phase: (e) => [`Phase ${e.tag} ${e.change}`],
  feature: (e) => [`Feature ${e.feature} ${e.change}`],
  reload: (e) => [`Reloaded ${e.feature}: ${e.message}`],
  log: (e) => [`${e.feature ?? "log"} ${e.level}: ${logText(e)}`],
  fault: (e) => [[place(e), e.message].filter(Boolean).join(": ")],
  record: (e) => [`${e.metric} records ${number(e.value)}`],
  item: (e) => [e.entity, ` ${ITEM_VERBS[e.change] ?? e.change} ${some(e.item, e.count)}`],
  loot: (e) => [e.entity, ` drops ${some(e.item, e.count)}`],
  pickup: (e) => [e.entity, " picks up ", e.source],
  preview: (e) => [e.entity, ` previews ${bare(e.structure)}: ${e.state}`],
  placement_refused: (e) => [
    e.entity ?? "A script",
    ` cannot place ${bare(e.structure)}: ${placementRefusal(e.reason).toLowerCase()}`,
  ],
  structure: (e) =>
    e.builder ? [e.builder, " builds ", e.entity] : [e.entity, e.change === "placed" ? " is built" : " collapses"],
  announce: (e) => [...(e.entity ? [e.entity, " is told "] : []), `“${e.message ?? ""}”`],
  notice: (e) => [e.entity ?? "Your client", ` gets the notice ${e.name}${e.payload ? ` ${data(e.payload)}` : ""}`],
  finish: () => ["The game is over"],
};

/**
 * @param {GameEvent} e
 * @returns {Sentence}
 */
export function sentence(e) {
  return (SENTENCES[e.kind]?.(e) ?? [data(e)]).map((part) => part ?? "nobody");
}

/** @param {GameEvent} e A `log`. */
export function logText(e) {
  return Object.keys(e.fields ?? {}).length ? `${e.message} ${data(e.fields)}` : String(e.message);
}

/**
 * The runtime's message, with the entity's name where that says "the owner".
 * @param {GameEvent} e An `ability_refused`.
 * @returns {Sentence}
 */
function whyRefused(e) {
  const parts = String(e.message ?? e.reason).split(/\b(the owner)\b/);
  return parts.map((part) => (part === "the owner" ? e.entity : part));
}

/** @param {GameEvent} e */
function byOther(e) {
  return !!e.source && e.source !== e.entity;
}

/**
 * @param {GameEvent} e
 * @returns {Sentence}
 */
function from(e) {
  return byOther(e) ? [" from ", e.source] : [];
}

/**
 * @param {string} id
 * @param {number} count
 */
function some(id, count) {
  return count > 1 ? `${bare(id)} ×${number(count)}` : bare(id);
}
