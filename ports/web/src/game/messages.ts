// What the page and its network worker tell each other.

import type { Frame, GameOptions, Input, Layout, Notice, Stats } from "../../pkg/lockball.js";
import type { Link } from "./link.ts";

/** How much worse to make the link, on purpose. */
export interface Impairment {
  /** Added to the round trip, in milliseconds. */
  latency: number;
  /** The share of datagrams to drop in each direction. */
  loss: number;
}

export interface JoinRequest {
  kind: "join";
  module: WebAssembly.Module;
  options: GameOptions;
  link: Link;
  ticket: Uint8Array;
  name: string;
}

export type ToWorker =
  JoinRequest | { kind: "input"; input: Input } | { kind: "impair"; impairment: Impairment } | { kind: "want-frame" };

export type FromWorker =
  | { kind: "admitted"; layout: Layout; slot: number | undefined }
  | { kind: "frame"; frame: Frame; stats: Stats; names: string[]; waiting: string | undefined }
  | { kind: "over"; trouble: string | undefined }
  | Extract<Notice, { id: number }>;
