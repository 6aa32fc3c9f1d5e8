// A replay or a film as the page embeds it: see page.rs in std-shim/src/replay for the writing side.

import { minutesAndSeconds } from "../render/hud.ts";
import type { Team } from "../render/model.ts";
import type { Level, PackedBodies } from "./film.ts";
import type { PackedSoccer } from "./soccer.ts";

export interface Mark {
  time: number;
  kind: "goal" | "hit" | "demolition" | "damage" | "desync";
  car: number | null;
  team: Team | null;
}

/** Times are in ticks since `firstTick`. */
interface Embedded {
  title: string;
  machine: string;
  notes: string[];
  names: string[];
  firstTick: number;
  tickRate: number;
  duration: number;
  marks: Mark[];
  /** The last time before each stretch that the replay lacks, and the first after it. */
  gaps: [number, number][];
  /** There is either this or a level. */
  soccer: PackedSoccer | null;
  level: Level | null;
  bodies: PackedBodies | null;
}

export class Recording {
  readonly match: Embedded;
  /** In ticks. */
  readonly duration: number;

  /** `packed` is JSON, deflated and then written in Base64. */
  static async unpack(packed: string): Promise<Recording> {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Recording(await new Response(json).json());
  }

  private constructor(match: Embedded) {
    this.match = match;
    this.duration = match.duration;
    match.marks.sort((a, b) => a.time - b.time);
  }

  /** The match's own count, which need not start at 0. */
  tickAt(time: number): number {
    return (this.match.firstTick + Math.floor(time)) >>> 0;
  }

  /** The gap that `time` is within, if any. */
  gapAt(time: number): [number, number] | undefined {
    return this.match.gaps.find(([before, after]) => before < time && time < after);
  }

  /** As minutes and seconds. */
  clockAt(time: number): string {
    return minutesAndSeconds(Math.floor(time / this.match.tickRate));
  }
}
