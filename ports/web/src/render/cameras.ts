import { MathUtils, PerspectiveCamera, Vector2, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { CarFrame, Frame, Triple } from "./model.ts";
import { fromPoint, toPoint, toRotation } from "./space.ts";
import { SKY_RADIUS } from "./stadium.ts";

export type CameraMode = "broadcast" | "chase" | "ball" | "free";

const UP = new Vector3(0, 1, 0);
/** Behind and above a followed car, in uu. */
const [FOLLOW_DISTANCE, FOLLOW_HEIGHT] = [300, 125];
const LOWEST_EYE = 25;
/** The broadcast camera's least and greatest field of view, in degrees, and its room round what it must hold. */
const BROADCAST_FIELD = [48, 100] as const;
const MARGIN = 1.6;
/** A finger moves by up to this many pixels in a tap. */
const TAP_SLIP = 8;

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

  constructor(canvas: HTMLElement | null) {
    this.orbit = new OrbitControls(this.lens, canvas);
    this.orbit.target = this.focus;
    this.orbit.maxDistance = SKY_RADIUS / 3;
  }

  /** Calls `listener` when the user drags or scrolls the picture. Without it the mouse does nothing. */
  onGrab(listener: () => void): void {
    const canvas = this.orbit.domElement as HTMLElement;
    let pressed = new Vector2();
    canvas.addEventListener("pointerdown", ({ x, y }) => {
      pressed = new Vector2(x, y);
    });
    canvas.addEventListener("pointermove", ({ x, y, buttons }) => {
      if (buttons && pressed.distanceTo({ x, y }) > TAP_SLIP) listener();
    });
    canvas.addEventListener("wheel", listener, { passive: true });
  }

  /** Where the camera is and what it looks at, in the game's axes. */
  get view(): [Triple, Triple] {
    return [fromPoint(this.lens.position), fromPoint(this.focus)];
  }

  set view([eye, focus]: [Triple, Triple]) {
    this.lens.position.copy(toPoint(eye));
    this.focus.copy(toPoint(focus));
  }

  dispose(): void {
    this.orbit.dispose();
  }

  /** Moves on by `seconds`; `Infinity` cuts straight to the shot. */
  update(frame: Frame, seconds: number): void {
    const ball = toPoint(frame.ball.position);
    const car = frame.cars[this.slot];
    if (this.mode === "free") this.orbit.update();
    else if (this.mode === "broadcast" || !car) this.broadcast(frame.cars, ball, seconds);
    else this.follow(car, ball, seconds);
    this.lens.lookAt(this.focus);
    this.lens.updateProjectionMatrix();
    this.lens.updateMatrixWorld();
  }

  private broadcast(cars: CarFrame[], ball: Vector3, seconds: number): void {
    const { lens } = this;
    this.focus.lerp(ball.clone().setY(ball.y * 0.45 + 135), easing(3.5, seconds));
    lens.position.set(this.focus.x * 0.75 + 2700, 950, this.focus.z * 0.62);
    lens.lookAt(this.focus);
    lens.updateMatrixWorld();
    // It zooms out as far as it must to hold the ball and at least one car.
    const toHold = (point: Vector3) => {
      const { x, y, z } = point.clone().applyMatrix4(lens.matrixWorldInverse);
      return 2 * MathUtils.radToDeg(Math.atan2(Math.max(Math.abs(y), Math.abs(x) / lens.aspect) * MARGIN, -z));
    };
    const forCars = cars.filter((car) => !car.demolished).map((car) => toHold(toPoint(car.pose.position)));
    const wanted = Math.max(toHold(ball), forCars.length ? Math.min(...forCars) : 0);
    lens.fov += (MathUtils.clamp(wanted, ...BROADCAST_FIELD) - lens.fov) * easing(4, seconds);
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
