// Each kind of floor, as two functions for the arena's shader: floorColour(), and isHole() where it is left out.

import { DataTexture, RedFormat } from "three";
import type { FloorShape, Tiles } from "./model.ts";

/** A floor with lines painted on it. `ground` is the colour of a place `at`. */
function painted(ground: string): string {
  return /* glsl */ `
  float grain(vec2 at) {
    vec2 cell = floor(at), blend = smoothstep(0.0, 1.0, fract(at));
    vec2 low = vec2(random(cell), random(cell + vec2(1, 0))), high = vec2(random(cell + vec2(0, 1)), random(cell + 1.0));
    vec2 row = mix(low, high, blend.y);
    return (mix(row.x, row.y, blend.x) - 0.5) * smoothstep(1.5, 0.3, length(fwidth(at)));
  }
  float mown(vec2 at) {
    return clamp(sin(at.y * 0.006136) * 30.0, -1.0, 1.0) + 0.35 * clamp(sin(at.x * 0.006136) * 30.0, -1.0, 1.0);
  }
  vec3 floorColour() {
    vec2 at = point.xz;
    vec3 colour = ${ground};
    float centre = length(at);
    vec2 byGoal = markings(vec2(at.x, abs(at.y)));
    float painted = byGoal.x + 0.3 * stroke(centre - 900.0, 70.0);
    colour = mix(colour, (at.y < 0.0 ? blue : orange) * 0.45, painted);
    float lines = stroke(at.y, 11.0) + stroke(centre - 1020.0, 11.0) + stroke(centre - 150.0, 7.0) + byGoal.y;
    colour = mix(colour, mix(vec3(0.62), teamTint(), 0.25), min(lines, 1.0));
    return colour * (1.25 - 0.6 * smoothstep(1200.0, 6200.0, length(at * vec2(1.15, 0.9))));
  }
  bool isHole() {
    return false;
  }`;
}

export const TURF = painted(
  "vec3(0.036, 0.135, 0.058) * (1.0 + 0.13 * mown(at) + 0.36 * grain(at / 4.0) + 0.12 * grain(at / 90.0))",
);
/** A black puck would be lost on turf. */
export const ICE = painted(
  "vec3(0.24, 0.32, 0.41) * (1.0 + 0.08 * grain(at / vec2(5.0, 160.0)) + 0.12 * grain(at / 400.0))",
);

/** The side of the texture of states. A texel is half a tile wide and a row deep, and the middle one is at the origin. */
const TEXELS = 32;

/** Dropshot's floor. It is drawn on the arena's own, so it works over any mesh. */
export class TiledFloor {
  readonly source: string;
  /** For the uniform `tileStates`: 0 where there is no tile, and then 1 for a whole one, 2 if cracked and 3 if open. */
  readonly states: DataTexture;
  private readonly pixels = new Uint8Array(TEXELS * TEXELS);
  /** The place in `pixels` of each of blue's tiles, and then of orange's. */
  private readonly places: number[];
  private shown = "";

  constructor({ tileRadius, strip, centres }: FloorShape) {
    const [width, rowPitch] = [Math.sqrt(3) * tileRadius, 1.5 * tileRadius];
    const [firstX, firstY, top] = centres[1][0];
    this.places = centres.flat().map(([x, y]) => {
      const row = Math.round((Math.abs(y) - firstY) / rowPitch);
      return (TEXELS / 2 + (y < 0 ? -1 - row : row)) * TEXELS + TEXELS / 2 + Math.round((2 * x) / width);
    });
    this.states = new DataTexture(this.pixels, TEXELS, TEXELS, RedFormat);
    const float = (value: number) => value.toFixed(3);
    this.source = /* glsl */ `
      const float WIDTH = ${float(width)}, STRIP = ${float(strip)}, TOP = ${float(top)};
      const vec2 FIRST = vec2(${float(firstX)}, ${float(firstY)});
      ${TILES}`;
  }

  update({ blue, orange }: Tiles): void {
    if (this.shown === blue + orange) return;
    this.shown = blue + orange;
    for (const [index, place] of this.places.entries()) this.pixels[place] = 1 + Number(this.shown[index]);
    this.states.needsUpdate = true;
  }
}

const TILES = /* glsl */ `
  const int NO_TILE = 0, CRACKED = 2, OPEN = 3;
  // How far down the sides of a hole are drawn, in uu.
  const float DEPTH = 40.0;
  uniform sampler2D tileStates;
  // From the centre of the nearest cell, in widths of a tile. Blue's half is folded onto orange's.
  vec2 inCell(vec2 at) {
    const vec2 period = vec2(1.0, 1.7320508);
    at = (vec2(at.x, abs(at.y)) - FIRST) / WIDTH;
    vec2 a = mod(at, period) - period / 2.0, b = mod(at + period / 2.0, period) - period / 2.0;
    return dot(a, a) < dot(b, b) ? a : b;
  }
  int stateAt(vec2 at) {
    vec2 centre = vec2(at.x, abs(at.y) - FIRST.y) / WIDTH - inCell(at);
    ivec2 cell = ivec2(round(centre / vec2(0.5, 0.8660254)));
    ivec2 texel = clamp(${TEXELS / 2} + ivec2(cell.x, at.y < 0.0 ? -1 - cell.y : cell.y), 0, ${TEXELS - 1});
    return abs(at.y) < STRIP ? NO_TILE : int(round(255.0 * texelFetch(tileStates, texel, 0).r));
  }
  // Where the line of sight is once it has passed the floor's underside.
  vec2 underneath() {
    vec3 sight = point - cameraPosition;
    return point.xz + sight.xz * min(DEPTH / max(-sight.y, 1e-3), 0.5 * WIDTH / length(sight.xz));
  }
  // The outer tiles run on under the ramp, which stays solid.
  bool isOpen() {
    return point.y < TOP + 1.0 && stateAt(point.xz) == OPEN;
  }
  bool isHole() {
    return isOpen() && stateAt(underneath()) == OPEN;
  }
  vec3 floorColour() {
    vec2 at = point.xz, own = inCell(at);
    vec3 team = at.y < 0.0 ? blue : orange;
    float edge = min(WIDTH * (0.5 - max(abs(own.x), dot(abs(own), vec2(0.5, 0.8660254)))), abs(at.y) - STRIP);
    // Cracks are a finer honeycomb, bent by two zigzags.
    vec2 bent = at + 130.0 * abs(fract(at.yx / 330.0) - 0.5) + 30.0 * abs(fract(at.yx / 70.0) - 0.5);
    float cracks = stroke(honeycomb(bent / 260.0), 0.016);
    float seam = stroke(edge, 7.0), inlay = stroke(edge - 40.0, 3.0), middle = stroke(at.y, 11.0);
    int state = stateAt(at);
    if (state == NO_TILE) return vec3(0.05, 0.058, 0.078) + 0.5 * middle + 0.4 * team * stroke(abs(at.y) - STRIP, 7.0);
    if (isOpen()) return team * 1.5 + 0.1;
    if (state == CRACKED) return team * (0.3 + 0.6 * exp(-edge / 50.0)) + (team + 0.4) * max(0.7 * cracks, seam);
    return vec3(0.04, 0.046, 0.06) + team * (0.075 + 0.4 * seam + 0.14 * inlay);
  }`;
