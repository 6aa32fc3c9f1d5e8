// Rigid bodies and their level, as std-shim/src/replay/film writes them. Lengths are in uu, in the game's axes.

import type { Pose, Triple } from "../render/model.ts";

export type BodyKind = "Dynamic" | "Kinematic" | "Fixed";

/** A shape on its body. */
export type Piece = { pose: Pose; sensor: boolean } & (
  | { form: "sphere"; radius: number }
  | { form: "cuboid"; half: Triple }
  | { form: "capsule"; radius: number; halfLength: number }
  | { form: "hull"; hull: number }
);

export interface PackedPath {
  /** The same in all paths of one body. */
  body: number;
  kind: BodyKind;
  look: number;
  /** Column after column, as second differences. */
  keys: number[];
}

export interface PackedBodies {
  /** The shapes of each kind of body. */
  looks: Piece[][];
  /** Nine coordinates a triangle. */
  hulls: number[][];
  paths: PackedPath[];
}

export interface Level {
  /** Each normal points to the free side. */
  planes: { point: Triple; normal: Triple }[];
  /** Nine coordinates a triangle, wound to face the free side. */
  surface: number[];
}
