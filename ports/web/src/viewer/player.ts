import type { CameraMode } from "../render/cameras.ts";
import { byId, write } from "../render/dom.ts";
import type { Picture } from "../render/picture.ts";
import type { Recording } from "./recording.ts";

/** What a player plays. Times are in ticks since the recording's start. */
export interface Show {
  readonly picture: Picture;
  /** A button for each car. */
  readonly rows: HTMLButtonElement[];
  /** Prepares for a picture that does not follow from the last. */
  cutTo(time: number): void;
  /** Draws `time`, `seconds` after the last picture; `Infinity` makes the camera cut. */
  draw(time: number, seconds: number, showHitboxes: boolean): void;
}

/** The playhead. It draws only while something changes, so a paused page costs nothing. */
export class Player {
  /** In ticks since the recording's start. */
  time = 0;
  speed = 1;
  playing = false;
  showHitboxes = false;
  onDraw = () => {};
  private readonly recording: Recording;
  private readonly show: Show;
  private drawRequested = false;
  /** When the last frame of unbroken play was drawn, in milliseconds. */
  private lastDrawn: number | undefined;

  constructor(recording: Recording, show: Show) {
    this.recording = recording;
    this.show = show;
  }

  play(playing: boolean): void {
    this.playing = playing;
    this.seek(playing && this.time >= this.recording.duration ? 0 : this.time);
  }

  seek(time: number): void {
    this.moveTo(Math.max(Math.round(time), 0));
    this.lastDrawn = undefined;
    this.show.cutTo(this.time);
    this.redraw();
  }

  step(ticks: number): void {
    this.playing = false;
    this.seek(this.time + ticks);
  }

  /** Stops on the next event, or with -1 on the one before. */
  stepToEvent(direction: 1 | -1): void {
    const [now, { marks }] = [Math.floor(this.time), this.recording.match];
    const mark = direction > 0 ? marks.find(({ time }) => time > now) : marks.findLast(({ time }) => time < now);
    this.playing = false;
    this.seek(mark?.time ?? now);
  }

  watch(mode: CameraMode, slot = this.show.picture.cameras.slot): void {
    Object.assign(this.show.picture.cameras, { mode, slot });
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
    this.show.draw(this.time, passed, this.showHitboxes);
    this.showPosition();
    this.onDraw();
    this.lastDrawn = this.playing ? now : undefined;
    if (this.playing) this.redraw();
  }

  private advance(seconds: number): void {
    this.show.picture.pace(seconds);
    // A hidden tab gets no frames; it carries on from where it was.
    this.moveTo(this.time + Math.min(seconds, 0.5) * this.speed * this.recording.match.tickRate);
    this.playing &&= this.time < this.recording.duration;
  }

  /** A time within a gap becomes its far side. */
  private moveTo(time: number): void {
    const sides = this.recording.gapAt(time) ?? [time, time];
    this.time = Math.min(sides[time < this.time ? 0 : 1], this.recording.duration);
  }

  private showPosition(): void {
    const { duration } = this.recording;
    const [elapsed, length] = [this.time, duration].map((ticks) => this.recording.clockAt(ticks));
    write(byId("time"), `${elapsed} / ${length}`);
    write(byId("tick"), String(this.recording.tickAt(this.time)));
    write(byId("play"), this.playing ? "Pause" : "Play");
    const slider = byId<HTMLInputElement>("seek");
    slider.valueAsNumber = this.time;
    slider.style.setProperty("--played", `${(100 * this.time) / Math.max(duration, 1)}%`);
  }
}
