import { MathUtils, PerspectiveCamera, type Sphere, Vector2, Vector3 } from "three";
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
/** From a scene's action to the camera that holds it, and that camera's field of view in degrees. */
const OVERLOOK = new Vector3(0.4, 0.55, 1).normalize();
const OVERLOOK_FIELD = 40;
/** From the focus, in uu: enough to see a level of 500 m. */
const FURTHEST_OVERLOOK = 120_000;
/** From the origin, in uu. */
const FURTHEST_FOCUS = 90_000;
/** No coordinate of the free camera is larger, in uu. */
export const FURTHEST_EYE = FURTHEST_FOCUS + FURTHEST_OVERLOOK;
/** One press of a key moves the free camera by this share of its distance, or turns it by this many radians. */
const NUDGE = 0.08;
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
  /** The mode in which a car is followed, unless the user picks one. */
  readonly following: CameraMode;
  readonly focus = new Vector3();
  private readonly hasBall: boolean;
  private readonly orbit: OrbitControls;
  /** Which way a following camera looks, in radians about the vertical. */
  private heading = 0;
  private pitch = 0;

  constructor(canvas: HTMLElement | null, hasBall = false) {
    this.hasBall = hasBall;
    this.following = hasBall ? "ball" : "chase";
    this.orbit = new OrbitControls(this.lens, canvas);
    this.orbit.target = this.focus;
    this.orbit.maxDistance = SKY_RADIUS / 3;
    this.orbit.maxTargetRadius = FURTHEST_FOCUS;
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

  /** Moves the free camera and its focus over the ground, by so many presses of a key. */
  slide(right: number, forward: number): void {
    const { lens, focus } = this;
    // This measures the bearing anew, after another mode has moved the lens.
    this.orbit.update();
    const step = new Vector3(right, 0, -forward).applyAxisAngle(UP, this.orbit.getAzimuthalAngle());
    step.multiplyScalar(NUDGE * lens.position.distanceTo(focus));
    for (const point of [lens.position, focus]) point.add(step);
  }

  /** Moves the free camera round its focus and towards it, by so many presses of a key. */
  circle(left: number, up: number, nearer: number): void {
    this.orbit.rotateLeft(NUDGE * left);
    const wasAboveFloor = this.lens.position.y >= LOWEST_EYE;
    this.orbit.rotateUp(NUDGE * up);
    if (wasAboveFloor && this.lens.position.y < LOWEST_EYE) this.orbit.rotateUp(-NUDGE * up);
    this.orbit.dollyIn(Math.exp(-NUDGE * nearer));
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
    const car = frame.cars[this.slot];
    // With no ball, the followed car takes its place in the picture.
    const ball = toPoint(this.hasBall ? frame.ball.position : (car?.pose.position ?? [0, 0, 0]));
    // A ball that has fallen through the floor is not followed down.
    if (frame.tiles) ball.y = Math.max(ball.y, 0);
    if (this.mode === "free") this.orbit.update();
    else if (this.mode === "broadcast" || !car) this.broadcast(frame.cars, ball, seconds);
    else this.follow(car, ball, seconds);
    this.aim();
  }

  /** As `update`, for a scene with no cars: unless the camera is free, it keeps `action` in the picture. */
  hold(action: Sphere, seconds: number): void {
    const { lens, focus } = this;
    this.orbit.maxDistance = FURTHEST_OVERLOOK;
    if (this.mode === "free") this.orbit.update();
    else this.overlook(action, seconds);
    // Bodies are from centimetres to tens of metres across, so the range of depths follows the shot.
    const distance = Math.max(lens.position.distanceTo(focus), 1);
    [lens.near, lens.far] = [distance / 50, Math.max(8 * distance, 10_000)];
    this.aim();
  }

  private overlook({ center, radius }: Sphere, seconds: number): void {
    const { lens, focus } = this;
    lens.fov = OVERLOOK_FIELD;
    const slope = Math.tan(MathUtils.degToRad(OVERLOOK_FIELD / 2)) * Math.min(lens.aspect, 1);
    const distance = MathUtils.lerp(lens.position.distanceTo(focus), radius / slope, easing(2, seconds));
    // Easing alone would let a fast body outrun the picture.
    const lag = focus
      .clone()
      .sub(center)
      .multiplyScalar(1 - easing(3, seconds));
    focus.copy(center).add(lag.clampLength(0, 0.6 * distance * slope));
    lens.position.copy(focus).addScaledVector(OVERLOOK, distance);
  }

  private aim(): void {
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
    const atBall = this.mode === "ball" && this.hasBall;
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
