// The images of looks, on the graphics card.
import { assetsByURL, assetURL, isImage } from "../assets.js";

/** @typedef {{ handle: WebGLTexture, aspect: number }} Texture The aspect is its width over its height. */

/** The shadow map has unit 0. */
export const TEXTURE_UNIT = 1;
/** Pixels. A small file may unpack to more than a card can hold, and every card takes this much. */
const LONGEST_SIDE = 2048;

/** The textures of one WebGL context. */
export class Textures {
  #gl;
  #loaded;
  /** @type {Map<string, Texture | null>} By address. Null stands for one that is on its way, or cannot be shown. */
  #byURL = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {() => void} loaded Called when another can be drawn.
   */
  constructor(gl, loaded) {
    this.#gl = gl;
    this.#loaded = loaded;
  }

  /** @type {(name: string) => Texture | null} Returns an asset's texture, or null while there is none. */
  get(name) {
    const url = isImage(name) ? assetURL(name) : undefined;
    if (url === undefined) return null;
    if (!this.#byURL.has(url)) {
      this.#forgetOld();
      this.#byURL.set(url, null);
      this.#load(url).catch((error) => console.warn(`The image ${name} cannot be shown: ${error}`));
    }
    return this.#byURL.get(url) ?? null;
  }

  #forgetOld() {
    const current = assetsByURL();
    for (const [url, texture] of this.#byURL) {
      if (current.has(url)) continue;
      this.#gl.deleteTexture(texture?.handle ?? null);
      this.#byURL.delete(url);
    }
  }

  /** @param {string} url */
  async #load(url) {
    const image = new Image();
    image.src = url;
    await image.decode();
    const shrink = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
    const bitmap = await createImageBitmap(image, {
      resizeWidth: Math.ceil(image.width * shrink),
      resizeHeight: Math.ceil(image.height * shrink),
      resizeQuality: "high",
      premultiplyAlpha: "premultiply",
    });
    if (this.#byURL.get(url) === null) {
      this.#byURL.set(url, { handle: this.#upload(bitmap), aspect: image.width / image.height });
      this.#loaded();
    }
    bitmap.close();
  }

  /** @param {ImageBitmap} bitmap */
  #upload(bitmap) {
    const gl = this.#gl;
    const handle = gl.createTexture();
    this.bind(handle);
    gl.activeTexture(gl.TEXTURE0 + TEXTURE_UNIT);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    // A small image is taken for pixel art, whose edges are meant to be hard.
    const isPixelArt = Math.max(bitmap.width, bitmap.height) <= 64;
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, isPixelArt ? gl.NEAREST : gl.LINEAR);
    gl.activeTexture(gl.TEXTURE0);
    return handle;
  }

  /** @param {WebGLTexture} handle */
  bind(handle) {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + TEXTURE_UNIT);
    gl.bindTexture(gl.TEXTURE_2D, handle);
    gl.activeTexture(gl.TEXTURE0);
  }
}
