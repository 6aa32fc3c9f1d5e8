import {
  AdditiveBlending,
  type ColorRepresentation,
  DataTexture,
  type IUniform,
  LinearFilter,
  ShaderMaterial,
  type ShaderMaterialParameters,
  Sprite,
  SpriteMaterial,
} from "three";
import { TEAM_COLOUR } from "./space.ts";

const VERTEX = /* glsl */ `
  varying vec3 point;
  varying vec3 facing;
  varying vec2 chart;
  void main() {
    point = (modelMatrix * vec4(position, 1.0)).xyz;
    facing = mat3(modelMatrix) * normal;
    chart = uv;
    gl_Position = projectionMatrix * viewMatrix * vec4(point, 1.0);
  }`;

const PRELUDE = /* glsl */ `
  uniform vec3 blue;
  uniform vec3 orange;
  varying vec3 point;
  varying vec3 facing;
  varying vec2 chart;
  float random(vec2 cell) {
    vec3 mixed = fract(cell.xyx * 0.1031);
    mixed += dot(mixed, mixed.yzx + 33.33);
    return fract((mixed.x + mixed.y) * mixed.z);
  }
  // A line where 'offset' is zero, which fades rather than flickers once it is thinner than a pixel.
  float stroke(float offset, float halfWidth) {
    float pixel = max(fwidth(offset), 1e-5);
    return clamp((halfWidth - abs(offset)) / pixel + 0.5, 0.0, min(1.0, 2.0 * halfWidth / pixel));
  }
  // The distance to the nearest edge in a honeycomb of cells 1 across.
  float honeycomb(vec2 at) {
    const vec2 period = vec2(1.0, 1.7320508);
    vec2 a = mod(at, period) - period / 2.0;
    vec2 b = mod(at - period / 2.0, period) - period / 2.0;
    vec2 inCell = abs(dot(a, a) < dot(b, b) ? a : b);
    return 0.5 - max(inCell.x, dot(inCell, period / 2.0));
  }
  vec3 teamTint() {
    return mix(blue, orange, smoothstep(-700.0, 700.0, point.z));
  }`;

/** A material whose colour comes from `vec4 shade()` in `source`. */
export function shaded(
  source: string,
  uniforms: Record<string, IUniform> = {},
  options: ShaderMaterialParameters = {},
): ShaderMaterial {
  return new ShaderMaterial({
    ...options,
    uniforms: { blue: { value: TEAM_COLOUR.blue }, orange: { value: TEAM_COLOUR.orange }, ...uniforms },
    vertexShader: VERTEX,
    fragmentShader: `${PRELUDE}${source}
      void main() {
        gl_FragColor = shade();
        #include <tonemapping_fragment>
        #include <colorspace_fragment>
      }`,
  });
}

/** Material options for things made of light, which need no sorting. */
export const LUMINOUS = { transparent: true, blending: AdditiveBlending, depthWrite: false } as const;

function softDot(): DataTexture {
  const size = 64;
  const pixels = new Uint8Array(size * size * 4).fill(255);
  for (let index = 0; index < size * size; index++) {
    const radius = Math.hypot((index % size) - 31.5, Math.floor(index / size) - 31.5) / 32;
    pixels[index * 4 + 3] = 255 * Math.max(0, 1 - radius) ** 2.6;
  }
  const texture = new DataTexture(pixels, size, size);
  texture.magFilter = texture.minFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

export const SOFT_DOT = softDot();

/** The glare round a light: much cheaper than a bloom pass. */
export function halo(color: ColorRepresentation, size: number, opacity = 1): Sprite {
  const sprite = new Sprite(new SpriteMaterial({ ...LUMINOUS, map: SOFT_DOT, color, opacity }));
  sprite.scale.setScalar(size);
  return sprite;
}
