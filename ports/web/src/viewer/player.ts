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
    this.time = Math.min(Math.max(Math.round(time), 0), this.recording.duration);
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
    this.stage.draw(this.recording.frameAt(this.time), this.recording.blasts, seconds);
    this.showPosition();
    this.lastDrawn = this.playing ? now : undefined;
    if (this.playing) this.redraw();
  }

  private advance(seconds: number): void {
    this.stage.pace(seconds);
    // A hidden tab gets no frames; it carries on from where it was.
    this.time = Math.min(this.time + Math.min(seconds, 0.5) * this.speed * TICK_RATE, this.recording.duration);
    this.playing &&= this.time < this.recording.duration;
  }

  private showPosition(): void {
    const { duration, match } = this.recording;
    const [elapsed, length] = [this.time, duration].map((ticks) => minutesAndSeconds(Math.floor(ticks / TICK_RATE)));
    write(byId("time"), `${elapsed} / ${length}`);
    write(byId("tick"), String((match.firstTick + Math.floor(this.time)) >>> 0));
    write(byId("play"), this.playing ? "Pause" : "Play");
    const slider = byId<HTMLInputElement>("seek");
    slider.valueAsNumber = this.time;
    slider.style.setProperty("--played", `${(100 * this.time) / Math.max(duration, 1)}%`);
  }
}
