import { MathUtils, Quaternion, Vector3 } from "three";
import { toPoint, toRotation } from "../render/space.ts";
import type { PackedPath } from "./film.ts";

/** Of a key: the time, the position in tenths of a uu, and the orientation. */
const COLUMNS = 8;
const POSITION_SCALE = 10;

/** Where one body is over unbroken ticks. Times are in ticks, and poses have three.js's axes. */
export class Path {
  /** As of the last `moveTo`. */
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  /** How long it is since the body moved, or until it does. */
  idle = 0;
  /** In uu a tick. */
  speed = 0;
  private readonly keys: Int32Array;
  private readonly count: number;

  constructor({ keys: packed }: PackedPath) {
    this.keys = new Int32Array(packed.length);
    this.count = packed.length / COLUMNS;
    for (let column = 0; column < COLUMNS; column++) {
      let [slope, value] = [0, 0];
      for (let key = 0; key < this.count; key++) {
        slope += packed[column * this.count + key];
        value += slope;
        this.keys[key * COLUMNS + column] = value;
      }
    }
  }

  /** Takes the pose of `time`, if the body is there then. It stays throughout its last tick. */
  moveTo(time: number): boolean {
    const last = this.count - 1;
    if (time < this.timeOf(0) || time >= this.timeOf(last) + 1) return false;
    let [from, high] = [0, Math.max(last - 1, 0)];
    while (from < high) {
      const middle = Math.ceil((from + high) / 2);
      if (this.timeOf(middle) <= time) from = middle;
      else high = middle - 1;
    }
    const to = Math.min(from + 1, last);
    const [start, end] = [this.timeOf(from), this.timeOf(to)];
    const share = MathUtils.clamp((time - start) / Math.max(end - start, 1), 0, 1);
    const [position, nextPosition] = [this.positionOf(from), this.positionOf(to)];
    const [rotation, nextRotation] = [this.rotationOf(from), this.rotationOf(to)];
    this.position.lerpVectors(position, nextPosition, share);
    this.rotation.slerpQuaternions(rotation, nextRotation, share);
    this.speed = position.distanceTo(nextPosition) / Math.max(end - start, 1);

    // A rest has only two keys, so the body moves beyond each that is not an end of the path.
    const never = Number.POSITIVE_INFINITY;
    const rests = position.equals(nextPosition) && rotation.equals(nextRotation);
    this.idle = rests ? Math.min(from > 0 ? time - start : never, to < last ? end - time : never) : 0;
    return true;
  }

  private timeOf(key: number): number {
    return this.keys[key * COLUMNS];
  }

  private positionOf(key: number): Vector3 {
    const [keys, at] = [this.keys, key * COLUMNS];
    return toPoint([keys[at + 1], keys[at + 2], keys[at + 3]]).divideScalar(POSITION_SCALE);
  }

  private rotationOf(key: number): Quaternion {
    const [keys, at] = [this.keys, key * COLUMNS];
    return toRotation([keys[at + 4], keys[at + 5], keys[at + 6], keys[at + 7]]);
  }
}
