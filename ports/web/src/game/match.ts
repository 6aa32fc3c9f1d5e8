import type { Frame, Game, GameEvent, Impact, Input, Layout, ModeLayout } from "../../pkg/lockball.js";

/** What a scene is built from. */
export interface Field {
  layout: Layout;
  mode: string | undefined;
  goalLine: number;
  modeLayout: ModeLayout;
}

export function fieldOf(layout: Layout, game: Pick<Game, "rule" | "modeLayout">): Field {
  return { layout, mode: game.rule("mode"), goalLine: Number(game.rule("goal-line")), modeLayout: game.modeLayout() };
}

/** A match at one moment. Online, a rematch or a rejoin can change any of it. */
export interface Situation {
  frame: Frame;
  field: Field;
  /** The player's car. A spectator has none. */
  slot: number | undefined;
  /** Online, the players' names by slot. A slot without one has an empty name. */
  names?: string[];
  /** Why the match stands still, if it does. */
  waiting?: string;
}

/** A match that is under way, here or on a server. */
export interface Match {
  /** Simulates up to the present, and gives what to draw. */
  advance(): Promise<Situation>;
  /** Gives up a seat on a server. */
  leave?(): void;
}

/** An event as it is shown. `id` is the same in `withdraw`, if it proves to be a wrong prediction. */
export interface Cue {
  event: GameEvent;
  impact?: Impact;
  id?: number;
}

/** The player's side of a match. */
export interface Player {
  /** Call it for each tick, or more often. */
  input(): Input;
  announce(cue: Cue): void;
  withdraw(cue: Cue): void;
  /** The match is over, with the reason unless it was played to its end. */
  end(trouble?: string): void;
}
