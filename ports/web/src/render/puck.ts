import {
  BoxGeometry,
  CylinderGeometry,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
} from "three";
import { HITBOX_COLOUR } from "./car.ts";
import type { PuckShape } from "./model.ts";

export class Puck extends Group {
  readonly hitbox: LineSegments;

  constructor({ radius, thickness }: PuckShape) {
    super();
    const disc = (across: number, thick: number, sides = 40) =>
      new CylinderGeometry(radius * across, radius * across, thickness * thick, sides);
    const rubber = new MeshStandardMaterial({ color: 0x15171c, roughness: 0.7 });
    const light = new MeshBasicMaterial({ color: 0x7fe3ff });
    // The band shows it against the night, and the bar across each face shows its spin.
    const [band, bar] = [disc(1.01, 0.16), new BoxGeometry(radius * 1.3, thickness * 1.03, radius * 0.14)];
    const cage = new EdgesGeometry(disc(1.02, 1.04, 20));
    this.hitbox = new LineSegments(cage, new LineBasicMaterial({ color: HITBOX_COLOUR }));
    this.add(new Mesh(disc(1, 1), rubber), new Mesh(band, light), new Mesh(bar, light), this.hitbox);
  }
}
