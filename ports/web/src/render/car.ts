import {
  BoxGeometry,
  type Color,
  ConeGeometry,
  CylinderGeometry,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  TorusGeometry,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { bodywork, CARBON } from "./bodywork.ts";
import { type CarFrame, type CarShape, TICK_RATE, type WheelShape } from "./model.ts";
import { halo, LUMINOUS } from "./shading.ts";
import { place, TEAM_COLOUR, toPoint } from "./space.ts";

export const HITBOX_COLOUR = 0x7dffb0;
const TYRE_WIDTH = 15;
/** How far the springs give under a parked car, in uu. */
const SAG = 1.8;
const STEER_ANGLE = 0.45;
const ALLOY = new MeshStandardMaterial({ color: 0xc8ced8, roughness: 0.3, metalness: 0.9 });

class Wheel extends Group {
  private readonly shape: WheelShape;

  constructor(shape: WheelShape, halfTrack: number, colour: Color) {
    super();
    this.shape = shape;
    const [x, y, z] = shape.mount;
    const { radius } = shape;
    // The rays are cast well inside the hitbox; the tyres are drawn at its sides, where the eye expects them.
    this.position.set(x, z - shape.restLength + radius + SAG, Math.sign(y) * halfTrack);
    const tyre = new CylinderGeometry(radius, radius, TYRE_WIDTH, 20).rotateX(Math.PI / 2);
    const rim = new TorusGeometry(radius * 0.68, 0.9, 5, 20).translate(0, 0, (Math.sign(y) * TYRE_WIDTH) / 2);
    const spokes = [0, 1, 2].map((turn) => new BoxGeometry(radius * 1.3, 2, TYRE_WIDTH + 1).rotateZ(turn * 1.047));
    this.add(new Mesh(tyre, CARBON), new Mesh(mergeGeometries(spokes), ALLOY));
    this.add(new Mesh(rim, new MeshBasicMaterial({ color: colour.clone().addScalar(0.15), toneMapped: false })));
  }

  update(steer: number, travelled: number): void {
    const steers = this.shape.mount[0] > 0;
    this.rotation.set(0, steers ? -steer * STEER_ANGLE : 0, -travelled / this.shape.radius);
  }
}

function flame(colour: Color): Group {
  const cone = (radius: number, length: number, color: Color | number, opacity: number) =>
    new Mesh(
      new ConeGeometry(radius, length, 12, 1, true).rotateZ(Math.PI / 2).translate(-length / 2, 0, 0),
      new MeshBasicMaterial({ ...LUMINOUS, color, opacity }),
    );
  return new Group().add(cone(12, 120, colour, 0.6), cone(8, 80, 0xffc978, 0.6), cone(5, 48, 0xffffff, 0.9));
}

export class Car extends Group {
  readonly hitbox: LineSegments;
  private readonly sprung = new Group();
  private readonly exhaust = new Group();
  private readonly wheels: Wheel[];
  private travelled = 0;
  private time = 0;

  constructor(shape: CarShape) {
    super();
    const colour = TEAM_COLOUR[shape.team];
    const [size, centre] = [toPoint(shape.hitboxSize), toPoint(shape.hitboxCentre)];
    this.wheels = shape.wheels.map((wheel) => new Wheel(wheel, (size.z - TYRE_WIDTH) / 2, colour));

    const sill = Math.min(...this.wheels.map((wheel) => wheel.position.y)) - 5;
    const shell = bodywork(colour);
    shell.position.set(centre.x - size.x / 2, sill, centre.z);
    shell.scale.set(size.x, centre.y + size.y / 2 - sill, size.z / 2);
    this.exhaust.position.copy(shell.position).y += shell.scale.y * 0.28;
    this.exhaust.add(flame(colour), halo(colour, 190), halo(0xffffff, 70));

    const outline = new EdgesGeometry(new BoxGeometry(...size.toArray()).translate(...centre.toArray()));
    this.hitbox = new LineSegments(outline, new LineBasicMaterial({ color: HITBOX_COLOUR, depthTest: false }));
    this.hitbox.renderOrder = 2;
    this.add(this.sprung.add(shell, this.exhaust), this.hitbox, ...this.wheels);
  }

  update(car: CarFrame, time: number): void {
    place(this, car.pose);
    this.visible = !car.demolished;
    this.sprung.rotation.set(car.lean[1], 0, car.lean[0]);
    this.exhaust.visible = car.boosting;
    this.exhaust.scale.x = 1 + 0.18 * Math.sin(time * 1.7);
    this.travelled += (car.forwardSpeed * (time - this.time)) / TICK_RATE;
    this.time = time;
    for (const wheel of this.wheels) wheel.update(car.steer, this.travelled);
  }

  /** Where the boost trail starts. */
  nozzle(): Vector3 {
    return this.exhaust.getWorldPosition(new Vector3());
  }
}
