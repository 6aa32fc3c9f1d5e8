// Each kind of goal, as three functions for the arena's shaders:
// goalFrame() is how far the point is from the frame, and behindGoalLine() is 1 where the walls are a net.
// markings() gives the painted floor's tint and its white lines, for a place in the half with positive y.

import { Ray, Vector3 } from "three";

/** An opening in the back wall, in uu. */
export interface Mouth {
  wall: number;
  halfWidth: number;
  height: number;
}

/** Measures the mouth with rays, and finds none in a plain wall. The triangles have three.js's axes. */
export function findMouth(triangles: Vector3[][]): Mouth | undefined {
  const distance = (from: Vector3, along: "x" | "y" | "z") => {
    const ray = new Ray(from, Object.assign(new Vector3(), { [along]: 1 }));
    const hits = triangles.map(([a, b, c]) => ray.intersectTriangle(a, b, c, true, new Vector3())?.distanceTo(from));
    return hits.reduce((least: number, hit) => Math.min(least, hit ?? least), Number.POSITIVE_INFINITY);
  };
  // A little off the middle, where a ray could slip between two triangles.
  const at = (height: number, length: number) => new Vector3(0.3, height, length);
  const ceiling = distance(at(1, 0.3), "y");
  const wall = distance(at(ceiling * 0.6, 0), "z");
  const inside = at(ceiling / 8, wall * 1.01);
  if (!(distance(at(inside.y, 0), "z") > inside.z)) return undefined;
  const mouth = { wall, halfWidth: inside.x + distance(inside, "x"), height: inside.y + distance(inside, "y") };
  return Object.values(mouth).every(Number.isFinite) ? mouth : undefined;
}

/** A line that the ball crosses, with posts and a net where the arena has a mouth. */
export function lineAndMouth(goalLine: number, mouth: Mouth | undefined): string {
  const { wall, halfWidth, height } = mouth ?? { wall: 1e5, halfWidth: 896, height: 0 };
  // A line just inside the mouth is its frame. Any other is drawn by itself, all round the arena.
  const isInMouth = Math.abs(goalLine - wall) < 30;
  const float = (value: number) => value.toFixed(2);
  return /* glsl */ `
  const float WALL = ${float(wall)}, GOAL_LINE = ${float(isInMouth ? wall : goalLine)};
  const vec2 MOUTH = vec2(${float(halfWidth)}, ${float(height)});
  float box(vec2 at, vec2 reach, float rounding) {
    vec2 beyond = abs(at) - reach + rounding;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - rounding;
  }
  float goalFrame() {
    float posts = length(vec2(box(point.xy, MOUTH, 0.15 * MOUTH.y), abs(point.z) - WALL));
    bool isAlone = GOAL_LINE != WALL && point.y > 5.0 && abs(facing.z) < 0.9;
    return isAlone ? min(posts, abs(abs(point.z) - GOAL_LINE)) : posts;
  }
  float behindGoalLine() {
    return step(min(WALL, GOAL_LINE) + 14.0, abs(point.z));
  }
  vec2 markings(vec2 at) {
    float line = stroke(at.y - GOAL_LINE, 14.0), end = min(WALL, GOAL_LINE);
    at = vec2(at.x, at.y - end) * 5120.0 / end;
    float area = box(at, vec2(2200.0, 1500.0), 300.0), goalArea = box(at, vec2(1300.0, 620.0), 160.0);
    float arc = length(at + vec2(0.0, 1050.0)) - 950.0;
    float lines = stroke(area, 11.0) + stroke(goalArea, 9.0) + stroke(arc, 11.0) * step(0.0, area) + line;
    return vec2(0.10 * step(area, 0.0) + 0.16 * step(goalArea, 0.0), lines);
  }`;
}

/** A rim that the ball drops through. */
export const HOOP = /* glsl */ `
  // From the rim's centre line as seen from above, and positive outside.
  float offset(vec2 at) {
    if (at.y > 3420.0) return 280.0 - length(vec2(at.x - 984.4, at.y - 3420.0));
    return length(vec2(at.x, min(at.y - 2968.6, 0.0))) - 704.4;
  }
  float goalFrame() {
    vec2 at = abs(point.xz);
    // The flare ends in the wall, so its circle must not come round again.
    return at.x > 984.4 ? 1e4 : max(length(vec2(offset(at), point.y - 353.5)) - 43.2, 0.0);
  }
  float behindGoalLine() {
    return 0.0;
  }
  vec2 markings(vec2 at) {
    float away = offset(vec2(at.x, min(at.y, 3420.0)));
    return vec2(0.10 * step(away, 900.0) + 0.25 * step(away, 0.0), stroke(away - 900.0, 11.0) + stroke(away, 9.0));
  }`;

/** Where the floor is the goal. Nothing is painted on it, so it has no markings. */
export const NO_GOALS = /* glsl */ `
  float goalFrame() {
    return 1e4;
  }
  float behindGoalLine() {
    return 0.0;
  }`;
