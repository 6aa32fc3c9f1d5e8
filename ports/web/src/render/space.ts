// The game is drawn left-handed with z up, and three.js is right-handed with y up: swapping y and z converts both.

import { Color, type Object3D, Quaternion, Vector3 } from "three";
import type { Pose, Quadruple, Team, Triple } from "./model.ts";

export const TEAM_COLOUR: Record<Team, Color> = { blue: new Color(0x1f7bff), orange: new Color(0xff7417) };

export function toPoint([x, y, z]: Triple): Vector3 {
  return new Vector3(x, z, y);
}

export function fromPoint({ x, y, z }: Vector3): Triple {
  return [x, z, y];
}

export function toRotation([x, y, z, w]: Quadruple): Quaternion {
  return new Quaternion(-x, -z, -y, w).normalize();
}

export function place(object: Object3D, pose: Pose): void {
  object.position.copy(toPoint(pose.position));
  object.quaternion.copy(toRotation(pose.orientation));
}
