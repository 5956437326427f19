// Each solid shape fills the cube from -0.5 to 0.5. Seen from outside, its triangles wind clockwise.

export const SOLID_SHAPES = /** @type {const} */ (["box", "sphere", "capsule", "cylinder", "cone", "gem"]);

/** @typedef {typeof SOLID_SHAPES[number] | "card" | "triangle"} Shape A card is a square in the plane of Y and Z. */
/** @typedef {{ vertices: number[], indices: number[] }} Mesh A vertex is a position and a normal. */
/** @typedef {[radius: number, z: number, outward: number, upward: number]} Rim A circle of an outline, and its normal. */

const SIDES = 16;

/** @type {(mesh: Mesh, a: number, b: number, c: number, d: number) => void} */
function quad(mesh, a, b, c, d) {
  mesh.indices.push(a, b, c, a, c, d);
}

/** @type {(mesh: Mesh, axis: number, sign: number, depth: number) => Mesh} */
function face(mesh, axis, sign, depth) {
  const first = mesh.vertices.length / 6;
  for (const [u, v] of [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ]) {
    const vertex = [0, 0, 0, 0, 0, 0];
    vertex[axis] = sign * depth;
    vertex[(axis + 1) % 3] = (u * sign) / 2;
    vertex[(axis + 2) % 3] = v / 2;
    vertex[3 + axis] = sign;
    mesh.vertices.push(...vertex);
  }
  quad(mesh, first, first + 1, first + 2, first + 3);
  return mesh;
}

/** @returns {Mesh} */
function box() {
  const mesh = { vertices: [], indices: [] };
  for (const axis of [0, 1, 2]) for (const sign of [-1, 1]) face(mesh, axis, sign, 0.5);
  return mesh;
}

/**
 * @param {Rim[]} outline From the bottom up.
 * @param {number} [facets] Gives it this many flat sides, in place of a smooth surface.
 * @returns {Mesh} The outline turned about Z.
 */
function lathe(outline, facets) {
  /** @type {Mesh} */
  const mesh = { vertices: [], indices: [] };
  const sides = facets ?? SIDES;
  const step = (2 * Math.PI) / sides;
  /** @type {(around: number, facing: number) => number} */
  const column = (around, facing) => {
    for (const [radius, z, outward, upward] of outline) {
      mesh.vertices.push(radius * Math.cos(around), radius * Math.sin(around), z);
      mesh.vertices.push(outward * Math.cos(facing), outward * Math.sin(facing), upward);
    }
    return mesh.vertices.length / 6 - outline.length;
  };
  let next = column(0, 0);
  for (let side = 0; side < sides; side++) {
    const [from, middle, to] = [side * step, (side + 0.5) * step, (side + 1) * step];
    const start = facets ? column(from, middle) : next;
    next = column(to, facets ? middle : to);
    for (let rim = 0; rim + 1 < outline.length; rim++)
      quad(mesh, start + rim, next + rim, next + rim + 1, start + rim + 1);
  }
  return mesh;
}

/** @type {(height: number) => Rim[]} An outline whose two ends are domes of this height. */
function domed(height) {
  return [-4, -3, -2, -1, 0, 0, 1, 2, 3, 4].map((step, index) => {
    const [cos, sin] = [Math.cos((step * Math.PI) / 8), Math.sin((step * Math.PI) / 8)];
    return [cos / 2, (index < 5 ? -1 : 1) * (0.5 - height) + sin * height, cos * 2, sin / height];
  });
}

/** @returns {Record<Shape, Mesh>} */
export function buildMeshes() {
  /** @type {Rim[]} */
  const base = [
    [0, -0.5, 0, -1],
    [0.5, -0.5, 0, -1],
  ];
  return {
    box: box(),
    sphere: lathe(domed(0.5)),
    capsule: lathe(domed(0.22)),
    cylinder: lathe([...base, [0.5, -0.5, 1, 0], [0.5, 0.5, 1, 0], [0.5, 0.5, 0, 1], [0, 0.5, 0, 1]]),
    cone: lathe([...base, [0.5, -0.5, 2, 1], [0, 0.5, 2, 1]], 10),
    gem: lathe(
      [
        [0, -0.5, 1, -0.7],
        [0.5, 0, 1, -0.7],
        [0.5, 0, 1, 0.7],
        [0, 0.5, 1, 0.7],
      ],
      4,
    ),
    card: face({ vertices: [], indices: [] }, 0, 1, 0),
    // It has two faces, and its corners are the origin and the ends of X and Y.
    triangle: { vertices: [0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1], indices: [0, 1, 2, 0, 2, 1] },
  };
}
