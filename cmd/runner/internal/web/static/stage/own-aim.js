// The picture trails the server, but the player's own turn must not: the mouse would feel as if on a spring.
/** @import { World } from "./playback.js" */
import { headOf } from "./figures.js";
import { add, clamp, poseAt, subtract, turned, unturned } from "./space.js";

/** @typedef {{ pawn: number, yaw: number, pitch: number }} OwnAim Where the player has told its pawn to look. */

/** Degrees. */
const STEEPEST = 89;

/** @type {(world: World, aim: OwnAim | undefined) => World} Turns the player's pawn, and swings its camera round its head. */
export function withOwnAim(world, aim) {
  const pawn = aim?.pawn === world.pawn ? world.bodies.get(world.pawn) : undefined;
  if (!aim || !pawn) return world;
  const bodies = new Map(world.bodies).set(world.pawn, { ...pawn, yaw: aim.yaw });
  const { view } = world;
  if (!view || view.fixed) return { ...world, bodies };

  // The view may differ from the pawn's aim, by its mode or a shake, and keeps that difference.
  const yaw = view.yaw + aim.yaw - pawn.yaw;
  const pitch = clamp(view.pitch + aim.pitch - world.pitch, -STEEPEST, STEEPEST);
  const head = headOf(pawn);
  const offset = unturned(poseAt(head, view.yaw, view.pitch), subtract(view.position, head));
  const position = add(head, turned(poseAt(head, yaw, pitch), offset));
  return { ...world, bodies, view: { ...view, position, yaw, pitch } };
}
