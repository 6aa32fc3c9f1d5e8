import {
  type BufferGeometry,
  DataTexture,
  DodecahedronGeometry,
  EdgesGeometry,
  Group,
  IcosahedronGeometry,
  LinearFilter,
  LinearMipmapLinearFilter,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
  SRGBColorSpace,
  Vector3,
} from "three";
import { Aura } from "./aura.ts";
import { HITBOX_COLOUR } from "./car.ts";
import type { ChargeFrame, Triple } from "./model.ts";
import { TEAM_COLOUR } from "./space.ts";

const [WIDTH, HEIGHT] = [512, 256];

function cornersOf(solid: BufferGeometry): Vector3[] {
  const { count, array } = solid.getAttribute("position");
  const all = Array.from({ length: count }, (_, index) => new Vector3().fromArray(array, index * 3));
  return all.filter((corner, index) => all.findIndex((other) => other.distanceTo(corner) < 0.01) === index);
}

interface Texel {
  pentagon: boolean;
  /** 1 on a seam between panels, 0 away from it. */
  seam: number;
}

/** A football's 32 panels are the regions nearest to the corners of an icosahedron and of its dual. */
function panels(): Texel[] {
  const pentagons = cornersOf(new IcosahedronGeometry()).map((centre) => centre.multiplyScalar(0.974));
  const centres = [...pentagons, ...cornersOf(new DodecahedronGeometry())];
  const direction = new Vector3();
  return Array.from({ length: WIDTH * HEIGHT }, (_, index) => {
    const [column, row] = [(index % WIDTH) + 0.5, Math.floor(index / WIDTH) + 0.5];
    direction.setFromSphericalCoords(1, (row / HEIGHT) * Math.PI, (column / WIDTH) * 2 * Math.PI);
    let [best, second, nearest] = [-1, -1, 0];
    for (let panel = 0; panel < centres.length; panel++) {
      const closeness = centres[panel].dot(direction);
      second = Math.max(second, Math.min(best, closeness));
      if (closeness > best) nearest = panel;
      best = Math.max(best, closeness);
    }
    return { pentagon: nearest < pentagons.length, seam: 1 - MathUtils.smoothstep(best - second, 0.006, 0.018) };
  });
}

function paint(texels: Texel[], colour: (texel: Texel) => Triple): DataTexture {
  const pixels = new Uint8Array(texels.length * 4).fill(255);
  for (const [index, texel] of texels.entries()) pixels.set(colour(texel), index * 4);
  const texture = new DataTexture(pixels, WIDTH, HEIGHT);
  texture.colorSpace = SRGBColorSpace;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}

export class Ball extends Group {
  readonly hitbox: LineSegments;
  private readonly leather: MeshStandardMaterial;
  private readonly aura: Aura;

  constructor(radius: number) {
    super();
    const texels = panels();
    const map = paint(texels, ({ pentagon, seam }) => {
      const grey = MathUtils.lerp(pentagon ? 38 : 225, 30, seam);
      return [grey, grey + 3, grey + 12];
    });
    const emissiveMap = paint(texels, ({ pentagon, seam }) =>
      pentagon ? [90 * seam, 220 * seam, 255 * seam] : [60 - 60 * seam, 62 - 60 * seam, 70 - 60 * seam],
    );
    this.leather = new MeshStandardMaterial({ map, emissiveMap, emissive: 0xffffff, roughness: 0.4, metalness: 0.15 });
    const cage = new EdgesGeometry(new IcosahedronGeometry(radius * 1.02, 2));
    this.hitbox = new LineSegments(cage, new LineBasicMaterial({ color: HITBOX_COLOUR }));
    this.aura = new Aura(radius);
    this.add(new Mesh(new SphereGeometry(radius, 40, 24), this.leather), this.aura, this.hitbox);
  }

  showCharge(charge: ChargeFrame | undefined): void {
    this.leather.color.set(charge ? TEAM_COLOUR[charge.team] : 0xffffff);
    this.aura.update(charge);
  }
}
