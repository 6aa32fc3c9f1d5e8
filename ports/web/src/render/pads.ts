import { CylinderGeometry, Group, Mesh, MeshBasicMaterial, RingGeometry, SphereGeometry } from "three";
import type { PadShape } from "./model.ts";
import { halo } from "./shading.ts";
import { toPoint } from "./space.ts";

const AMBER = 0xffb52e;
const BASE = new MeshBasicMaterial({ color: 0x1b212c });
/** On ice a dark disc would be taken for the puck. */
const PALE_BASE = new MeshBasicMaterial({ color: 0x66788c });
const LIGHT = new MeshBasicMaterial({ color: AMBER, toneMapped: false });
const ORB = new MeshBasicMaterial({ color: 0xffe2a0, toneMapped: false });
/** A pad's position is the centre of its pickup zone, this far above its base, in uu. */
const ZONE_HEIGHT = 70;

export class Pad extends Group {
  /** The part that goes dark while the pad recharges. */
  readonly charge = new Group();

  constructor({ position, big }: PadShape, isOnIce: boolean) {
    super();
    const radius = big ? 85 : 44;
    this.position.copy(toPoint(position)).y -= ZONE_HEIGHT;
    const ring = (inner: number, outer: number) =>
      new Mesh(new RingGeometry(radius * inner, radius * outer, 24).rotateX(-Math.PI / 2).translate(0, 4.5, 0), LIGHT);
    const glow = halo(AMBER, big ? 400 : 120, big ? 0.9 : 0.45);
    glow.position.y = big ? 80 : 22;
    this.charge.add(ring(0.62, 0.78), glow);
    this.charge.add(big ? new Mesh(new SphereGeometry(30, 16, 10).translate(0, 80, 0), ORB) : ring(0, 0.36));
    this.add(new Mesh(new CylinderGeometry(radius * 0.9, radius, 6, 24), isOnIce ? PALE_BASE : BASE), this.charge);
  }
}
