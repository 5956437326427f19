// Why an ability or a placement was refused, in a player's words. The events' own messages are for designers, and golden
// traces hold them, so they are reworded here.

/** @import { GameEvent, Widget } from "../protocol.js" */

import { readable } from "./wording.js";

const PLACEMENT_REASONS = new Map(
  Object.entries({
    malformed: "It cannot go there",
    needs_socket: "It needs something to attach to",
    wrong_type: "It does not fit there",
    occupied: "That place is taken",
    stale: "What it attaches to has moved",
    overlap: "Something is in the way",
    unsupported: "Nothing holds it up",
    out_of_range: "Too far away, or out of sight",
    cost: "Not enough materials",
  }),
);

const SHORT_OF_FUNDS = /^it costs (\S+) (.+), and the owner has (\S+) to spend(?:;|$)/;
const IN_A_STATE = /^the owner (has|lacks) the tag (?:State|Status)\.(?:\S+\.)?([^\s.]+)/i;
const BEHIND_AN_ABILITY = /^the (?:blocking )?ability (\S+) /;
/** What the runtime says where a script gives no reason, or is switched off. */
const NO_SCRIPTS_WORDS = /^(can_activate said no$|activate cannot run: )/;

/** @type {[RegExp, string][]} A script speaks of its pawn, and the player is that pawn. */
const SECOND_PERSON = [
  [/\bthe owner is\b/gi, "you are"],
  [/\bthe owner has\b/gi, "you have"],
  [/\bthe owner was\b/gi, "you were"],
  [/\bthe owner does\b/gi, "you do"],
  [/\bthe owner (lack|need)s\b/gi, "you $1"],
  [/\bthe owner['’]s\b/gi, "your"],
  [/\bthe owner\b(?! (of|\w+s)\b)/gi, "you"],
  [/^it is in the air$/, "you are in the air"],
];

/** @param {string} reason That of a preview, or of a `placement_refused`. */
export function placementRefusal(reason) {
  return PLACEMENT_REASONS.get(reason) ?? readable(reason);
}

/**
 * @param {GameEvent} event An `ability_refused`.
 * @param {Widget[]} widgets The player's, whose labels are the names that the player knows.
 */
export function abilityRefusal({ ability, reason, message = "" }, widgets) {
  /** @type {(id: string) => string} */
  const nameOf = (id) => {
    const shown = widgets.find((widget) => widget.ability === id);
    return shown?.label || shown?.name || readable(id);
  };
  const name = nameOf(ability);
  if (reason === "cooldown") return `${name} is not ready`;
  if (reason === "script") {
    return NO_SCRIPTS_WORDS.test(message) ? `${name} cannot be used now` : `${name}: ${toThePlayer(message)}`;
  }

  const funds = SHORT_OF_FUNDS.exec(message);
  if (funds) {
    // Rounding to the nearest could show as much in hand as is needed.
    const need = tenths(Number(funds[1]), Math.ceil);
    const have = tenths(Math.max(Number(funds[3]), 0), Math.floor);
    return `${name} needs ${need} ${readable(funds[2])}, and you have ${have}`;
  }
  const state = IN_A_STATE.exec(message);
  if (state) {
    const limit = state[1] === "has" ? "cannot" : "can only";
    return `${name} ${limit} be used while ${readable(state[2]).toLowerCase()}`;
  }
  const other = BEHIND_AN_ABILITY.exec(message);
  return `${name} cannot be used ${other ? `during ${nameOf(other[1])}` : "now"}`;
}

/** @param {string} message */
function toThePlayer(message) {
  return SECOND_PERSON.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
}

/**
 * @param {number} value
 * @param {(value: number) => number} round
 */
function tenths(value, round) {
  return round(Number((value * 10).toPrecision(14))) / 10;
}
