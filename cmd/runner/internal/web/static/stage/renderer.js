/** @import { GameMap } from "../protocol.js" */
/** @import { Drawing, Layer } from "./drawing.js" */
/** @import { Lens } from "./lens.js" */
/** @import { Mesh } from "./meshes.js" */
/** @import { Level } from "./quality.js" */
import { INSTANCE_FLOATS } from "./drawing.js";
import { parallel } from "./lens.js";
import { readMapLook } from "./look.js";
import { buildMeshes } from "./meshes.js";
import { SOURCES } from "./shaders.js";
import { add, clamp, poseAt, turned, unturned, vec, ZERO } from "./space.js";
import { TEXTURE_UNIT, Textures } from "./textures.js";

/** @typedef {Record<string, readonly number[]>} Uniforms */
/** @typedef {{ handle: WebGLProgram, uniforms: Map<string, WebGLUniformLocation | null> }} Program */
/** @typedef {{ array: WebGLVertexArrayObject, instances: WebGLBuffer, indices: number }} Model */

const SUNLIGHT = poseAt(ZERO, 55, -48);
const SHADOW_DEPTH = 12000;

/** Draws with one WebGL context. All that it holds dies with the context, so make another after a loss. */
export class Renderer {
  #gl;
  /** @type {Record<string, Program>} */
  #programs = {};
  /** @type {Record<string, Model>} */
  #models = {};
  #textures;
  #shadow;
  #multisampled;
  /** @type {WebGLSync | null} */
  #fence = null;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {() => void} outdated Called when an image has arrived that the last frame lacked.
   */
  constructor(gl, outdated) {
    this.#gl = gl;
    this.#textures = new Textures(gl, outdated);
    for (const [name, source] of Object.entries(SOURCES)) this.#programs[name] = link(gl, source);
    for (const [name, mesh] of Object.entries(buildMeshes())) this.#models[name] = upload(gl, mesh);
    this.#shadow = { buffer: gl.createFramebuffer(), depth: gl.createTexture(), side: 0 };
    this.#multisampled = {
      buffer: gl.createFramebuffer(),
      colour: gl.createRenderbuffer(),
      depth: gl.createRenderbuffer(),
      size: "",
    };
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.frontFace(gl.CW);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.polygonOffset(2, 4);
  }

  /** Whether the last frame is still being drawn. Queueing another would only add delay. */
  get busy() {
    const gl = this.#gl;
    return this.#fence !== null && gl.getSyncParameter(this.#fence, gl.SYNC_STATUS) === gl.UNSIGNALED;
  }

  /** @type {(drawing: Drawing, lens: Lens, map: GameMap, level: Level) => void} */
  draw({ layers }, lens, map, level) {
    const gl = this.#gl;
    const { fog, grid, texture, ...paints } = readMapLook(map.look);
    const eye = lens.pose.origin;
    /** @type {Uniforms} */
    const uniforms = {
      ...paints,
      toClip: lens.toClip,
      toRay: lens.toRay,
      toShadow: shadowProjection(lens, map.ground ?? eye.z, level.shadowSide),
      eye: [eye.x, eye.y, eye.z],
      toSun: [-SUNLIGHT.forward.x, -SUNLIGHT.forward.y, -SUNLIGHT.forward.z],
      fog: [fog],
      grid: [grid],
      height: [map.ground ?? 0],
      shadowTexel: [1 / level.shadowSide],
      softShadows: [Number(level.smooth)],
    };

    gl.depthMask(true);
    gl.disable(gl.BLEND);
    gl.enable(gl.CULL_FACE);
    this.#targetShadow(level.shadowSide);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    this.#layer(this.#use("shadow", uniforms), layers.solid);
    gl.disable(gl.POLYGON_OFFSET_FILL);

    this.#targetScreen(level.smooth);
    const shape = this.#use("shape", uniforms);
    this.#layer(shape, layers.solid);
    gl.cullFace(gl.FRONT);
    this.#layer(shape, layers.outline);
    gl.cullFace(gl.BACK);
    gl.disable(gl.CULL_FACE);
    if (typeof map.ground === "number" && eye.z > map.ground) this.#card("ground", uniforms, texture);
    this.#card("sky", uniforms);

    gl.depthMask(false);
    gl.enable(gl.BLEND);
    this.#layer(this.#use("light", uniforms), layers.light);
    gl.enable(gl.CULL_FACE);
    gl.useProgram(shape.handle);
    this.#layer(shape, layers.glass);

    if (level.smooth) {
      const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    }
    gl.deleteSync(this.#fence);
    this.#fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  }

  /** @param {number} side */
  #targetShadow(side) {
    const [gl, shadow] = [this.#gl, this.#shadow];
    gl.bindFramebuffer(gl.FRAMEBUFFER, shadow.buffer);
    if (shadow.side !== side) {
      shadow.side = side;
      gl.bindTexture(gl.TEXTURE_2D, shadow.depth);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT16, side, side, 0, gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT, null);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, shadow.depth, 0);
    }
    gl.viewport(0, 0, side, side);
    gl.clear(gl.DEPTH_BUFFER_BIT);
  }

  /** @param {boolean} smooth */
  #targetScreen(smooth) {
    const [gl, target] = [this.#gl, this.#multisampled];
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    gl.bindFramebuffer(gl.FRAMEBUFFER, smooth ? target.buffer : null);
    if (smooth && target.size !== `${width} ${height}`) {
      target.size = `${width} ${height}`;
      /** @type {(buffer: WebGLRenderbuffer, format: number, attachment: number) => void} */
      const attach = (buffer, format, attachment) => {
        gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
        gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, format, width, height);
        gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
      };
      attach(target.colour, gl.RGBA8, gl.COLOR_ATTACHMENT0);
      attach(target.depth, gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT);
    }
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  /** @type {(name: keyof typeof SOURCES, uniforms: Uniforms) => Program} */
  #use(name, uniforms) {
    const [gl, program] = [this.#gl, this.#programs[name]];
    gl.useProgram(program.handle);
    for (const [uniform, location] of program.uniforms) {
      const value = uniforms[uniform];
      if (value?.length === 1) gl.uniform1fv(location, value);
      else if (value?.length === 3) gl.uniform3fv(location, value);
      else if (value?.length === 9) gl.uniformMatrix3fv(location, false, value);
      else if (value?.length === 16) gl.uniformMatrix4fv(location, false, value);
    }
    return program;
  }

  /** @type {(program: Program, layer: Layer) => void} */
  #layer(program, layer) {
    const gl = this.#gl;
    for (const { shape, texture, data, count } of layer.values()) {
      if (count === 0) continue;
      const model = this.#models[shape];
      this.#useTexture(program, texture);
      gl.uniform1f(program.uniforms.get("edged") ?? null, Number(shape === "box"));
      gl.bindVertexArray(model.array);
      gl.bindBuffer(gl.ARRAY_BUFFER, model.instances);
      gl.bufferData(gl.ARRAY_BUFFER, data, gl.STREAM_DRAW, 0, count * INSTANCE_FLOATS);
      gl.drawElementsInstanced(gl.TRIANGLES, model.indices, gl.UNSIGNED_SHORT, 0, count);
    }
  }

  /** @type {(program: Program, name: string) => void} Without an image of that name, the program draws plain colours. */
  #useTexture({ uniforms }, name) {
    if (!uniforms.has("picture")) return;
    const gl = this.#gl;
    const texture = this.#textures.get(name);
    if (texture) this.#textures.bind(texture.handle);
    gl.uniform1i(uniforms.get("picture") ?? null, TEXTURE_UNIT);
    gl.uniform1f(uniforms.get("pictureAspect") ?? null, texture?.aspect ?? 0);
  }

  /** @type {(name: keyof typeof SOURCES, uniforms: Uniforms, texture?: string) => void} */
  #card(name, uniforms, texture = "") {
    const gl = this.#gl;
    this.#useTexture(this.#use(name, uniforms), texture);
    gl.bindVertexArray(this.#models.card.array);
    gl.drawElements(gl.TRIANGLES, this.#models.card.indices, gl.UNSIGNED_SHORT, 0);
  }
}

