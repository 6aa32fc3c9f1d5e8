import type { Frame, GameEvent, Input, Layout } from "../../pkg/lockball.js";
import { byId, write } from "../render/dom.ts";
import { type Blast, DEMOLITION_REACH, GOAL_REACH, type Scenery, TICK_RATE } from "../render/model.ts";
import { Stage } from "../render/stage.ts";
import { Controls } from "./controls.ts";
import type { Match, Player } from "./match.ts";

/** More explosions than this are never on screen at once. */
const BLASTS_KEPT = 8;

/** Puts a message over the picture, with a button that starts afresh if it has a label. */
export function say(text: string, button = ""): void {
  write(byId("message-text"), text);
  Object.assign(byId("again"), { textContent: button, hidden: !button, onclick: () => location.reload() });
  byId("message").hidden = !text && !button;
}

function namesOf({ layout, slot: own, names }: Match): string[] {
  return layout.cars.map(({ team }, slot) => {
    const place = layout.cars.slice(0, slot + 1).filter((car) => car.team === team).length;
    return names?.[slot] || (slot === own ? "You" : `${team === "blue" ? "Blue" : "Orange"} ${place}`);
  });
}

function blastOf(event: GameEvent, before: Frame, layout: Layout, time: number): Blast | undefined {
  if (event.kind === "goal") return { time, team: event.team, position: before.ball.position, reach: GOAL_REACH };
  if (event.kind !== "demolition") return undefined;
  const { position } = before.cars[event.victim].pose;
  return { time, team: layout.cars[event.victim].team, position, reach: DEMOLITION_REACH };
}

/** What the player sees and holds. */
export class Screen implements Player {
  private readonly controls = new Controls(() => byId("controls").toggleAttribute("hidden"));
  private blasts: (Blast & { id?: number })[] = [];
  private shown: { frame: Frame; layout: Layout; time: number } | undefined;
  private over = false;

  input(): Input {
    return this.controls.read();
  }

  announce(event: GameEvent, id?: number): void {
    const blast = this.shown && blastOf(event, this.shown.frame, this.shown.layout, this.shown.time);
    if (blast) this.blasts = [{ ...blast, id }, ...this.blasts].slice(0, BLASTS_KEPT);
  }

  withdraw(id: number): void {
    this.blasts = this.blasts.filter((blast) => blast.id !== id);
  }

  end(trouble?: string): void {
    this.over = true;
    if (trouble) say(trouble, "Try again");
    else say("The match is over.", location.hash ? "" : "Play again");
  }

  /** Draws the match from now on. */
  show(match: Match, scenery: Scenery): void {
    const stage = new Stage(byId("stage"), match.layout, namesOf(match), scenery);
    // For looking at the match from the browser's console, and for the tests.
    Object.assign(globalThis, { match });
    let last: number | undefined;
    const draw = async (now: number) => {
      const seconds = last === undefined ? Number.POSITIVE_INFINITY : (now - last) / 1000;
      last = now;
      // Trails and explosions run on the page's own clock, which no rollback turns back.
      const [frame, time] = [await match.advance(), (now / 1000) * TICK_RATE];
      if (!this.over) say(match.waiting ?? "");
      stage.hud.rename(namesOf(match));
      this.shown = { frame, layout: match.layout, time };
      const following = this.controls.ballCamera ? "ball" : "chase";
      Object.assign(stage.cameras, { mode: match.slot === undefined ? "broadcast" : following, slot: match.slot ?? 0 });
      stage.pace(seconds);
      stage.draw({ ...frame, time }, this.blasts, seconds);
      requestAnimationFrame(draw);
    };
    requestAnimationFrame(draw);
  }
}
