import { BufferAttribute, BufferGeometry, type Color, DoubleSide, Mesh, MeshBasicMaterial, Vector3 } from "three";
import { LUMINOUS } from "./shading.ts";

/** How long a trail lasts. */
export const TRAIL_TICKS = 72;
/** Ticks between the samples that are kept. */
export const TRAIL_STEP = 3;
const CAPACITY = TRAIL_TICKS / TRAIL_STEP + 2;
/** Nothing moves this fast, in uu a tick: such a jump is a kickoff or a respawn. */
const TELEPORT_SPEED = 100;

interface Sample {
  time: number;
  point: Vector3;
  strength: number;
}

/** A ribbon of light that always faces the camera: bright along its spine, clear at both edges. */
export class Trail extends Mesh {
  colour: Color;
  private samples: Sample[] = [];
  private readonly positions = new BufferAttribute(new Float32Array(CAPACITY * 9), 3);
  private readonly colours = new BufferAttribute(new Float32Array(CAPACITY * 12), 4);
  private readonly halfWidth: number;

  constructor(colour: Color, halfWidth: number) {
    super(new BufferGeometry(), new MeshBasicMaterial({ ...LUMINOUS, vertexColors: true, side: DoubleSide }));
    this.colour = colour;
    this.halfWidth = halfWidth;
    this.frustumCulled = false;
    const strip = [0, 1, 3, 1, 4, 3, 1, 2, 4, 2, 5, 4];
    const indices = Array.from({ length: CAPACITY - 1 }, (_, row) => strip.map((corner) => row * 3 + corner));
    this.geometry.setIndex(indices.flat()).setAttribute("position", this.positions).setAttribute("color", this.colours);
  }

  extend(time: number, point: Vector3, strength: number): void {
    const [head, neck] = this.samples;
    const reach = TELEPORT_SPEED * Math.max(time - (head?.time ?? time), 1);
    if (head && (time < head.time || point.distanceTo(head.point) > reach)) this.samples = [];
    else if (neck && (head.time - neck.time < TRAIL_STEP || time === head.time)) this.samples.shift();
    this.samples.unshift({ time, point, strength });
    this.samples = this.samples.filter((sample) => time - sample.time <= TRAIL_TICKS).slice(0, CAPACITY);
  }

  turnTo(eye: Vector3): void {
    for (const [row, { time, point, strength }] of this.samples.entries()) {
      const life = 1 - (this.samples[0].time - time) / TRAIL_TICKS;
      const [ahead, behind] = [this.samples[row - 1]?.point ?? point, this.samples[row + 1]?.point ?? point];
      const across = new Vector3().subVectors(ahead, behind).cross(point.clone().sub(eye));
      across.setLength(this.halfWidth * (0.4 + 0.6 * life));
      // A chase camera sits inside the trail, which must not fog its view.
      const clearance = Math.min(1, (point.distanceTo(eye) / 500) ** 2);
      const { r, g, b } = this.colour.clone().addScalar(0.25 * life ** 4);
      for (const side of [-1, 0, 1]) {
        const vertex = row * 3 + side + 1;
        this.positions.setXYZ(vertex, ...point.clone().addScaledVector(across, side).toArray());
        this.colours.setXYZW(vertex, r, g, b, side === 0 ? strength * life * clearance : 0);
      }
    }
    this.geometry.setDrawRange(0, Math.max(0, this.samples.length - 1) * 12);
    this.positions.needsUpdate = this.colours.needsUpdate = true;
  }
}
