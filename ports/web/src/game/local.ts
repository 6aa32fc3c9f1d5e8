import { Bot, type Game, View, type World } from "../../pkg/lockball.js";
import { TICK_RATE } from "../render/model.ts";
import { type Field, fieldOf, type Match, type Player, type Situation } from "./match.ts";
import type { Setup } from "./setup.ts";

/** A longer gap between frames, in ticks, means that the tab was hidden. The match waits for its only player. */
const LONGEST_FRAME = TICK_RATE / 2;
const OWN_SLOT = 0;

/** A match against bots, all within this page. */
export class LocalMatch implements Match {
  private readonly game: Game;
  private readonly player: Player;
  private readonly world: World;
  private readonly field: Field;
  private readonly view: View;
  private readonly bots: Bot[];
  private lastAdvanced: number | undefined;
  private ticksDue = 0;

  constructor(game: Game, setup: Setup, player: Player) {
    const seed = setup.seed ?? crypto.getRandomValues(new Uint32Array(1))[0];
    this.game = game;
    this.player = player;
    this.world = game.kickoff(setup.teamSize, seed, setup.presets);
    this.view = new View(this.world);
    this.field = fieldOf(game.layout(this.world), game);
    this.bots = this.field.layout.cars.map((_, slot) => new Bot(slot, seed));
  }

  async advance(): Promise<Situation> {
    const { game, world, player } = this;
    const now = performance.now();
    this.ticksDue += Math.min(((now - (this.lastAdvanced ?? now)) / 1000) * TICK_RATE, LONGEST_FRAME);
    this.lastAdvanced = now;
    for (; this.ticksDue >= 1 && !world.ended; this.ticksDue--) {
      const inputs = this.bots.map((bot, slot) => (slot === OWN_SLOT ? player.input() : bot.play(game, world)));
      for (const cue of game.stepWithImpacts(world, inputs)) player.announce(cue);
      this.view.step(world);
      if (world.ended) player.end();
    }
    return { frame: this.view.frame(this.ticksDue), field: this.field, slot: OWN_SLOT };
  }
}
