// The plain values that cross between Rust and JavaScript. Axes are the simulation's, with z up; lengths are in uu.
// The build copies this file into `lockball.d.ts`, and adds the types that it generates from the core.

export type Triple = [number, number, number];
export type Quadruple = [number, number, number, number];

/** Something that happened on a tick. Cars are named by slot. */
export type GameEvent = { tick: number } & EventKind;

/** Dropshot's floor: a digit for each of a team's 70 tiles, which is 0 if it is whole, 1 if cracked and 2 if open. */
export type Tiles = Record<Team, string>;

/** Rules by name, each as a number, a switch, a choice or the text of one. `lockball rules` lists the names. */
export interface RuleChanges {
  /** It brings defaults, which the other changes override. */
  mode?: "soccar" | "heatseeker" | "hoops" | "snowday" | "dropshot" | (string & {});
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
  /** What `lockball arena bake` writes, in place of the built-in arena. */
  arena?: Uint8Array;
}

/** What a session has to tell. An event is announced once, and later confirmed or withdrawn once under the same id. */
export type Notice =
  | { kind: "announced" | "confirmed" | "withdrawn"; id: number; event: GameEvent; impact?: Impact }
  | { kind: "joined" | "left"; address: number; slot: number | undefined }
  | { kind: "resynced" | "desync"; tick: number }
  // A car's player left after `lastTick`, and plays again after `backAt`.
  | { kind: "absence"; slot: number; lastTick: number; backAt: number | undefined }
  | { kind: "host"; address: number }
  // This machine lost touch with the match, or is in touch again; or it had no room for some events.
  | { kind: "out" | "back" | "dropped" }
  // What this peer confirmed after that tick is no part of the match.
  | { kind: "undone"; after: number }
  | { kind: "named"; slot: number; name: string }
  | { kind: "chat"; sender: Sender; bytes: Uint8Array }
  | { kind: "command"; tick: number; sender: Sender; command: Exclude<Command, { kind: "set-ball" | "set-car" }> }
  // After "match-over" the session stays open, and "rematch" says that its world is the start of the next match.
  | { kind: "rematch" }
  | { kind: "match-over"; finished: boolean; alone: boolean; reason: string; forfeit?: number }
  | { kind: "ended"; finished: boolean; alone: boolean; reason: string; forfeit?: number };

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
  /** The peers that the match starts without. They may come at any time. */
  late?: number[];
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
