import type { CameraMode } from "../render/cameras.ts";
import { byId, write } from "../render/dom.ts";
import { minutesAndSeconds } from "../render/hud.ts";
import { TICK_RATE } from "../render/model.ts";
import type { Stage } from "../render/stage.ts";
import { TRAIL_STEP, TRAIL_TICKS } from "../render/trail.ts";
import type { Recording } from "./recording.ts";

/** The playhead. It draws only while something changes, so a paused page costs nothing. */
export class Player {
  /** In ticks since the recording's start. */
  time = 0;
  speed = 1;
  playing = false;
  onDraw = () => {};
  private readonly recording: Recording;
  private readonly stage: Stage;
  private drawRequested = false;
  /** When the last frame of unbroken play was drawn, in milliseconds. */
  private lastDrawn: number | undefined;

  constructor(recording: Recording, stage: Stage) {
    this.recording = recording;
    this.stage = stage;
  }

  play(playing: boolean): void {
    this.playing = playing;
    this.seek(playing && this.time >= this.recording.duration ? 0 : this.time);
  }

  seek(time: number): void {
    this.moveTo(Math.max(Math.round(time), 0));
    this.lastDrawn = undefined;
    for (let past = Math.max(this.time - TRAIL_TICKS, 0); past < this.time; past += TRAIL_STEP) {
      this.stage.pose(this.recording.frameAt(past));
    }
    this.redraw();
  }

  step(ticks: number): void {
    this.playing = false;
    this.seek(this.time + ticks);
  }

  watch(mode: CameraMode, slot = this.stage.cameras.slot): void {
    Object.assign(this.stage.cameras, { mode, slot });
    byId<HTMLSelectElement>("camera").value = mode;
    this.redraw();
  }

  redraw(): void {
    if (!this.drawRequested) requestAnimationFrame((now) => this.draw(now));
    this.drawRequested = true;
  }

  private draw(now: number): void {
    this.drawRequested = false;
    const seconds = this.lastDrawn === undefined ? Number.POSITIVE_INFINITY : (now - this.lastDrawn) / 1000;
    if (Number.isFinite(seconds)) this.advance(seconds);
    // A picture that stays is drawn in full.
    const passed = this.playing ? seconds : Number.POSITIVE_INFINITY;
    this.stage.draw(this.recording.frameAt(this.time), this.recording.blasts, passed);
    this.showPosition();
    this.onDraw();
    this.lastDrawn = this.playing ? now : undefined;
    if (this.playing) this.redraw();
  }

  private advance(seconds: number): void {
    this.stage.pace(seconds);
    // A hidden tab gets no frames; it carries on from where it was.
    this.moveTo(this.time + Math.min(seconds, 0.5) * this.speed * TICK_RATE);
    this.playing &&= this.time < this.recording.duration;
  }

  /** A time within a gap becomes its far side. */
  private moveTo(time: number): void {
    const sides = this.recording.gapAt(time) ?? [time, time];
    this.time = Math.min(sides[time < this.time ? 0 : 1], this.recording.duration);
  }

  private showPosition(): void {
    const { duration } = this.recording;
    const [elapsed, length] = [this.time, duration].map((ticks) => minutesAndSeconds(Math.floor(ticks / TICK_RATE)));
    write(byId("time"), `${elapsed} / ${length}`);
    write(byId("tick"), String(this.recording.tickAt(this.time)));
    write(byId("play"), this.playing ? "Pause" : "Play");
    const slider = byId<HTMLInputElement>("seek");
    slider.valueAsNumber = this.time;
    slider.style.setProperty("--played", `${(100 * this.time) / Math.max(duration, 1)}%`);
  }
}
