// The cars and the ball of a recording: see track/ in std-shim/src/replay for the writing side.

import { MathUtils, Quaternion, Vector3 } from "three";
import {
  type Blast,
  type CarFrame,
  DAMAGE_REACH,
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
import type { Mark, Recording } from "./recording.ts";

export interface PackedSoccer extends Scenery {
  layout: Layout;
  /** Whole numbers, each row given as its difference from the row before. */
  rows: number[][];
}

const PHASES: Phase[] = ["free-play", "countdown", "playing", "goal-pause", "ended"];
/** Nothing moves this fast, in uu a tick: such a jump is a kickoff or a respawn, and is not interpolated. */
const TELEPORT_SPEED = 150;
const TEAMS: (Team | undefined)[] = [undefined, "blue", "orange"];
/** At two bits each. */
const TILES_PER_COLUMN = 14;

/** The columns that only Dropshot has, after those of the cars. */
function decodeDropshot([teamNumber, level, ...floor]: number[]): Pick<Moment, "charge" | "tiles"> {
  const team = TEAMS[teamNumber];
  const digitsOf = (bits: number) => Array.from({ length: TILES_PER_COLUMN }, (_, place) => (bits >> (2 * place)) & 3);
  const digits = floor.flatMap(digitsOf).join("");
  const tiles = { blue: digits.slice(0, digits.length / 2), orange: digits.slice(digits.length / 2) };
  return { charge: team && { team, level }, tiles };
}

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
    ...(column < row.length - 1 && decodeDropshot(row.slice(column, -1))),
    seeking: TEAMS[row[row.length - 1]],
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

export class Track {
  readonly blasts: Blast[];
  private readonly recording: Recording;
  private readonly soccer: PackedSoccer;

  constructor(recording: Recording, soccer: PackedSoccer) {
    this.recording = recording;
    this.soccer = soccer;
    const { rows } = soccer;
    for (let index = 1; index < rows.length; index++) {
      rows[index] = rows[index].map((change, column) => change + rows[index - 1][column]);
    }
    this.blasts = recording.match.marks.flatMap((mark) => this.blastOf(mark));
  }

  frameAt(time: number): Moment {
    const [{ rows, layout }, { marks }] = [this.soccer, this.recording.match];
    const index = this.rowAt(time);
    const [from, to] = [decode(rows[index], layout), decode(rows[index + 1] ?? rows[index], layout)];
    if (this.recording.gapAt(time)) return { ...from, time };
    const ticks = Math.max(to.time - from.time, 1);
    const share = MathUtils.clamp((time - from.time) / ticks, 0, 1);
    const cars = from.cars.map((car, slot) => blendCar(car, to.cars[slot], share, ticks));
    // An event is mostly between two rows, and counts from its own tick.
    const passed = marks.filter((mark) => from.time < mark.time && mark.time <= time).map(({ kind }) => kind);
    const { score, phase } = passed.includes("goal") ? to : from;
    const { tiles, charge } = passed.includes("damage") ? to : from;
    const { seeking } = passed.includes("hit") ? to : from;
    const ball = blendPose(from.ball, to.ball, share, ticks);
    return { ...from, time, score, phase, tiles, charge, seeking, ball, cars };
  }

  /** The last row that is not after `time`. */
  private rowAt(time: number): number {
    const { rows } = this.soccer;
    let [low, high] = [0, rows.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (rows[middle][0] <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  private blastOf({ time, kind, car, team }: Mark): Blast[] {
    if (!team || kind === "hit") return [];
    const frame = this.frameAt(time - 1);
    if (kind === "goal") return [{ time, team, position: frame.ball.position, reach: GOAL_REACH }];
    if (kind === "damage") return [{ time, team, position: frame.ball.position, reach: DAMAGE_REACH }];
    return [{ time, team, position: frame.cars[car ?? 0].pose.position, reach: DEMOLITION_REACH }];
  }
}
