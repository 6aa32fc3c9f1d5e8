// Each kind of goal, drawn from its rule and never from a guess at the arena's shape. It has two functions for the arena's
// shaders: behindGoalLine() is 1 where the walls are a net, and markings() gives the painted floor's tint and its white
// lines, for a place in the half with positive y.

import { CapsuleGeometry, Line3, Mesh, Plane, Quaternion, Ray, Triangle, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { shaded } from "./shading.ts";

/** Of a goal's frame, in uu. */
const FRAME_RADIUS = 22;
/** Up to this height, in uu, the goal line is paint on the floor. */
const PAINT_HEIGHT = 5;
/** How far before the goal line a wall is looked for, in uu. */
const COVER_DEPTH = 100;
const UP = new Vector3(0, 1, 0);

/** A line that the ball crosses. */
export function pastLine(goalLine: number): string {
  return /* glsl */ `
  const float GOAL_LINE = ${goalLine.toFixed(2)};
  float box(vec2 at, vec2 reach, float rounding) {
    vec2 beyond = abs(at) - reach + rounding;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - rounding;
  }
  float behindGoalLine() {
    return step(GOAL_LINE + 10.0, abs(point.z));
  }
  vec2 markings(vec2 at) {
    float line = stroke(at.y - GOAL_LINE, 14.0);
    at = vec2(at.x, at.y - GOAL_LINE) * 5120.0 / GOAL_LINE;
    float area = box(at, vec2(2200.0, 1500.0), 300.0), goalArea = box(at, vec2(1300.0, 620.0), 160.0);
    float arc = length(at + vec2(0.0, 1050.0)) - 950.0;
    float lines = stroke(area, 11.0) + stroke(goalArea, 9.0) + stroke(arc, 11.0) * step(0.0, area) + line;
    return vec2(0.10 * step(area, 0.0) + 0.16 * step(goalArea, 0.0), lines);
  }`;
}

/** An outline that the ball drops into: see core/src/mode/hoops. */
export const IN_HOOP = /* glsl */ `
  float behindGoalLine() {
    return 0.0;
  }
  vec2 markings(vec2 at) {
    float away = length(vec2(at.x, 0.9 * at.y - 2770.0)) - 716.0;
    return vec2(0.10 * step(away, 900.0) + 0.4 * step(away, 0.0), stroke(away - 900.0, 11.0) + stroke(away, 9.0));
  }`;

/** Where the floor is the goal. Nothing is painted on it, so it has no markings. */
export const THROUGH_FLOOR = /* glsl */ `
  float behindGoalLine() {
    return 0.0;
  }`;

/** What a frame and a rim are made of: a tube that is brightest along its middle. */
export const NEON = /* glsl */ `
  vec4 shade() {
    float core = pow(abs(dot(normalize(facing), normalize(cameraPosition - point))), 4.0);
    return vec4(teamTint() * (1.0 + 1.7 * core) + 0.7 * core, 1.0);
  }`;

/** Where a plane cuts the triangles, but not behind a wall: pieces of a mesh may run on through each other. */
function section(triangles: Vector3[][], plane: Plane): Line3[] {
  const depthsOf = (corners: Vector3[]) => corners.map((corner) => plane.distanceToPoint(corner));
  const near = triangles.filter((corners) => {
    const depths = depthsOf(corners);
    return Math.max(...depths) > -COVER_DEPTH && Math.min(...depths) <= 0;
  });
  const isCovered = (point: Vector3) => {
    const ray = new Ray(point.clone().addScaledVector(plane.normal, -COVER_DEPTH), plane.normal);
    const hits = near.map(([a, b, c]) => ray.intersectTriangle(a, b, c, true, new Vector3()));
    return hits.some((hit) => hit && plane.distanceToPoint(hit) < 0);
  };
  return near.flatMap((corners) => {
    const depths = depthsOf(corners);
    const [start, end] = corners.flatMap((from, index) => {
      const [to, here, there] = [corners[(index + 1) % 3], depths[index], depths[(index + 1) % 3]];
      return here > 0 === there > 0 ? [] : [from.clone().lerp(to, here / (here - there))];
    });
    if (!start || start.equals(end)) return [];
    const inwards = new Triangle(...corners).getNormal(new Vector3()).projectOnPlane(plane.normal);
    return isCovered(start.clone().lerp(end, 0.5).add(inwards.setLength(FRAME_RADIUS))) ? [] : [new Line3(start, end)];
  });
}

/** The outline of each opening through which the ball can cross a goal line. In the standard arena that is the posts. */
export function frames(triangles: Vector3[][], goalLine: number): Mesh[] {
  const cuts = [-1, 1].flatMap((side) => section(triangles, new Plane(new Vector3(0, 0, side), -goalLine)));
  const bars = cuts
    .filter(({ start, end }) => Math.max(start.y, end.y) > PAINT_HEIGHT)
    .map((line) =>
      new CapsuleGeometry(FRAME_RADIUS, line.distance(), 2, 10)
        .applyQuaternion(new Quaternion().setFromUnitVectors(UP, line.delta(new Vector3()).normalize()))
        .translate(...line.getCenter(new Vector3()).toArray()),
    );
  return bars.length ? [new Mesh(mergeGeometries(bars), shaded(NEON))] : [];
}
