// What the renderer is told, beyond the simulation's own types.

import type { Frame, ModeLayout, Team, Triple } from "../../pkg/lockball.js";

export type * from "../../pkg/lockball.js";

export const TICK_RATE = 120;

/** A frame with its place in time: ticks since the start, with a fraction. */
export type Moment = Frame & { time: number };

/** The arena and its goals: see std-shim/src/arena/scenery.rs. Lengths are in uu. */
export interface Scenery {
  /** What encloses the arena. Each of these five has nine coordinates a triangle, wound to face the playable space. */
  surface: number[];
  /** The same for its endless planes, which go on behind the walls. */
  planes: number[];
  /** What stands or hangs in it. */
  obstacles: number[];
  rims: number[];
  /** What only the ball feels. */
  nets: number[];
  mode: "soccar" | "heatseeker" | "hoops" | "snowday" | "dropshot";
  /** The rule of that name: the |y| that the ball must cross. */
  goalLine: number;
  modeLayout: ModeLayout;
}

/** A goal, a demolition or damage to tiles, drawn as an explosion. */
export interface Blast {
  time: number;
  position: Triple;
  team: Team;
  /** How far it spreads, in uu. */
  reach: number;
}

export const GOAL_REACH = 1500;
export const DEMOLITION_REACH = 320;
export const DAMAGE_REACH = 450;
