/** @import { GameEvent, GameMap, Message, Vector, View, Widget } from "../protocol.js" */
/** @import { Entity, Replica } from "../replica.js" */
/** @import { OverlayName } from "./overlays.js" */
/** @import { OwnAim } from "./own-aim.js" */
/** @import { Paint } from "./paint.js" */
/** @import { Scene, Spot } from "./picking.js" */
/** @import { Body, World } from "./playback.js" */
/** @import { Box } from "./space.js" */
import { el } from "../dom.js";
import { Boom, FreeCamera, Overview } from "./camera.js";
import { Drawing } from "./drawing.js";
import { Effects } from "./effects.js";
import { Figures } from "./figures.js";
import { Labels } from "./labels.js";
import { Lens } from "./lens.js";
import { Overlays } from "./overlays.js";
import { withOwnAim } from "./own-aim.js";
import { readPaint, WHITE } from "./paint.js";
import { hiding, spotOn, wallsOf } from "./picking.js";
import { Playback } from "./playback.js";
import { drawPreview } from "./preview.js";
import { drawScenery } from "./scenery.js";
import { Sounds } from "./sounds.js";
import { add, mixVectors, poseAt, UP, ZERO } from "./space.js";
import { Steering } from "./steering.js";
import { Surface } from "./surface.js";

/** Seconds without a change after which the picture is drawn once more, at its best. */
const SETTLE = 0.4;
/** Centimetres. */
const FURTHEST_FOCUS = 2000;
/** Seconds. Cues pile up while the page draws nothing, and older ones than this would sound all at once. */
const STALE_CUE = 0.5;

/** The world in 3D, with its labels and sounds. */
export class Stage {
  #replica;
  #playback;
  #sounds;
  #steering;
  #surface = new Surface(() => this.#changes++);
  #drawing = new Drawing();
  #labels = new Labels();
  #figures = new Figures();
  #effects = new Effects();
  #boom = new Boom();
  #overview = new Overview();
  /** @type {FreeCamera | null} */
  #free = null;
  /** @type {() => OwnAim | undefined} */
  #ownAim = () => undefined;
  #selected = 0;
  #hovered = 0;
  #active = true;
  #size = { width: 0, height: 0 };
  #now = 0;
  /** Counts what alters the picture, other than time and the camera. */
  #changes = 0;
  #drawn = { state: "", at: 0, still: false };
  /** @type {{ view: View, scene?: Scene }} What is on the screen. */
  #shown = { view: { position: add(ZERO, UP, 500), yaw: 0, pitch: -30, roll: 0, fov: 70 } };

  canvas = this.#surface.canvas;
  overlays = new Overlays();

