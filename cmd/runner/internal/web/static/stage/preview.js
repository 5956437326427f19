// The piece that a player is about to place.
/** @import { Preview } from "../protocol.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Paint } from "./paint.js" */
import { placementRefusal } from "../shell/refusal-wording.js";
import { readLook } from "./look.js";
import { sculpt } from "./sculpt.js";
import { add, cube, distance, poseAt } from "./space.js";

/** @type {Record<string, Paint>} */
const PAINTS = { valid: [0.3, 0.95, 0.5], refused: [1, 0.3, 0.27], socket: [0.45, 0.85, 1] };

/** @type {(preview: Preview) => string} Why it cannot be placed, or nothing if it can. */
export function refusalOf({ valid, reason = "" }) {
  return valid ? "" : placementRefusal(reason);
}

/** @type {(drawing: Drawing, preview: Preview, time: number) => void} */
export function drawPreview(drawing, { position, yaw, size, steps, look, valid, sockets }, time) {
  const paint = valid ? PAINTS.valid : PAINTS.refused;
  sculpt(drawing, readLook(look), poseAt(position, yaw), {
    shape: "box",
    size: add(size, cube(1)), // or it would flicker against a piece in the same place
    paint,
    steps,
    opacity: 0.42,
    tint: { paint, share: 1 },
  });
  for (const socket of sockets ?? []) {
    if (distance(socket.position, position) < 1) continue;
    drawing.shape("gem", poseAt(socket.position, socket.yaw + time * 90), cube(22), PAINTS.socket, 0.6, 0.9);
    drawing.halo(socket.position, 36, PAINTS.socket, 0.6);
  }
}
