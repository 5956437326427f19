// Turns a look into shapes.
/** @import { Vector } from "../protocol.js" */
/** @import { Entity } from "../replica.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Look } from "./look.js" */
/** @import { Shape } from "./meshes.js" */
/** @import { Paint } from "./paint.js" */
/** @import { Pose } from "./space.js" */
import { isImage } from "../assets.js";
import { readLook } from "./look.js";
import { mixPaints, readPaint, WHITE } from "./paint.js";
import { cube, mix, mixVectors, treadsOf, vec, within, ZERO } from "./space.js";

/**
 * What a look is drawn for.
 * @typedef {object} Subject
 * @property {Shape} shape For a look that names none.
 * @property {Vector} size Likewise.
 * @property {Paint} paint Likewise.
 * @property {Paint} [rarity] Replaces the look's own colour, but not those of its parts.
 * @property {boolean} [standing] Its own shape stands on the pose, instead of being centred on it.
 * @property {number} [steps]
 * @property {number} [variant] Picks from a list of colours.
 * @property {number} [opacity]
 * @property {{ paint: Paint, share: number }} [tint]
 * @property {boolean} [outlined]
 * @property {number} [time]
 * @property {number} [gait] Where its legs are, from -1 to 1.
 * @property {(tag: string) => number} [weight] How far it has turned into its look for a tag, from 0 to 1.
 * @property {NonNullable<Entity["equipped"]>} [carried] Items are taken out as parts hold them.
 */

const PART_SIZE = cube(20);
const ITEM_SIZE = vec(8, 8, 70);

/** @type {(drawing: Drawing, look: Look, pose: Pose, subject: Subject) => void} */
export function sculpt(drawing, look, pose, subject) {
  part(drawing, look, pose, subject, { paint: subject.paint, glow: 0, opacity: subject.opacity ?? 1 }, true);
}

/** @type {(drawing: Drawing, item: NonNullable<Entity["equipped"]>[number], pose: Pose, holder: Subject) => void} */
export function sculptItem(drawing, item, pose, holder) {
  if (!item.look) return;
  /** @type {Subject} */
  const subject = { ...holder, shape: "box", size: ITEM_SIZE, paint: [0.78, 0.8, 0.84], rarity: readPaint(item.color) };
  sculpt(drawing, readLook(item.look), pose, { ...subject, standing: false, steps: 0, carried: undefined });
}

/** @typedef {{ paint: Paint, glow: number, opacity: number, texture?: string }} Finish Parts inherit all but the texture. */

/** @type {(drawing: Drawing, look: Look, parent: Pose, subject: Subject, inherited: Finish, root: boolean) => void} */
function part(drawing, look, parent, subject, inherited, root) {
  /** @type {(paints: Paint[]) => Paint | undefined} */
  const pick = (paints) => paints[(subject.variant ?? 0) % paints.length];
  let { size = root ? subject.size : PART_SIZE, offset = ZERO, yaw = 0, pitch = 0, roll = 0 } = look.style;
  let { glow = inherited.glow, opacity = 1 } = look.style;
  const texture = isImage(look.texture) ? look.texture : undefined;
  // A colour tints a texture, so one that is not given must not.
  const unpainted = texture ? WHITE : inherited.paint;
  let paint = (root ? subject.rarity : undefined) ?? pick(look.style.paints) ?? unpainted;
  for (const { tag, style } of look.when) {
    const share = subject.weight?.(tag) ?? 0;
    if (share === 0) continue;
    size = mixVectors(size, style.size ?? size, share);
    offset = mixVectors(offset, style.offset ?? offset, share);
    yaw = mix(yaw, style.yaw ?? yaw, share);
    pitch = mix(pitch, style.pitch ?? pitch, share);
    roll = mix(roll, style.roll ?? roll, share);
    glow = mix(glow, style.glow ?? glow, share);
    opacity = mix(opacity, style.opacity ?? opacity, share);
    paint = mixPaints(paint, pick(style.paints) ?? paint, share);
  }
  yaw += look.spin * (subject.time ?? 0);
  pitch += look.stride * (subject.gait ?? 0);
  const pose = within(parent, offset, yaw, pitch, roll);
  const finish = { paint, glow, opacity: opacity * inherited.opacity, texture };

  const group = look.parts.length > 0 || look.holds !== undefined;
  const shape = look.shape ?? (group ? undefined : root ? subject.shape : "box");
  if (shape === "box" && root && subject.steps) {
    for (const tread of treadsOf({ pose, size }, subject.steps))
      solid(drawing, shape, tread.pose, tread.size, finish, subject);
  } else if (shape) {
    solid(drawing, shape, root && subject.standing ? within(pose, vec(0, 0, size.z / 2)) : pose, size, finish, subject);
  }

  for (const inside of look.parts) part(drawing, inside, pose, subject, finish, false);
  if (look.holds !== undefined && subject.carried) {
    const index = subject.carried.findIndex((item) => item.slot === look.holds);
    if (index >= 0) sculptItem(drawing, subject.carried.splice(index, 1)[0], pose, subject);
  }
}

/** @type {(drawing: Drawing, shape: Shape, pose: Pose, size: Vector, finish: Finish, subject: Subject) => void} */
function solid(drawing, shape, pose, size, { paint, glow, opacity, texture }, { tint, outlined }) {
  if (opacity <= 0.01) return;
  const shown = tint ? mixPaints(paint, tint.paint, tint.share) : paint;
  drawing.shape(shape, pose, size, shown, Math.max(glow, (tint?.share ?? 0) * 0.7), opacity, texture);
  if (outlined && opacity >= 1) drawing.outline(shape, pose, size);
  if (glow > 0.5)
    drawing.halo(pose.origin, Math.min(150, 0.8 * (size.x + size.y + size.z)), shown, (glow - 0.5) * opacity);
}