  /**
   * @param {HTMLElement} container
   * @param {Replica} replica
   */
  constructor(container, replica) {
    this.#replica = replica;
    this.#playback = new Playback(replica);
    this.#sounds = new Sounds(replica);
    this.#steering = new Steering(this.canvas, () => this.#free ?? (replica.you.view ? null : this.#overview));
    const root = el("div", { class: "stage-world" }, this.canvas, this.#labels.element, this.#surface.notice);
    container.prepend(root);
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = { width: contentRect.width, height: contentRect.height };
      this.#changes++;
    }).observe(root);
    /** @param {number} milliseconds */
    const loop = (milliseconds) => {
      requestAnimationFrame(loop);
      this.#frame(milliseconds / 1000);
    };
    requestAnimationFrame(loop);
  }

  /** @param {Message} message One that the replica has applied. */
  receive(message) {
    if (this.overlays.receive(message)) this.#changes++;
    if (message.type === "snapshot") this.#sounds.speakers.refresh();
    if (message.type === "snapshot" && message.reason !== "content") {
      this.#sounds.silence();
      this.#playback.restart();
      this.#figures = new Figures();
      this.#effects = new Effects();
      this.#overview = new Overview();
      this.#labels.clearNumbers();
    } else if (message.type === "tick") {
      this.#playback.record(message.events ?? [], performance.now() / 1000);
    } else if (message.type === "snapshot" || message.type === "left") {
      this.#playback.cut();
    } else {
      return;
    }
    this.#changes++;
  }

  /** @type {(clientX: number, clientY: number) => number} The entity at a point of the window, or 0. */
  pick(clientX, clientY) {
    return this.#spot(clientX, clientY, () => true)?.entity ?? 0;
  }

  /** @type {(clientX: number, clientY: number) => Spot | null} What a player's cursor is on there, once there is a picture. */
  spot(clientX, clientY) {
    // Nobody means what flies by, and the picture trails the game by a moment.
    return this.#spot(
      clientX,
      clientY,
      ({ entity }) => entity.kind !== "projectile" && this.#replica.entities.has(entity.id),
    );
  }

  /** @type {(clientX: number, clientY: number, counts: (body: Body) => boolean) => Spot | null} */
  #spot(clientX, clientY, counts) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const { view, scene } = this.#shown;
    if (!scene || width === 0 || height === 0) return null;
    const ray = this.#lens(view).ray((clientX - left) / width, (clientY - top) / height);
    return spotOn(scene, view.position, ray, this.#replica.pawn?.position?.z ?? 0, counts);
  }

  /** @type {(point: Vector) => { x: number, y: number } | null} Where a point of the world is in the window. */
  locate(point) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const at = this.#shown.scene ? this.#lens(this.#shown.view).project(point) : null;
    return at && { x: left + at.x * width, y: top + at.y * height };
  }

  /** @param {() => OwnAim | undefined} aim Gives the player's latest turn, which is drawn without waiting for the server. */
  followAim(aim) {
    this.#ownAim = aim;
  }

  /** @param {number} id The entity under a player's cursor, or 0. */
  hover(id) {
    if (id === this.#hovered) return;
    this.#hovered = id;
    this.canvas.style.cursor = id ? "pointer" : "";
  }

  /** @param {number} id The entity to outline, or 0. */
  select(id) {
    this.#selected = id;
    this.#changes++;
  }

  /** @param {Set<OverlayName>} on */
  showOverlays(on) {
    this.overlays.show(on);
    this.#changes++;
  }

  /** @returns {Vector} What the camera looks at, or a point on the way there if that is far along the ground. */
  get focus() {
    const { view, scene } = this.#shown;
    const { origin, forward } = poseAt(view.position, view.yaw, view.pitch);
    if (!scene) return origin;
    const { position } = spotOn(scene, origin, forward, 0, () => false);
    const along = Math.hypot(position.x - origin.x, position.y - origin.y);
    return mixVectors(origin, position, Math.min(1, FURTHEST_FOCUS / along));
  }

  get freeCamera() {
    return this.#free !== null;
  }

  /** @param {boolean} on */
  setFreeCamera(on) {
    this.#free = on ? (this.#free ?? new FreeCamera(this.#shown.view)) : null;
  }

  /** @param {boolean} on Whether it can be seen. */
  setActive(on) {
    this.#active = on;
    if (!on) this.#sounds.silence();
    this.#changes++;
  }

  /** @param {number} volume Of all sounds, from 0 to 1. */
  setVolume(volume) {
    this.#sounds.speakers.setVolume(volume);
  }

  /** @param {number} now In seconds. */
  #frame(now) {
    const map = this.#replica.map;
    const size = this.#size;
    if (!this.#surface.ready(now) || !this.#active || !map || size.width === 0 || size.height === 0) return;
    const seconds = Math.min(now - this.#now, 1);
    this.#now = now;

    this.#playback.advance(seconds, now, (event, time, find) => this.#show(event, time, find));
    const { time } = this.#playback;
    const { paused, finished, replay, debugging } = this.#replica.status;
    const aim = paused || finished || replay || debugging ? undefined : this.#ownAim();
    const world = withOwnAim(this.#playback.sample(), aim);
    const own = this.#free ? 0 : world.pawn;
    const pawn = world.bodies.get(own);
    const veiled = pawn && world.view?.fixed ? hiding(map, world.bodies, pawn, world.view.position) : new Set();
    const scene = { map, bodies: world.bodies, veiled };
    const walls = wallsOf(scene);
    const view = this.#view(world, pawn, walls, map, seconds);
    this.#shown = { view, scene };
    this.#sounds.update(poseAt(view.position, view.yaw, view.pitch, view.roll), world);

    const state = JSON.stringify([time, view, aim, this.#changes]);
    const still = state === this.#drawn.state;
    if (still && (this.#drawn.still || now < this.#drawn.at + SETTLE)) return;
    this.#drawn = { state, at: now, still };

    const [lens, drawing] = [this.#lens(view), this.#drawing];
    drawing.begin(lens.pose);
    drawScenery(drawing, map, time, veiled);
    this.#figures.draw(drawing, world.bodies, time, {
      selected: this.#selected,
      marks: marksOf(this.#replica.you.widgets ?? []),
      camera: view.position,
      pulledIn: this.#boom.pulledIn,
      own: pawn,
      veiled,
    });
    this.#effects.draw(drawing, world.bodies, time);
    this.overlays.draw(drawing, world.bodies, time);
    if (world.preview) drawPreview(drawing, world.preview, time);
    this.#surface.draw(drawing, { lens, map, size, now, still });
    this.#labels.update(world, { lens, size, walls, own, time });
  }

  /** @type {(world: World, pawn: Body | undefined, walls: Box[], map: GameMap, seconds: number) => View} */
  #view({ view, bodies }, pawn, walls, map, seconds) {
    if (this.#free) {
      this.#free.fly(this.#steering.flight(seconds), map.ground);
      return this.#free.view;
    }
    if (view) return this.#boom.pull(view, pawn, view.fixed ? [] : walls, map, seconds);
    const { paused, finished } = this.#replica.status;
    return this.#overview.view(bodies, map, paused || finished ? 0 : seconds);
  }

  /** @param {View} view */
  #lens({ position, yaw, pitch, roll, fov }) {
    return new Lens(poseAt(position, yaw, pitch, roll), fov, this.#size.width / this.#size.height);
  }

  /** @type {(event: GameEvent, time: number, find: (id: number) => Entity | undefined) => void} */
  #show(event, time, find) {
    if (event.kind === "cue" && event.phase === "execute") this.#effects.start(event, time, find);
    if (event.kind === "cue" && this.#playback.time - time < STALE_CUE) this.#sounds.hear(event, find(event.entity));
    const entity = event.kind === "attribute" ? find(event.entity) : undefined;
    if (!entity?.bars?.some((bar) => bar.attribute === event.attribute)) return;
    const change = (event.value ?? 0) - (event.old ?? 0);
    this.#labels.count(entity, change, time);
    if (change < 0) this.#figures.flinch(entity.id, time);
  }
}

/** @type {(widgets: Widget[]) => Map<number, Paint>} The colours of the entities that crosshair widgets mark. */
function marksOf(widgets) {
  return new Map(widgets.flatMap(({ entity, color }) => (entity ? [[entity, readPaint(color) ?? WHITE]] : [])));
}
