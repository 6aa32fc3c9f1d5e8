import { Scene, type WebGLRenderer } from "three";
import type { Cameras } from "./cameras.ts";

/** What every kind of stage has: a scene, its cameras, and a canvas of the right size. */
export abstract class Picture {
  readonly cameras: Cameras;
  protected readonly renderer: WebGLRenderer;
  protected readonly scene = new Scene();
  /** The share of the screen's pixels that is drawn, along each side. */
  private sharpness = 1;
  private slowFrames = 0;

  constructor(renderer: WebGLRenderer, cameras: Cameras) {
    this.renderer = renderer;
    this.cameras = cameras;
  }

  /** Trades pixels for frame rate on a weak graphics chip. Call it with each frame's duration during play. */
  pace(seconds: number): void {
    this.slowFrames = seconds > 1 / 24 ? this.slowFrames + 1 : 0;
    if (this.slowFrames < 10) return;
    this.slowFrames = 0;
    this.sharpness = Math.max(0.4, this.sharpness * 0.75);
  }

  /** Sizes the canvas for a picture that comes `seconds` after the last; `Infinity` spares no pixels. */
  protected fit(seconds: number): void {
    const canvas = this.renderer.domElement;
    const scale = Math.min(devicePixelRatio, 2) * (Number.isFinite(seconds) ? this.sharpness : 1);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.ceil(side * scale) || 1);
    if (canvas.width !== width || canvas.height !== height) this.renderer.setSize(width, height, false);
    this.cameras.lens.aspect = width / height;
  }
}
