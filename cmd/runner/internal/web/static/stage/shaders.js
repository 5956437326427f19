// GLSL. Light is summed on squared colours, which is near enough to linear.

const HEADER = `#version 300 es
precision highp float;
precision highp sampler2DShadow;
uniform mat4 toClip, toShadow;
uniform vec3 eye, toSun, sun, sky, horizon;
uniform float fog, shadowTexel, softShadows;
`;

const LIGHTING = `
uniform sampler2DShadow shadows;
out vec4 pixel;

float sunlit(vec3 at) {
  vec2 fromCentre = abs(at.xy - 0.5);
  float beyond = smoothstep(0.42, 0.5, max(fromCentre.x, fromCentre.y));
  at.z = min(at.z, 1.0);
  if (softShadows == 0.0) return max(beyond, texture(shadows, at));
  vec3 a = vec3(0.9, 0.35, 0.0) * shadowTexel, b = vec3(-a.y, a.x, 0.0);
  float sum = texture(shadows, at + a) + texture(shadows, at - a) + texture(shadows, at + b) + texture(shadows, at - b);
  return max(beyond, sum / 4.0);
}

vec3 lit(vec3 paint, vec3 normal, vec3 inShadowMap) {
  vec3 ambient = mix(vec3(0.42, 0.39, 0.37), vec3(0.28, 0.31, 0.37) + 0.2 * horizon * horizon, normal.z * 0.5 + 0.5);
  ambient *= 1.0 + 0.14 * normal.y; // tells two shaded walls apart
  return paint * sqrt(ambient + sun * sun * 0.95 * max(dot(normal, toSun), 0.0) * sunlit(inShadowMap));
}

vec3 fogged(vec3 colour, vec3 at) {
  return mix(colour, horizon, smoothstep(0.2, 1.0, distance(at, eye) / fog));
}
`;

// The image is premultiplied, so where it is transparent the paint shows.
const PICTURE = `
uniform sampler2D picture;
// Its width over its height, or zero if there is none.
uniform float pictureAspect;

vec3 tinted(vec3 paint, vec4 texel) { return paint * (texel.rgb + 1.0 - texel.a); }
`;

// Both take a point of a shape that fills the cube from -0.5 to 0.5. Seen from outside, the image is upright and not mirrored.
const WRAPPING = `
// It covers each face, and is repeated along one whose form is far from its own.
vec4 onBox(vec3 point, vec3 face, vec3 size) {
  vec2 spot = vec2(point.y, -point.x * face.z), sides = size.yx;
  if (abs(face.x) > 0.5) { spot = vec2(-point.y * face.x, -point.z); sides = size.yz; }
  if (abs(face.y) > 0.5) { spot = vec2(point.x * face.y, -point.z); sides = size.xz; }
  float wider = sides.x / sides.y / pictureAspect;
  return texture(picture, (spot + 0.5) * max(vec2(1.0), round(vec2(wider, 1.0 / wider))));
}

// It goes round once, with its middle at the front.
vec4 around(vec3 point) {
  vec2 spot = vec2(0.5 - atan(point.y, point.x) / 6.28318531, 0.5 - point.z);
  // The jump at the back would otherwise pick the smallest mipmap, and show as a seam.
  vec2 across = dFdx(spot), down = dFdy(spot);
  return textureGrad(picture, spot, across - round(across), down - round(down));
}
`;

const INSTANCE = `
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec4 axisX;
layout(location = 3) in vec4 axisY;
layout(location = 4) in vec4 axisZ;
layout(location = 5) in vec4 originAndGlow;
layout(location = 6) in vec4 paintAndOpacity;
#define SIZE max(vec3(axisX.w, axisY.w, axisZ.w), 0.01)
#define TURN mat3(axisX.xyz, axisY.xyz, axisZ.xyz)
#define PLACE (originAndGlow.xyz + TURN * (corner * SIZE))
`;

/** @type {(vertex: string, fragment: string) => { vertex: string, fragment: string }} */
const program = (vertex, fragment) => ({ vertex: HEADER + vertex, fragment: HEADER + fragment });

