import type { WebGLRenderer } from "three";
import { Stage } from "../render/stage.ts";
import { TRAIL_STEP, TRAIL_TICKS } from "../render/trail.ts";
import type { Bodies } from "./bodies.ts";
import type { Show } from "./player.ts";
import type { Recording } from "./recording.ts";
import { type PackedSoccer, Track } from "./soccer.ts";

/** Car soccer, with or without rigid bodies among the cars. */
export class MatchShow implements Show {
  readonly picture: Stage;
  readonly rows: HTMLButtonElement[];
  private readonly track: Track;
  private readonly bodies: Bodies | undefined;

  constructor(renderer: WebGLRenderer, recording: Recording, soccer: PackedSoccer, bodies: Bodies | undefined) {
    this.picture = new Stage(renderer, soccer.layout, recording.match.names, soccer);
    this.rows = this.picture.hud.rows;
    this.track = new Track(recording, soccer);
    this.bodies = bodies;
    if (bodies) this.picture.addProps(bodies);
    // Gives the free camera a place to start from.
    this.picture.cameras.update(this.track.frameAt(0), Number.POSITIVE_INFINITY);
  }

  cutTo(time: number): void {
    for (let past = Math.max(time - TRAIL_TICKS, 0); past < time; past += TRAIL_STEP) {
      this.picture.pose(this.track.frameAt(past));
    }
  }

  draw(time: number, seconds: number, showHitboxes: boolean): void {
    this.bodies?.moveTo(time);
    this.picture.showHitboxes = showHitboxes;
    this.picture.draw(this.track.frameAt(time), this.track.blasts, seconds);
  }
}
