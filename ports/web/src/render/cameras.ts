import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { CarFrame, Frame } from "./model.ts";
import { toPoint, toRotation } from "./space.ts";
import { SKY_RADIUS } from "./stadium.ts";

export type CameraMode = "broadcast" | "chase" | "ball" | "free";

const UP = new Vector3(0, 1, 0);
/** Behind and above a followed car, in uu. */
const [FOLLOW_DISTANCE, FOLLOW_HEIGHT] = [300, 125];
const LOWEST_EYE = 25;

/** The share of a gap that closes in `seconds`, at `rate` a second. */
function easing(rate: number, seconds: number): number {
  return 1 - Math.exp(-rate * seconds);
}

export class Cameras {
  readonly lens = new PerspectiveCamera(50, 1, 15, SKY_RADIUS * 2);
  mode: CameraMode = "broadcast";
  /** The car that the chase and ball cameras follow. */
  slot = 0;
  private readonly orbit: OrbitControls;
  private readonly focus = new Vector3();
  /** Which way a following camera looks, in radians about the vertical. */
  private heading = 0;
  private pitch = 0;

  constructor(canvas: HTMLElement) {
    this.orbit = new OrbitControls(this.lens, canvas);
    this.orbit.target = this.focus;
    this.orbit.maxDistance = SKY_RADIUS / 3;
  }

  /** Calls `listener` when the user drags or scrolls the picture. Without it the mouse does nothing. */
  onGrab(listener: () => void): void {
    this.orbit.addEventListener("start", listener);
  }

  /** Moves on by `seconds`; `Infinity` cuts straight to the shot. */
  update(frame: Frame, seconds: number): void {
    const ball = toPoint(frame.ball.position);
    const car = frame.cars[this.slot];
    if (this.mode === "free") this.orbit.update();
    else if (this.mode === "broadcast" || !car) this.broadcast(ball, seconds);
    else this.follow(car, ball, seconds);
    this.lens.lookAt(this.focus);
    this.lens.updateProjectionMatrix();
    this.lens.updateMatrixWorld();
  }

  private broadcast(ball: Vector3, seconds: number): void {
    this.focus.lerp(ball.setY(ball.y * 0.6 + 120), easing(3.5, seconds));
    this.lens.position.set(this.focus.x * 0.75 + 2700, 950, this.focus.z * 0.62);
    this.lens.fov = 48;
  }

  private follow(car: CarFrame, ball: Vector3, seconds: number): void {
    const position = toPoint(car.pose.position);
    const rotation = toRotation(car.pose.orientation);
    const atBall = this.mode === "ball";
    const sight = atBall ? ball.sub(position) : new Vector3(1, 0, 0).applyQuaternion(rotation);
    // The chase camera holds its heading while the car is upside down, so that a flip does not spin it.
    const trust = atBall ? 1 : MathUtils.clamp(UP.clone().applyQuaternion(rotation).y + 0.4, 0.02, 1);
    const turn = Math.atan2(sight.z, sight.x) - this.heading;
    this.heading += Math.atan2(Math.sin(turn), Math.cos(turn)) * easing(9 * trust, seconds);
    const elevation = atBall ? Math.atan2(sight.y, Math.hypot(sight.x, sight.z) + FOLLOW_DISTANCE) : 0;
    this.pitch += (MathUtils.clamp(elevation * 0.7, -0.6, 0.5) - this.pitch) * easing(7, seconds);

    const ahead = new Vector3().setFromSphericalCoords(1, Math.PI / 2 - this.pitch, Math.PI / 2 - this.heading);
    const eye = this.lens.position.copy(position).addScaledVector(ahead, -FOLLOW_DISTANCE);
    eye.y = Math.max(eye.y + FOLLOW_HEIGHT, LOWEST_EYE);
    this.focus.copy(eye).addScaledVector(ahead, 600).y -= 70;
    this.lens.fov += ((car.supersonic ? 76 : 70) - this.lens.fov) * easing(4, seconds);
  }
}
