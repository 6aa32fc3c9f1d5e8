import type { Frame, GameEvent, Input, Layout } from "../../pkg/lockball.js";

/** A match that is under way, here or on a server. */
export interface Match {
  readonly layout: Layout;
  /** The player's car. A spectator has none. */
  readonly slot: number | undefined;
  /** Online, the players' names by slot. A slot without one has an empty name. */
  names?: string[];
  /** Why the match stands still, if it does. */
  waiting?: string;
  /** Simulates up to the present, and gives what to draw. */
  advance(): Promise<Frame>;
}

/** The player's side of a match. */
export interface Player {
  input(): Input;
  /** `id` is the same in `withdraw`, if the event proves to be a wrong prediction. */
  announce(event: GameEvent, id?: number): void;
  withdraw(id: number): void;
  /** The match is over, with the reason unless it was played to its end. */
  end(trouble?: string): void;
}
