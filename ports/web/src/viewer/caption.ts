import { byId, write } from "../render/dom.ts";
import type { Player } from "./player.ts";
import type { Mark, Recording } from "./recording.ts";

/** The line over the timeline. Unless it has been told something else, it names the events of a paused tick. */
export class Caption {
  private readonly recording: Recording;
  private readonly player: Player;
  private said: { text: string; holds: () => boolean } | undefined;

  constructor(recording: Recording, player: Player) {
    this.recording = recording;
    this.player = player;
  }

  /** Shows `text` for as long as it `holds`. */
  say(text: string, holds: () => boolean): void {
    this.said = { text, holds };
    this.update();
  }

  update(): void {
    const { playing, time } = this.player;
    if (!this.said?.holds()) this.said = undefined;
    const present = playing ? [] : this.recording.match.marks.filter((mark) => mark.time === Math.floor(time));
    write(byId("caption"), this.said?.text ?? this.describe(present));
  }

  /** For marks of one tick. */
  describe(marks: Mark[]): string {
    if (!marks.length) return "";
    const [{ recording }, { time }] = [this, marks[0]];
    const events = marks.map(({ kind, car, team }) => {
      const name = car === null ? undefined : recording.match.names[car];
      return {
        goal: `Goal for ${team}${name === undefined ? "" : ` by ${name}`}`,
        hit: `Hit by ${name}`,
        demolition: `${name} demolished`,
        damage: `Damage to ${team}'s tiles`,
        desync: "Desync",
      }[kind];
    });
    return `${events.join("; ")} at ${recording.clockAt(time)}, tick ${recording.tickAt(time)}`;
  }
}
