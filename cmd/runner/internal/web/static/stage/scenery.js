/** @import { GameMap, MapBox } from "../protocol.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Box } from "./space.js" */
import { readLook } from "./look.js";
import { sculpt } from "./sculpt.js";
import { poseAt, treadsOf, vec, ZERO } from "./space.js";

/** The opacity of what is seen through. */
export const GHOSTLY = 0.3;

/** @type {WeakMap<MapBox, Box[]>} */
const solids = new WeakMap();

/** @type {(box: MapBox) => Box[]} What is solid of a box: its steps, or all of it. */
export function solidsOf(box) {
  const known = solids.get(box) ?? treadsOf({ pose: poseAt(box.position, box.yaw), size: box.size }, box.steps);
  solids.set(box, known);
  return known;
}

/** @type {(drawing: Drawing, map: GameMap, time: number, veiled: Set<object>) => void} Draws the map's boxes and its look. */
export function drawScenery(drawing, map, time, veiled) {
  const plain = /** @type {const} */ ({ shape: "box", paint: [0.58, 0.6, 0.64], time });
  for (const [index, box] of map.boxes.entries()) {
    const { id, position, yaw, size, steps, look } = box;
    const opacity = veiled.has(box) ? GHOSTLY : 1;
    sculpt(drawing, readLook(look), poseAt(position, yaw), { ...plain, size, steps, variant: id ?? index, opacity });
  }
  const decoration = readLook(map.look);
  if (decoration.parts.length > 0)
    sculpt(drawing, decoration, poseAt(vec(0, 0, map.ground ?? 0)), { ...plain, size: ZERO });
}
