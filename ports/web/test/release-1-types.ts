// The types of release 1, for release-1.ts. Never edit them.

export type Triple = [number, number, number];
export type Quadruple = [number, number, number, number];
export type Team = "blue" | "orange";
export type Phase = "free-play" | "countdown" | "playing" | "goal-pause" | "ended";

/** One player's controls for one tick. An axis is a whole number from -128 to 127: see `axis`. */
export interface Input {
  throttle: number;
  /** Positive turns right. */
  steer: number;
  /** Positive lifts the nose. A forward dodge is negative. */
  pitch: number;
  yaw: number;
  roll: number;
  jump: boolean;
  boost: boolean;
  handbrake: boolean;
}

/** Something that happened on a tick. Cars are named by slot. */
export type GameEvent = { tick: number } & (
  | { kind: "kickoff" | "ball-bounce" | "overtime" | "match-end" }
  | { kind: "jump" | "double-jump" | "dodge" | "auto-flip" | "flip-reset" | "ball-hit" | "respawn"; car: number }
  | { kind: "bump" | "demolition"; attacker: number; victim: number }
  | { kind: "pad-pickup"; car: number; pad: number }
  | { kind: "goal"; team: Team; scorer: number | undefined }
);

export interface GameOptions {
  /** Rules in their binary encoding, to start from in place of the standard ones. */
  encodedRules?: Uint8Array;
  /** Changes by name, such as `{ "match-seconds": "60" }`. `lockball rules` lists the names. */
  rules?: Record<string, string>;
  /** What `lockball arena bake` writes, in place of the built-in arena. Its memory is never given back. */
  arena?: Uint8Array;
}

export interface Pose {
  position: Triple;
  /** x, y, z, w. */
  orientation: Quadruple;
}

export interface CarFrame {
  pose: Pose;
  /** In uu/s, negative in reverse. */
  forwardSpeed: number;
  /** The body's tilt on its springs, in radians: nose up, and right side down. */
  lean: [number, number];
  /** From -1 (left) to 1. */
  steer: number;
  /** From 0 to 100. */
  boost: number;
  boosting: boolean;
  supersonic: boolean;
  demolished: boolean;
}

/** Everything that changes in the picture of a match. */
export interface Frame {
  tick: number;
  phase: Phase;
  /** What is left of a countdown or a goal pause. */
  pauseTicks: number;
  overtime: boolean;
  /** Ticks left, or in overtime ticks played. */
  clock: number;
  /** Blue's, then orange's. */
  score: [number, number];
  ball: Pose;
  cars: CarFrame[];
  /** By place in the layout's pads. */
  padsReady: boolean[];
}

export interface WheelShape {
  mount: Triple;
  restLength: number;
  radius: number;
}

export interface CarShape {
  team: Team;
  hitboxSize: Triple;
  hitboxCentre: Triple;
  wheels: WheelShape[];
}

export interface PadShape {
  position: Triple;
  big: boolean;
}

/** What stays the same throughout a match. */
export interface Layout {
  ballRadius: number;
  pads: PadShape[];
  cars: CarShape[];
}

/** What a session has to tell. An event is announced once, and later confirmed or withdrawn once under the same id. */
export type Notice =
  | { kind: "announced" | "confirmed" | "withdrawn"; id: number; event: GameEvent }
  | { kind: "joined" | "left"; address: number; slot: number | undefined }
  | { kind: "resynced" | "desync"; tick: number }
  | { kind: "ended"; finished: boolean; reason: string };

/** A message to send. It must arrive whole and unchanged, or, unless it is `reliable`, not at all. */
export interface Transmit {
  to: number;
  reliable: boolean;
  bytes: Uint8Array<ArrayBuffer>;
}

/** How a session has gone so far. */
export interface Stats {
  roundTripMs: number;
  lossPercent: number;
  /** Inputs that reached the server too late, or that a peer had to wait for or guess. */
  starvedInputs: number;
  rollbacks: number;
  /** Rollbacks that moved a body by at least 1 uu. */
  corrections: number;
  largestCorrection: number;
  /** The last tick whose hash was found equal to the other side's, and how many were. */
  agreedTick: number;
  agreedTicks: number;
  desyncs: number;
}
