import { Bot, type Frame, type Game, type Layout, View, type World } from "../../pkg/lockball.js";
import { TICK_RATE } from "../render/model.ts";
import type { Match, Player } from "./match.ts";

/** A longer gap between frames, in ticks, means that the tab was hidden. The match waits for its only player. */
const LONGEST_FRAME = TICK_RATE / 2;

/** A match against bots, all within this page. */
export class LocalMatch implements Match {
  readonly layout: Layout;
  readonly slot = 0;
  private readonly game: Game;
  private readonly player: Player;
  private readonly world: World;
  private readonly view: View;
  private readonly bots: Bot[];
  private lastAdvanced: number | undefined;
  private ticksDue = 0;

  constructor(game: Game, world: World, seed: number, player: Player) {
    this.game = game;
    this.player = player;
    this.world = world;
    this.view = new View(this.world);
    this.layout = game.layout(this.world);
    this.bots = this.layout.cars.map((_, slot) => new Bot(slot, seed));
  }

  async advance(): Promise<Frame> {
    const { game, world, player } = this;
    const [now, input] = [performance.now(), player.input()];
    this.ticksDue += Math.min(((now - (this.lastAdvanced ?? now)) / 1000) * TICK_RATE, LONGEST_FRAME);
    this.lastAdvanced = now;
    for (; this.ticksDue >= 1 && !world.ended; this.ticksDue--) {
      const inputs = this.bots.map((bot, slot) => (slot === this.slot ? input : bot.play(game, world)));
      for (const event of game.step(world, inputs)) player.announce(event);
      this.view.step(world);
      if (world.ended) player.end();
    }
    return this.view.frame(this.ticksDue);
  }
}
