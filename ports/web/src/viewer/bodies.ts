import {
  Color,
  DoubleSide,
  DynamicDrawUsage,
  Group,
  InstancedMesh,
  Matrix4,
  MeshStandardMaterial,
  Vector3,
} from "three";
import { toPoint, toRotation } from "../render/space.ts";
import type { BodyKind, PackedBodies } from "./film.ts";
import { type Form, formOf } from "./forms.ts";
import { Path } from "./paths.ts";

/** Dynamic bodies take turns through their colours, so that neighbours can be told apart. */
export const COLOURS: Record<BodyKind | "Sensor", Color[]> = {
  Dynamic: [0xff8a2b, 0xf0483e, 0xffc93c, 0xff7d8f, 0xf2e2c2, 0xc9703a, 0xffb088].map((colour) => new Color(colour)),
  Kinematic: [new Color(0x3d9bff)],
  Fixed: [new Color(0x9aa3b5)],
  Sensor: [new Color(0x3dffa0)],
};
/** A scene has no more shapes at once. */
const MOST_SHAPES = 32_768;
const UNSCALED = new Vector3(1, 1, 1);

/** All shapes that have one geometry and one material. */
interface Batch {
  form: Form;
  sensor: boolean;
  shapes: number;
  mesh?: InstancedMesh;
}

export interface Body {
  path: Path;
  kind: BodyKind;
  /** How far its shapes reach from its position, in uu. */
  reach: number;
  colour: Color;
  pieces: { batch: Batch; onBody: Matrix4 }[];
}

/** The rigid bodies of a film, with one draw call for each form. */
export class Bodies extends Group {
  /** Those that are in the picture. */
  present: Body[] = [];
  private readonly all: Body[];
  private readonly meshes: InstancedMesh[];

  constructor({ looks, hulls, paths }: PackedBodies) {
    super();
    const batches = new Map<string, Batch>();
    const built = looks.map((look) => {
      let reach = 0;
      const pieces = look.map((piece) => {
        const [form, { pose, sensor }] = [formOf(piece, hulls), piece];
        const batch = batches.get(`${form.name} ${sensor}`) ?? { form, sensor, shapes: 0 };
        batches.set(`${form.name} ${sensor}`, batch);
        reach = Math.max(reach, Math.hypot(...pose.position) + form.reach);
        return {
          batch,
          onBody: new Matrix4().compose(toPoint(pose.position), toRotation(pose.orientation), form.scale),
        };
      });
      return { pieces, reach };
    });
    this.all = paths.map((path) => {
      const [{ kind, body, look }, colours] = [path, COLOURS[path.kind]];
      for (const { batch } of built[look].pieces) batch.shapes++;
      return { ...built[look], path: new Path(path), kind, colour: colours[body % colours.length] };
    });

    const solid = new MeshStandardMaterial({ vertexColors: true, roughness: 0.6 });
    const glass = new MeshStandardMaterial({ transparent: true, opacity: 0.2, depthWrite: false, side: DoubleSide });
    const used = [...batches.values()].filter(({ shapes }) => shapes > 0);
    this.meshes = used.map((batch) => {
      const { form, sensor, shapes } = batch;
      const mesh = new InstancedMesh(form.make(), sensor ? glass : solid, Math.min(shapes, MOST_SHAPES));
      mesh.instanceMatrix.setUsage(DynamicDrawUsage);
      mesh.setColorAt(0, COLOURS.Fixed[0]);
      batch.mesh = Object.assign(mesh, { frustumCulled: false, castShadow: !sensor, receiveShadow: !sensor });
      this.add(mesh);
      return mesh;
    });
  }

  /** Shows the bodies of `time`, in ticks. */
  moveTo(time: number): void {
    this.present = this.all.filter(({ path }) => path.moveTo(time));
    for (const mesh of this.meshes) mesh.count = 0;
    const [ofBody, ofShape] = [new Matrix4(), new Matrix4()];
    for (const { path, pieces, colour } of this.present) {
      ofBody.compose(path.position, path.rotation, UNSCALED);
      for (const { batch, onBody } of pieces) {
        const mesh = batch.mesh as InstancedMesh;
        mesh.setMatrixAt(mesh.count, ofShape.multiplyMatrices(ofBody, onBody));
        mesh.setColorAt(mesh.count++, batch.sensor ? COLOURS.Sensor[0] : colour);
      }
    }
    for (const mesh of this.meshes) {
      mesh.visible = mesh.count > 0;
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }
}
