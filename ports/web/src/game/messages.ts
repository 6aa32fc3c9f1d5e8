// What the page and its network worker tell each other.

import type { Input, Notice, Stats } from "../../pkg/lockball.js";
import type { Impairment, Link } from "../connect/index.ts";
import type { Situation } from "./match.ts";

export interface JoinRequest {
  kind: "join";
  module: WebAssembly.Module;
  /** Baked. Without it, the built-in one. */
  arena: Uint8Array | undefined;
  link: Link;
  ticket: Uint8Array;
  name: string;
}

export type ToWorker =
  | JoinRequest
  | { kind: "input"; input: Input }
  | { kind: "impair"; impairment: Impairment }
  | { kind: "want-frame" }
  | { kind: "leave" };

export type FromWorker =
  | { kind: "admitted" }
  | { kind: "frame"; situation: Situation; stats: Stats }
  | { kind: "over"; trouble: string | undefined }
  | Extract<Notice, { id: number }>;
