// What the camera of a scene without cars looks at.

import { Box3, Sphere, Vector3 } from "three";
import type { Body } from "./bodies.ts";

/** Radii of a shot, in reaches of a usual body: the least, the most for its surroundings, and the most at all. */
const [CLOSE, ROOMY, WIDEST] = [6, 14, 60];
/** The rest of the moving bodies are strays, for which the shot hardly widens. */
const HELD_SHARE = 0.9;
/** How much wider than the action a shot may be, to take in what is near. */
const SLACK = 1.25;
/** The controls cover the foot of the picture. */
const MARGIN = 1.15;
/** A shot has room for this many seconds of travel each way, or the ground would rush by too fast to follow. */
const TRAVEL = 0.15;

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];

/**
 * A sphere round the bodies that move within a second of now, or else that moved last. A level can be 2,500
 * times as wide as a body, so it leaves some out rather than show all too small to see.
 */
export function actionAmong(bodies: Body[], tickRate: number): Sphere | undefined {
  if (!bodies.length) return undefined;
  const free = bodies.filter(({ kind }) => kind !== "Fixed");
  const leastIdle = free.reduce((least, { path }) => Math.min(least, path.idle), Number.POSITIVE_INFINITY);
  const moving = free.length ? free.filter(({ path }) => path.idle <= leastIdle + tickRate) : bodies;
  const middle = new Vector3(
    ...[0, 1, 2].map((axis) => median(moving.map(({ path }) => path.position.getComponent(axis)))),
  );
  const nearestFirst = (some: Body[]) =>
    some.toSorted((a, b) => a.path.position.distanceToSquared(middle) - b.path.position.distanceToSquared(middle));

  const [box, wider, own, size] = [new Box3(), new Box3(), new Sphere(), new Vector3()];
  const radiusOf = (bounds: Box3) => bounds.getSize(size).length() / 2;
  const takeIn = (some: Body[], mostRadius: number) => {
    for (const { path, reach } of some) {
      own.set(path.position, reach).getBoundingBox(wider).union(box);
      if (box.isEmpty() || radiusOf(wider) <= mostRadius) box.copy(wider);
    }
  };
  const usual = median(moving.map(({ reach }) => reach));
  takeIn(nearestFirst(moving).slice(0, Math.ceil(moving.length * HELD_SHARE)), WIDEST * usual);
  takeIn(nearestFirst(bodies), Math.max(SLACK * radiusOf(box), ROOMY * usual));
  const travel = Math.min(TRAVEL * tickRate * median(moving.map(({ path }) => path.speed)), WIDEST * usual);
  return new Sphere(box.getCenter(new Vector3()), Math.max(MARGIN * radiusOf(box), CLOSE * usual, travel));
}
