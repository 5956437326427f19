// Where the focus goes within a screen.

const STOPS = ".pressable, input:enabled, select:enabled";
/** Being out of line counts for more than being far, so that Down stays in its column. */
const SIDEWAYS_WEIGHT = 3;

/** @typedef {"Up" | "Down" | "Left" | "Right"} Direction */

/**
 * Returns what the arrow keys can go to, in the order of reading.
 * @param {HTMLElement} root
 */
export function stopsIn(root) {
  const all = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(STOPS));
  return [...all].filter((stop) => stop.checkVisibility());
}

/** @param {HTMLElement} element */
export function focusOn(element) {
  // Scrolling comes first, since a tooltip is placed as the focus arrives.
  element.scrollIntoView({ block: "nearest" });
  element.focus({ preventScroll: true });
}

/**
 * Returns the stop that an arrow key leads to, if there is one that way.
 * @param {HTMLElement} from
 * @param {Direction} direction
 * @param {HTMLElement[]} stops
 */
export function neighbour(from, direction, stops) {
  // What is scrolled out of sight lies over what follows its list, so a list is walked to its end first.
  const list = from.closest("[data-type=scroll]");
  const inList = stops.filter((stop) => list?.contains(stop));
  return closestAhead(from, direction, inList) ?? closestAhead(from, direction, stops);
}

/**
 * @param {HTMLElement} from
 * @param {Direction} direction
 * @param {HTMLElement[]} stops
 */
function closestAhead(from, direction, stops) {
  const vertical = direction === "Up" || direction === "Down";
  return least(stops, (stop) => {
    const here = boxOf(from, stop);
    const there = boxOf(stop, from);
    const ahead = {
      Up: here.top - there.bottom,
      Down: there.top - here.bottom,
      Left: here.left - there.right,
      Right: there.left - here.right,
    }[direction];
    const sideways = vertical
      ? Math.max(0, here.left - there.right, there.left - here.right)
      : Math.max(0, here.top - there.bottom, there.top - here.bottom);
    // Boxes that touch may overlap by a rounding error.
    if (stop === from || ahead < -1) return Infinity;
    return ahead + SIDEWAYS_WEIGHT * sideways;
  });
}

/**
 * Returns where a stop is, as seen from another. From outside its list, that is no further than the list's edge.
 * @param {HTMLElement} stop
 * @param {HTMLElement} other
 */
function boxOf(stop, other) {
  // A field's label belongs to it, so that the whole line of a form is in the way of an arrow.
  const { left, right, top, bottom } = (stop.closest("label") ?? stop).getBoundingClientRect();
  const list = stop.closest("[data-type=scroll]");
  if (!list || list.contains(other)) return { left, right, top, bottom };
  const edge = list.getBoundingClientRect();
  const within = (/** @type {number} */ y) => Math.max(edge.top, Math.min(edge.bottom, y));
  return { left, right, top: within(top), bottom: within(bottom) };
}

/**
 * @param {HTMLElement[]} stops
 * @param {(stop: HTMLElement) => number} cost Infinity rules one out.
 */
function least(stops, cost) {
  let best;
  let lowest = Infinity;
  for (const stop of stops) {
    const own = cost(stop);
    if (own >= lowest) continue;
    best = stop;
    lowest = own;
  }
  return best;
}
