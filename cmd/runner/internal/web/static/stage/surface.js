/** @import { GameMap } from "../protocol.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Lens } from "./lens.js" */
import { el } from "../dom.js";
import { BEST, Quality } from "./quality.js";
import { Renderer } from "./renderer.js";

/** Without a graphics card, the share of time left idle, since the game's server may need the same processors. */
const SOFTWARE_REST = 0.5;

/** The canvas and its WebGL context: the resolution, the pace of frames, and what is said when there is no picture. */
export class Surface {
  canvas = /** @type {HTMLCanvasElement} */ (el("canvas", { class: "stage-canvas" }));
  notice = el("p", { class: "stage-notice", role: "alert", hidden: true });
  /** @type {Renderer | null} */
  #renderer = null;
  /** @type {Quality | null} */
  #quality = null;
  /** @type {{ at: number, timed: boolean } | null} The frame being drawn. */
  #pending = null;
  #restUntil = 0;
  #outdated;

  /** @param {() => void} outdated Called when the picture must be drawn again: it was lost, or an image has arrived. */
  constructor(outdated) {
    this.#outdated = outdated;
    const gl = this.canvas.getContext("webgl2", { antialias: false });
    if (!gl) {
      this.#say(
        "The world cannot be drawn, because this browser has no WebGL 2. Turn on hardware acceleration in its settings, or use another browser. The game and its tools still run.",
      );
      return;
    }
    this.#quality = new Quality(gl);
    this.#start(gl);
    this.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // asks the browser to restore it
      this.#renderer = null;
      this.#say(
        "The browser took the graphics context away. The game goes on; if the picture does not return, reload the page.",
      );
    });
    this.canvas.addEventListener("webglcontextrestored", () => {
      this.#start(gl);
      outdated();
    });
  }

  /** @type {(now: number) => boolean} Whether a frame may be drawn at this time, in seconds. */
  ready(now) {
    if (this.#renderer?.busy) return false;
    if (this.#pending?.timed) {
      const took = now - this.#pending.at;
      this.#quality?.record(took);
      if (this.#quality?.software)
        this.#restUntil = now + Math.min(0.1, (took * SOFTWARE_REST) / (1 - SOFTWARE_REST)) - 0.002;
    }
    this.#pending = null;
    return now >= this.#restUntil;
  }

  /**
   * @param {Drawing} drawing
   * @param {{ lens: Lens, map: GameMap, size: { width: number, height: number }, now: number, still: boolean }} frame
   *   A still frame stays on the screen, so it is drawn as well as can be, however long that takes.
   */
  draw(drawing, { lens, map, size, now, still }) {
    if (!this.#renderer || !this.#quality) return;
    const level = still ? BEST : this.#quality.level;
    const density = Math.min(devicePixelRatio, Math.sqrt(level.pixels / (size.width * size.height)));
    const [width, height] = [Math.ceil(size.width * density), Math.ceil(size.height * density)];
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.#renderer.draw(drawing, lens, map, level);
    this.#pending = { at: now, timed: !still };
  }

  /** @param {WebGL2RenderingContext} gl */
  #start(gl) {
    try {
      this.#renderer = new Renderer(gl, this.#outdated);
      this.#say("");
    } catch (error) {
      this.#say(
        `The world cannot be drawn, because the graphics driver refused a shader. Try another browser. ${error}`,
      );
    }
  }

  /** @param {string} text */
  #say(text) {
    this.notice.textContent = text;
    this.notice.hidden = !text;
  }
}