export const SOURCES = {
  shadow: program(`${INSTANCE} void main() { gl_Position = toShadow * vec4(PLACE, 1.0); }`, "void main() {}"),

  shape: program(
    `${INSTANCE}
    out vec3 at, normal, local, inShadowMap;
    flat out vec4 paint, halfAndGlow;
    flat out vec3 face;
    void main() {
      face = facing;
      at = PLACE;
      normal = TURN * normalize(facing / SIZE);
      local = corner * SIZE;
      paint = paintAndOpacity;
      halfAndGlow = vec4(SIZE / 2.0, originAndGlow.w);
      inShadowMap = (toShadow * vec4(at + normal * 8000.0 * shadowTexel, 1.0)).xyz * 0.5 + 0.5;
      gl_Position = toClip * vec4(at, 1.0);
    }`,
    `${LIGHTING}${PICTURE}${WRAPPING}
    uniform float edged;
    in vec3 at, normal, local, inShadowMap;
    flat in vec4 paint, halfAndGlow;
    flat in vec3 face;
    void main() {
      vec3 n = normalize(normal), surface = paint.rgb, size = 2.0 * halfAndGlow.xyz;
      if (pictureAspect > 0.0) surface = tinted(surface, edged > 0.0 ? onBox(local / size, face, size) : around(local / size));
      vec3 colour = mix(lit(surface, n, inShadowMap), surface, halfAndGlow.w);
      float opacity = paint.a;
      if (edged > 0.0) {
        // On a face one of the three distances is zero, and the middle one is to the nearest edge.
        vec3 gap = halfAndGlow.xyz - abs(local), perPixel = fwidth(local) + 1e-3;
        vec3 near = (1.0 - smoothstep(vec3(0.0), perPixel * 1.2, gap - 1.0)) * min(vec3(1.0), 2.5 / perPixel);
        float edge = max(min(near.x, near.y), min(max(near.x, near.y), near.z));
        colour = mix(colour, opacity < 1.0 ? paint.rgb * 0.7 + 0.3 : colour * 0.68, edge);
        opacity = mix(opacity, min(1.0, opacity * 3.0), edge);
      } else {
        float rim = 1.0 - abs(dot(n, normalize(eye - at)));
        colour += horizon * 0.16 * rim * rim * rim;
      }
      pixel = vec4(fogged(colour, at), 1.0) * opacity;
    }`,
  ),

  light: program(
    `${INSTANCE}
    out vec2 local;
    flat out vec4 paint;
    flat out float ring;
    void main() {
      local = corner.yz * 2.0;
      paint = paintAndOpacity;
      // A light that the camera is inside would flood the screen.
      paint.a *= smoothstep(40.0, 200.0, distance(originAndGlow.xyz, eye));
      ring = originAndGlow.w;
      gl_Position = toClip * vec4(PLACE, 1.0);
    }`,
    `in vec2 local;
    flat in vec4 paint;
    flat in float ring;
    out vec4 pixel;
    void main() {
      float r = min(length(local), 1.0);
      float shape = mix((1.0 - r) * (1.0 - r), pow(r, 8.0) * 1.4 * (1.0 - smoothstep(0.95, 1.0, r)), ring);
      pixel = vec4(paint.rgb, 0.45) * shape * paint.a;
    }`,
  ),

  ground: program(
    `layout(location = 0) in vec3 corner;
    uniform mat3 toRay;
    uniform float height;
    out vec4 point;
    out vec3 shadowPoint;
    // It covers the screen, and the far plane cuts it off at the horizon. Points are homogeneous, to be linear on the screen.
    void main() {
      vec3 ray = toRay * vec3(1.0, corner.yz * 2.0);
      float nearness = ray.z / (height - eye.z);
      point = vec4(eye * nearness + ray, nearness);
      shadowPoint = (toShadow * point).xyz;
      gl_Position = vec4(corner.yz * 2.0, (toClip * point).z, 1.0);
    }`,
    `${LIGHTING}${PICTURE}
    const float TILE_WIDTH = 400.0;
    uniform vec3 ground;
    uniform float grid;
    in vec4 point;
    in vec3 shadowPoint;
    // Lines a pixel wide, which fade before they are dense enough to shimmer.
    float lines(vec2 cell, vec2 perPixel) {
      vec2 on = clamp(1.1 - abs(fract(cell - 0.5) - 0.5) / perPixel, 0.0, 1.0) * clamp(1.0 - perPixel * 5.0, 0.0, 1.0);
      return max(on.x, on.y);
    }
    void main() {
      float depth = 1.0 / max(point.w, 1e-6);
      vec3 at = point.xyz * depth, inShadowMap = shadowPoint * depth * 0.5 + 0.5, paint = ground;
      if (pictureAspect > 0.0) paint = tinted(paint, texture(picture, vec2(at.y, -at.x * pictureAspect) / TILE_WIDTH));
      if (grid > 0.0) {
        vec2 cell = at.xy / grid, perPixel = fwidth(cell) + 1e-6;
        paint += 0.04 * lines(cell, perPixel) + 0.05 * lines(cell / 5.0, perPixel / 5.0);
      }
      pixel = vec4(fogged(lit(paint, vec3(0.0, 0.0, 1.0), inShadowMap), at), 1.0);
    }`,
  ),

  sky: program(
    `layout(location = 0) in vec3 corner;
    uniform mat3 toRay;
    out vec3 ray;
    void main() {
      ray = toRay * vec3(1.0, corner.yz * 2.0);
      gl_Position = vec4(corner.yz * 2.0, 1.0, 1.0);
    }`,
    `in vec3 ray;
    out vec4 pixel;
    void main() {
      vec3 way = normalize(ray);
      float low = 1.0 - max(way.z, 0.0), sunward = max(dot(way, toSun), 0.0);
      vec3 glare = sun * (0.3 * pow(sunward, 40.0) + smoothstep(0.9990, 0.9994, sunward));
      pixel = vec4(mix(sky, horizon, low * low * low * low) + glare, 1.0);
    }`,
  ),
};
