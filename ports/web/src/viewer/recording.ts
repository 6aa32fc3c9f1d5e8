// The match as `lockball replay view` embeds it: see page.rs and track.rs in std-shim/src/replay for the writing side.

import { MathUtils, Quaternion, Vector3 } from "three";
import {
  type Blast,
  type CarFrame,
  DEMOLITION_REACH,
  GOAL_REACH,
  type Layout,
  type Moment,
  type Phase,
  type Pose,
  type Quadruple,
  type Scenery,
  type Team,
  type Triple,
} from "../render/model.ts";

export interface Mark {
  time: number;
  kind: "goal" | "hit" | "demolition" | "desync";
  car: number | null;
  team: Team | null;
}

interface Embedded extends Scenery {
  title: string;
  machine: string;
  notes: string[];
  layout: Layout;
  names: string[];
  firstTick: number;
  marks: Mark[];
  /** The last time before each stretch that the replay lacks, and the first after it. */
  gaps: [number, number][];
  /** Whole numbers, each row given as its difference from the row before. */
  rows: number[][];
}

const PHASES: Phase[] = ["free-play", "countdown", "playing", "goal-pause", "ended"];
/** Nothing moves this fast, in uu a tick: such a jump is a kickoff or a respawn, and is not interpolated. */
const TELEPORT_SPEED = 150;

function decode(row: number[], layout: Layout): Moment {
  let column = 0;
  const next = (scale = 1) => row[column++] / scale;
  const pose = (): Pose => ({
    position: [next(10), next(10), next(10)],
    orientation: [next(1e4), next(1e4), next(1e4), next(1e4)],
  });
  const time = next();
  return {
    time,
    tick: time,
    phase: PHASES[next()],
    pauseTicks: next(),
    overtime: next() > 0,
    clock: next(),
    score: [next(), next()],
    padsReady: layout.pads.map(() => next() > 0),
    ball: pose(),
    cars: layout.cars.map(() => ({
      pose: pose(),
      forwardSpeed: next(0.1),
      lean: [next(500), next(500)],
      steer: next(10),
      boost: next(),
      boosting: next() > 0,
      supersonic: next() > 0,
      demolished: next() > 0,
    })),
  };
}

function blendPose(from: Pose, to: Pose, share: number, ticks: number): Pose {
  const [start, end] = [new Vector3(...from.position), new Vector3(...to.position)];
  if (start.distanceTo(end) > TELEPORT_SPEED * ticks) return from;
  const rotation = (pose: Pose) => new Quaternion(...pose.orientation).normalize();
  return {
    position: start.lerp(end, share).toArray() as Triple,
    orientation: rotation(from).slerp(rotation(to), share).toArray() as Quadruple,
  };
}

function blendCar(from: CarFrame, to: CarFrame, share: number, ticks: number): CarFrame {
  return {
    ...from,
    pose: blendPose(from.pose, to.pose, share, ticks),
    lean: [MathUtils.lerp(from.lean[0], to.lean[0], share), MathUtils.lerp(from.lean[1], to.lean[1], share)],
    steer: MathUtils.lerp(from.steer, to.steer, share),
  };
}

export class Recording {
  readonly match: Embedded;
  /** In ticks. */
  readonly duration: number;
  readonly blasts: Blast[];

  /** `packed` is JSON, deflated and then written in Base64. */
  static async unpack(packed: string): Promise<Recording> {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Recording(await new Response(json).json());
  }

  private constructor(match: Embedded) {
    this.match = match;
    const { rows, marks } = match;
    for (let index = 1; index < rows.length; index++) {
      rows[index] = rows[index].map((change, column) => change + rows[index - 1][column]);
    }
    this.duration = rows[rows.length - 1][0];
    this.blasts = marks.flatMap((mark) => this.blastOf(mark));
  }

  frameAt(time: number): Moment {
    const { rows, layout, marks } = this.match;
    const index = this.rowAt(time);
    const [from, to] = [decode(rows[index], layout), decode(rows[index + 1] ?? rows[index], layout)];
    if (this.gapAt(time)) return { ...from, time };
    const ticks = Math.max(to.time - from.time, 1);
    const share = MathUtils.clamp((time - from.time) / ticks, 0, 1);
    const cars = from.cars.map((car, slot) => blendCar(car, to.cars[slot], share, ticks));
    // A goal is mostly between two rows, and counts from its own tick.
    const hasScored = marks.some((mark) => mark.kind === "goal" && from.time < mark.time && mark.time <= time);
    const { score, phase } = hasScored ? to : from;
    return { ...from, time, score, phase, ball: blendPose(from.ball, to.ball, share, ticks), cars };
  }

  /** The match's own count, which need not start at 0. */
  tickAt(time: number): number {
    return (this.match.firstTick + Math.floor(time)) >>> 0;
  }

  /** The gap that `time` is within, if any. */
  gapAt(time: number): [number, number] | undefined {
    return this.match.gaps.find(([before, after]) => before < time && time < after);
  }

  /** The last row that is not after `time`. */
  private rowAt(time: number): number {
    const { rows } = this.match;
    let [low, high] = [0, rows.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (rows[middle][0] <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  private blastOf({ time, kind, car, team }: Mark): Blast[] {
    if (!team || (kind !== "goal" && kind !== "demolition")) return [];
    const frame = this.frameAt(time - 1);
    if (kind === "goal") return [{ time, team, position: frame.ball.position, reach: GOAL_REACH }];
    return [{ time, team, position: frame.cars[car ?? 0].pose.position, reach: DEMOLITION_REACH }];
  }
}
