/** @import { GameMap } from "../protocol.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Box } from "./space.js" */
import { readLook } from "./look.js";
import { sculpt } from "./sculpt.js";
import { poseAt, vec, ZERO } from "./space.js";

/** @type {(map: Partial<GameMap>) => Box[]} */
export const mapBoxes = (map) =>
  (map.boxes ?? []).map(({ position, yaw, size }) => ({ pose: poseAt(position, yaw), size }));

/** @type {(drawing: Drawing, map: GameMap, time: number) => void} Draws the map's boxes, and the parts of its own look. */
export function drawScenery(drawing, map, time) {
  const plain = /** @type {const} */ ({ shape: "box", paint: [0.58, 0.6, 0.64], time });
  for (const [variant, { position, yaw, size, look }] of (map.boxes ?? []).entries()) {
    sculpt(drawing, readLook(look), poseAt(position, yaw), { ...plain, size, variant });
  }
  const decoration = readLook(map.look);
  if (decoration.parts.length > 0)
    sculpt(drawing, decoration, poseAt(vec(0, 0, map.ground ?? 0)), { ...plain, size: ZERO });
}
