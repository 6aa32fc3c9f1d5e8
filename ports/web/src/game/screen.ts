import type { WebGLRenderer } from "three";
import type { GameEvent, Input } from "../../pkg/lockball.js";
import { messageOf } from "../render/dom.ts";
import { type Blast, DAMAGE_REACH, DEMOLITION_REACH, GOAL_REACH, TICK_RATE } from "../render/model.ts";
import { Stage } from "../render/stage.ts";
import { Controls } from "./controls.ts";
import type { Cue, Match, Player, Situation } from "./match.ts";
import type { Menu } from "./menu.ts";
import { loadScenery } from "./setup.ts";
import { Sound } from "./sound.ts";

/** More explosions than this are never on screen at once. */
const BLASTS_KEPT = 8;

function namesOf({ field: { layout }, slot: own, names }: Situation): string[] {
  return layout.cars.map(({ team }, slot) => {
    const place = layout.cars.slice(0, slot + 1).filter((car) => car.team === team).length;
    return names?.[slot] || (slot === own ? "You" : `${team === "blue" ? "Blue" : "Orange"} ${place}`);
  });
}

function blastOf(event: GameEvent, { frame, field }: Situation, time: number): Blast | undefined {
  if (event.kind === "goal") return { time, team: event.team, position: frame.ball.position, reach: GOAL_REACH };
  if (event.kind === "damage") return { time, team: event.team, position: frame.ball.position, reach: DAMAGE_REACH };
  const victim = event.kind === "demolition" ? event.victim : -1;
  const [car, shape] = [frame.cars[victim], field.layout.cars[victim]];
  return car && { time, team: shape.team, position: car.pose.position, reach: DEMOLITION_REACH };
}

/** What is offered when a match has been played to its end, and when it was cut short. */
interface WaysOn {
  next: [label: string, act: () => void];
  retry: () => void;
}

/** What the player sees, hears and holds. */
export class Screen implements Player {
  private readonly renderer: WebGLRenderer;
  private readonly menu: Menu;
  private readonly controls: Controls;
  private readonly sound = new Sound();
  /** It is kept from match to match while `field` is the same, since its shaders are slow to compile. */
  private built: { stage: Stage; field: string } | undefined;
  private current: { match: Match; waysOn: WaysOn; isOver: boolean } | undefined;
  private blasts: (Blast & { id?: number })[] = [];
  private shown: { situation: Situation; time: number } | undefined;

  constructor(renderer: WebGLRenderer, menu: Menu) {
    this.renderer = renderer;
    this.menu = menu;
    this.controls = new Controls(menu);
  }

  /** Whether a match is being played. */
  get isBusy(): boolean {
    return this.current?.isOver === false;
  }

  /** Whether that match is a server's. */
  get isOnline(): boolean {
    return this.isBusy && this.current?.match.leave !== undefined;
  }

  input(): Input {
    return this.controls.read();
  }

  announce(cue: Cue): void {
    this.sound.play(cue);
    const blast = this.shown && blastOf(cue.event, this.shown.situation, this.shown.time);
    if (blast) this.blasts = [{ ...blast, id: cue.id }, ...this.blasts].slice(0, BLASTS_KEPT);
  }

  withdraw(cue: Cue): void {
    this.sound.withdraw(cue);
    this.blasts = this.blasts.filter((blast) => blast.id !== cue.id);
  }

  end(trouble?: string): void {
    if (!this.current) return;
    this.current.isOver = true;
    const { next, retry } = this.current.waysOn;
    // The cure may be another link.
    if (trouble) this.menu.open();
    if (trouble) this.menu.offer(trouble, "Try again", retry);
    else this.menu.offer("The match is over.", ...next);
  }

  /** Leaves the match that was shown, and draws this one from now on. */
  show(match: Match, waysOn: WaysOn): void {
    this.current?.match.leave?.();
    this.current = { match, waysOn, isOver: false };
    [this.blasts, this.shown] = [[], undefined];
    this.controls.reset();
    this.sound.reset();
    // For looking at the match from the browser's console, and for the tests.
    Object.assign(globalThis, { match });
    this.run(match).catch((error) => {
      match.leave?.();
      if (this.current?.match === match) this.end(messageOf(error));
    });
  }

  private async run(match: Match): Promise<void> {
    const isCurrent = () => this.current?.match === match;
    for (let last: number | undefined; ; ) {
      const now = await new Promise(requestAnimationFrame);
      const situation = isCurrent() ? await match.advance() : undefined;
      const stage = situation && (await this.stageFor(situation));
      if (!situation || !stage || !isCurrent()) return;
      this.draw(stage, situation, now, last === undefined ? Number.POSITIVE_INFINITY : (now - last) / 1000);
      last = now;
    }
  }

  private async stageFor(situation: Situation): Promise<Stage> {
    const field = JSON.stringify(situation.field);
    if (this.built?.field !== field) {
      const scenery = await loadScenery(situation.field);
      this.built?.stage.dispose();
      this.built = { stage: new Stage(this.renderer, situation.field.layout, namesOf(situation), scenery), field };
      // Here the rows do nothing, and Tab is to go straight to the menu.
      for (const row of this.built.stage.hud.rows) row.tabIndex = -1;
    }
    return this.built.stage;
  }

  private draw(stage: Stage, situation: Situation, now: number, seconds: number): void {
    const { frame, slot, waiting } = situation;
    // Trails and explosions run on the page's own clock, which no rollback turns back.
    const time = (now / 1000) * TICK_RATE;
    this.shown = { situation, time };
    if (this.isBusy) this.menu.say(waiting ?? "");
    this.sound.follow(this.isBusy && !waiting ? frame.cars[slot ?? -1] : undefined);
    stage.hud.rename(namesOf(situation));
    const following = this.controls.ballCamera ? "ball" : "chase";
    Object.assign(stage.cameras, { mode: slot === undefined ? "broadcast" : following, slot: slot ?? 0 });
    stage.pace(seconds);
    stage.draw({ ...frame, time }, this.blasts, seconds);
  }
}