/**
 * Covers what lies ahead of the camera, and more of it from higher up. It moves in whole texels, so that shadows keep still.
 * @type {(lens: Lens, ground: number, side: number) => number[]}
 */
function shadowProjection({ pose }, ground, side) {
  const radius = clamp(1800 + 600 * Math.floor((pose.origin.z - ground) / 500), 1800, 6000);
  const centre = unturned(SUNLIGHT, { ...add(pose.origin, pose.forward, radius * 0.7), z: ground });
  const texel = (2 * radius) / side;
  const snapped = vec(centre.x, Math.round(centre.y / texel) * texel, Math.round(centre.z / texel) * texel);
  return parallel({ ...SUNLIGHT, origin: turned(SUNLIGHT, snapped) }, radius, SHADOW_DEPTH);
}

/** @type {(gl: WebGL2RenderingContext, source: { vertex: string, fragment: string }) => Program} */
function link(gl, { vertex, fragment }) {
  const handle = gl.createProgram();
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((kind) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, kind === gl.VERTEX_SHADER ? vertex : fragment);
    gl.compileShader(shader);
    gl.attachShader(handle, shader);
    return shader;
  });
  gl.linkProgram(handle);
  if (!gl.getProgramParameter(handle, gl.LINK_STATUS)) {
    throw new Error([...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(handle)].join(" "));
  }
  const uniforms = new Map();
  for (let index = 0; index < gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS); index++) {
    const name = gl.getActiveUniform(handle, index)?.name ?? "";
    uniforms.set(name, gl.getUniformLocation(handle, name));
  }
  return { handle, uniforms };
}

/** @type {(gl: WebGL2RenderingContext, mesh: Mesh) => Model} */
function upload(gl, { vertices, indices }) {
  const array = gl.createVertexArray();
  gl.bindVertexArray(array);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint16Array(indices), gl.STATIC_DRAW);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), gl.STATIC_DRAW);
  for (const location of [0, 1]) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, 3, gl.FLOAT, false, 24, location * 12);
  }
  const instances = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, instances);
  gl.bufferData(gl.ARRAY_BUFFER, INSTANCE_FLOATS * 4, gl.STREAM_DRAW);
  for (let column = 0; column < INSTANCE_FLOATS / 4; column++) {
    gl.enableVertexAttribArray(2 + column);
    gl.vertexAttribPointer(2 + column, 4, gl.FLOAT, false, INSTANCE_FLOATS * 4, column * 16);
    gl.vertexAttribDivisor(2 + column, 1);
  }
  return { array, instances, indices: indices.length };
}
