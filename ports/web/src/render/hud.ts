import type { Vector3 } from "three";
import { element, write } from "./dom.ts";
import { type CarShape, type Frame, type Scenery, TICK_RATE } from "./model.ts";

const MODE_NAMES: Record<Scenery["mode"], string> = {
  soccar: "Soccer",
  heatseeker: "Heatseeker",
  hoops: "Hoops",
  snowday: "Snow Day",
  dropshot: "Dropshot",
};

export function minutesAndSeconds(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function clockText({ overtime, clock, phase }: Frame): string {
  if (phase === "free-play") return "free play";
  const seconds = clock / TICK_RATE;
  return overtime ? `+${minutesAndSeconds(Math.floor(seconds))}` : minutesAndSeconds(Math.ceil(seconds));
}

function bannerText({ phase, pauseTicks, score: [blue, orange] }: Frame): string {
  if (phase === "countdown") return String(Math.max(1, Math.ceil(pauseTicks / TICK_RATE)));
  if (phase === "goal-pause") return "Goal";
  if (phase !== "ended") return "";
  return blue === orange ? "Draw" : `${blue > orange ? "Blue" : "Orange"} wins`;
}

/** Score, clock, mode, name tags and boost, laid over the picture. */
export class Hud {
  /** One row a player, with the name and the boost. */
  readonly rows: HTMLButtonElement[];
  private readonly root: HTMLElement;
  private readonly tags: HTMLElement[];
  private readonly scores: HTMLElement[];
  private readonly clock: HTMLElement;
  private readonly sought: HTMLElement;
  private readonly banner: HTMLElement;
  private readonly gauge: HTMLElement;

  constructor(parent: HTMLElement, cars: CarShape[], names: string[], mode: Scenery["mode"]) {
    const hud = element(parent, "div", "hud");
    this.root = hud;
    this.tags = cars.map(({ team }, slot) => element(hud, "div", `tag ${team}`, names[slot]));
    const board = element(hud, "div", "scoreboard");
    const blue = element(board, "div", "score blue");
    this.clock = element(board, "div", "clock");
    this.scores = [blue, element(board, "div", "score orange")];
    this.sought = element(element(board, "div", "mode", MODE_NAMES[mode]), "span", "");
    const lists = { blue: element(hud, "div", "roster blue"), orange: element(hud, "div", "roster orange") };
    this.rows = cars.map(({ team }, slot) => element(lists[team], "button", "player", names[slot]));
    const largestTeam = Math.max(lists.blue.childElementCount, lists.orange.childElementCount);
    document.documentElement.style.setProperty("--team-size", String(largestTeam));
    this.banner = element(hud, "div", "banner");
    this.gauge = element(hud, "div", "gauge");
  }

  dispose(): void {
    this.root.remove();
  }

  rename(names: string[]): void {
    for (const [slot, name] of names.entries())
      for (const label of [this.tags[slot], this.rows[slot]]) write(label, name);
  }

  /** `tags` are in clip space, and `followed` is the slot that the camera sits behind. */
  update(frame: Frame, tags: Vector3[], followed: number | undefined): void {
    for (const [team, score] of this.scores.entries()) write(score, String(frame.score[team]));
    write(this.clock, clockText(frame));
    const sought = frame.phase === "ended" || frame.phase === "goal-pause" ? undefined : frame.seeking;
    write(this.sought, sought ? ` · seeks ${sought}'s goal` : "");
    this.sought.className = sought ?? "";
    write(this.banner, bannerText(frame));
    for (const [slot, car] of frame.cars.entries()) {
      const { x, y, z } = tags[slot];
      this.tags[slot].hidden = car.demolished || slot === followed || Math.max(...[x, y, z].map(Math.abs)) > 1;
      this.tags[slot].style.translate = `calc(${50 + 50 * x}vw - 50%) calc(${50 - 50 * y}vh - 100%)`;
      this.rows[slot].style.setProperty("--boost", `${Math.round(car.boost)}%`);
      this.rows[slot].classList.toggle("followed", slot === followed);
    }
    const driver = frame.cars[followed ?? -1];
    this.gauge.hidden = !driver;
    write(this.gauge, String(Math.round(driver?.boost ?? 0)));
    this.gauge.style.setProperty("--boost", `${Math.round(driver?.boost ?? 0)}%`);
  }
}
