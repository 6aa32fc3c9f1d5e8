// The plain values that cross between Rust and JavaScript. Axes are the simulation's, with z up; lengths are in uu.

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
  | { kind: "landing" | "wall-impact" | "supersonic"; car: number }
  /** It follows a `ball-bounce`. `team` defends that goal. */
  | { kind: "post-hit" | "crossbar-hit"; team: Team }
  | { kind: "bump" | "demolition"; attacker: number; victim: number }
  | { kind: "pad-pickup"; car: number; pad: number }
  | { kind: "goal"; team: Team; scorer: number | undefined }
);

/** Rules by name, each as a number, a switch, a choice or the text of one. `lockball rules` lists the names. */
export interface RuleChanges {
  /** It brings defaults, which the other changes override. */
  mode?: "soccar" | "heatseeker" | "hoops" | (string & {});
  "hit-friction"?: "plane" | "game" | (string & {});
  "hit-timing"?: "tick" | "exact" | (string & {});
  demolitions?: "on" | "off" | "friendly-fire" | boolean | (string & {});
  stability?: boolean | string;
  [name: string]: number | boolean | string | undefined;
}

export interface GameOptions {
  /** Rules in their binary encoding, to start from in place of the standard ones. */
  encodedRules?: Uint8Array;
  /** Changes, such as `{ "match-seconds": 60, stability: false }`. */
  rules?: RuleChanges;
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
  | { kind: "announced" | "confirmed" | "withdrawn"; id: number; event: GameEvent; impact?: Impact }
  | { kind: "joined" | "left"; address: number; slot: number | undefined }
  | { kind: "resynced" | "desync"; tick: number }
  | { kind: "named"; slot: number; name: string }
  | { kind: "chat"; sender: Sender; bytes: Uint8Array }
  | { kind: "command"; tick: number; sender: Sender; command: Exclude<Command, { kind: "set-ball" | "set-car" }> }
  // After "match-over" the session stays open, and "rematch" says that its world is the start of the next match.
  | { kind: "rematch" }
  | { kind: "match-over"; finished: boolean; reason: string; forfeit?: number }
  | { kind: "ended"; finished: boolean; reason: string; forfeit?: number };

/** The first car of the machine that wrote a message or gave a command. */
export type Sender = number | "spectator" | "server";

/** What every machine does on one agreed tick. Placing a body is reported as a custom command. */
export type Command =
  | { kind: "pause" | "resume" }
  | { kind: "forfeit"; slot: number }
  | { kind: "set-ball"; ball: BallPlacement }
  | { kind: "set-car"; slot: number; car: CarPlacement }
  | { kind: "custom"; bytes: Uint8Array };

export interface ClientOptions {
  /** Of the players at this machine: up to 32 bytes of UTF-8 each, with no control characters. */
  names?: string[];
  /** How many cars to ask for, up to 4. */
  localPlayers?: number;
}

/** All peers need the same `owners` and `rematches`. */
export interface PeerOptions {
  names?: string[];
  /** For each car the index of the peer that steers it, or `null` for the bot. */
  owners?: (number | null)[];
  /** Whether the session stays open when a match is over. */
  rematches?: boolean;
}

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

// Reading and changing a world: see docs/world.md.

export interface BallPlacement {
  position: Triple;
  velocity?: Triple;
  spin?: Triple;
}

/** By default it is at rest, upright and facing +x, with a full tank. */
export interface CarPlacement extends BallPlacement {
  orientation?: Quadruple;
  boost?: number;
}

/** All that a world knows of a car. */
export interface FullCar {
  team: Team;
  /** Its place in `Game.presets`. */
  preset: number;
  /** Of its centre of mass, in uu. */
  position: Triple;
  /** x, y, z, w. */
  orientation: Quadruple;
  /** In uu/s. */
  velocity: Triple;
  /** About the world's axes, in rad/s. */
  spin: Triple;
  /** From 0 to 100. */
  boost: number;
  /** For how long the boost has been firing. The count stops at 255. */
  boostTicks: number;
  /** How far the handbrake has taken hold, from 0 to 120. */
  powerslide: number;
  /** How many wheels touched anything on the last tick. With three or four the car is grounded. */
  wheelsTouching: number;
  /** How many of those touched the arena, and not the ball or a car. */
  wheelsOnArena: number;
  /** The arena's mean normal under those wheels or, with none, under the hitbox. Zero if neither touched it. */
  groundNormal: Triple;
  /** Whether the jump button was down on the last tick. A jump needs a new press. */
  jumpWasDown: boolean;
  /** Whether the car was grounded as the last tick began. */
  wasGrounded: boolean;
  /** Whether it has used a jump since it last landed. */
  hasJumped: boolean;
  /** Whether it has used its double jump or dodge. */
  hasUsedSecondJump: boolean;
  /** For how long the held jump has pushed, up to 24; zero once it is over. */
  jumpHoldTicks: number;
  /** Since that hold ended. The count stops at 255. */
  ticksSinceJumpHold: number;
  /** Spent in the air since the hold. At 150 it is too late for the second jump. The count stops at 255. */
  secondJumpTicks: number;
  /** Which tick of a dodge the last one was, up to 79; zero when none is running. */
  dodgeTicks: number;
  /** For how long pitch stays locked after a dodge, up to 36. */
  pitchLockTicks: number;
  /** The dodge's torque about the right axis, in rad/s²: 224 for straight ahead. */
  dodgePitchTorque: number;
  /** The dodge's torque about the forward axis, in rad/s²: -260 for straight to the right. */
  dodgeRollTorque: number;
  /** Left of a turn off the roof, up to 48; negative against the forward axis. */
  autoFlipTicks: number;
  /** The plane that the hitbox rests on: the floor, the ceiling, or the wall at +x or at -x. */
  manifoldPlane: number;
  /** How many corners rest on it, up to 4. With none, the other three `manifold` fields are zero. */
  manifoldCount: number;
  /** Which corners those are, from 0 to 7. */
  manifoldCorners: Quadruple;
  /** Where on the plane each was last found, in uu. */
  manifoldAnchors: [number, number][];
  /** Whether the hitbox touched the ball on the last tick. */
  touchedBall: boolean;
  /** Whether that touch gave the ball a hit's extra velocity, which the next tick's then does not. */
  gaveExtraVelocity: boolean;
  /** For how long it stays supersonic just below the full speed, up to 121; zero when it is not supersonic. */
  supersonicTicks: number;
  /** Until it can bump `bumpVictim` again, up to 31. */
  bumpCooldownTicks: number;
  /** The slot of the car that it last bumped. */
  bumpVictim: number;
  /** Until it comes back from a demolition; zero while it is on the field. */
  respawnTicks: number;
  /** The pad that it is on, by its place in the layout's pads. */
  pad: number;
  /** For how long it has been on that pad; zero on none. */
  padTicks: number;
  /** For how long it has lain nearly still against other cars or on its hitbox. From 120 it stays until disturbed. */
  pileTicks: number;
}

/** All that a world knows of the ball. */
export interface FullBall {
  /** Of its centre, in uu. */
  position: Triple;
  /** In uu/s. */
  velocity: Triple;
  /** About the world's axes, in rad/s. */
  spin: Triple;
  /** For how long it has been nearly still. At 241 it sleeps, even in the air, until it is touched or given a motion. */
  slowTicks: number;
  /** The piece of the arena's shell that it had most contact points with on the last tick. */
  manifoldPiece: number;
  /** Those points from its centre, in steps of 1/128 uu. The unused places are zero, and so are all for a new ball. */
  manifoldPoints: [Triple, Triple, Triple, Triple];
  /** For blue and for orange, the slot of its car that last touched the ball. That car gets the team's next goal. */
  lastTouches: [number | undefined, number | undefined];
  /** Until it is tossed after a kickoff, in a mode that does so. Zero is never. */
  tossTicks: number;
  /** In Heatseeker, the team whose goal it flies at. */
  seeking: Team | null;
  /** The speed that it then takes on, in whole uu/s from 1 to 4,600. An idle ball's is always 2,900. */
  targetSpeed: number;
  /** Until a return can raise that speed again, up to 121. */
  riseCooldownTicks: number;
}

/** What a world holds beside its bodies and pads. */
export interface MatchState {
  /** How many steps have been taken. */
  tick: number;
  phase: Phase;
  /** Left of a countdown or a goal pause or, once the clock is at zero, of the wait for the ball to land. */
  phaseTicks: number;
  /** Whether the next goal wins. */
  isOvertime: boolean;
  /** The ticks that are left, or in overtime the ticks that have been played. */
  clock: number;
  /** Blue's goals and orange's. */
  score: [number, number];
  /** The team that conceded last, or at first blue. In Heatseeker the next kickoff is its serve. */
  servingTeam: Team;
  /** The state of the generator that picks kickoff and respawn spots, as 16 hexadecimal digits. */
  random: string;
}

/** Where and how hard a hit, bounce, bump, demolition, landing or wall impact happened. */
export interface Impact {
  point: Triple;
  /** Towards the ball, the victim, or a car that met the arena. */
  normal: Triple;
  /** How fast the two were closing along the normal, in uu/s. */
  strength: number;
}

/** A ray, or with a radius a moving sphere. */
export interface Cast {
  origin: Triple;
  /** Of any length but zero. */
  direction: Triple;
  /** In uu, up to 32767. */
  length: number;
  /** In uu, up to 1000. */
  radius?: number;
  /** The slots of cars to pass through. */
  ignoredCars?: number[];
  ignoresBall?: boolean;
  ignoresArena?: boolean;
}

export type Collider = { kind: "arena" | "ball" } | { kind: "car"; slot: number };

/** What a cast or a wheel met. */
export interface CastHit {
  collider: Collider;
  /** How far the ray, or the sphere's centre, had gone, in uu. */
  distance: number;
  /** Where they touch, in uu. */
  point: Triple;
  /** Out of the collider. */
  normal: Triple;
}

/** One wheel, for drawing it and for smoke, skid marks and sound. */
export interface WheelReading {
  /** What it stands on. The distance is along the wheel's ray. */
  contact: CastHit | undefined;
  /** How far its spring is pressed in from its rest length, in uu. A wheel that touches nothing hangs at -12. */
  compression: number;
  /** To the right, in rad. It is zero for a rear wheel. */
  steeringAngle: number;
  /** The sideways share of its motion over the ground, which its grip goes by: from 0, rolling, to 1. */
  slip: number;
  /** How fast it slides sideways over the ground, in uu/s. */
  slipSpeed: number;
}

/** What one car has done. */
export interface CarStatistics {
  /** Goals whose event names it as the scorer. */
  goals: number;
  /** Plays that put the ball on target. */
  shots: number;
  /** Plays that took the ball off target for its own goal. */
  saves: number;
  /** Goals of a teammate within five seconds of its touch. */
  assists: number;
  /** Goals against its team that it touched last, and that were not on target before. */
  ownGoals: number;
}
