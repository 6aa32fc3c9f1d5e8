// A car's shell, modelled in a unit box (x from tail 0 to nose 1, y from sill 0 to roof 1, z from -1 to 1) and
// stretched to its hitbox, so that any custom preset gets a body that fits.

import {
  BoxGeometry,
  BufferGeometry,
  CatmullRomCurve3,
  type Color,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Triple } from "./model.ts";

export const CARBON = new MeshStandardMaterial({ color: 0x15171c, roughness: 0.65, metalness: 0.2 });
const GLASS = new MeshStandardMaterial({ color: 0x0a1220, roughness: 0.12, metalness: 0.7 });
const STRIPE = new MeshStandardMaterial({ color: 0xf2f4f8, roughness: 0.35 });
const HEADLIGHT = new MeshBasicMaterial({ color: 0xeaf6ff, toneMapped: false });
const TAIL_LIGHT = new MeshBasicMaterial({ color: 0xff2a2a, toneMapped: false });

/** A cross-section: its x, half width and top. */
type Rib = Triple;

/** A smooth hull through `ribs`, with a flat underside at `bottom`, centred on `z`. */
function hull(ribs: Rib[], bottom: number, z = 0): BufferGeometry {
  const around = 20;
  const rounded = (value: number) => Math.sign(value) * Math.abs(value) ** 0.5;
  const smooth = new CatmullRomCurve3(ribs.map((rib) => new Vector3(...rib))).getPoints(ribs.length * 3);
  const capped = [smooth[0].clone().setY(0), ...smooth, smooth[smooth.length - 1].clone().setY(0)];
  const points = capped.flatMap(({ x, y: halfWidth, z: top }) =>
    Array.from({ length: around }, (_, step) => {
      const angle = (step / around) * 2 * Math.PI;
      const y = bottom + ((top - bottom) * (1 + rounded(Math.sin(angle)))) / 2;
      return new Vector3(x, y, z + halfWidth * rounded(Math.cos(angle)));
    }),
  );
  const indices = points.slice(around).flatMap((_, here) => {
    const next = here - (here % around) + ((here + 1) % around);
    return [here, here + around, next, next, here + around, next + around];
  });
  const geometry = new BufferGeometry().setFromPoints(points).setIndex(indices);
  geometry.computeVertexNormals();
  return geometry;
}

function block(centre: Triple, size: Triple): BufferGeometry {
  return new BoxGeometry(...size).translate(...centre).deleteAttribute("uv");
}

function mirrored(part: (side: number) => BufferGeometry): BufferGeometry[] {
  return [part(-1), part(1)];
}

// biome-ignore format: one table a part
const RIBS = {
  tub: [[0.03, 0.5, 0.52], [0.12, 0.62, 0.63], [0.4, 0.66, 0.62], [0.68, 0.6, 0.55], [0.9, 0.55, 0.42], [1, 0.42, 0.24]],
  cabin: [[0.12, 0.3, 0.6], [0.26, 0.44, 0.88], [0.42, 0.47, 0.95], [0.56, 0.46, 0.85], [0.74, 0.36, 0.52]],
  roof: [[0.17, 0.24, 0.76], [0.27, 0.36, 0.92], [0.41, 0.38, 0.98], [0.52, 0.34, 0.93]],
  bonnetStripe: [[0.7, 0.13, 0.555], [0.8, 0.12, 0.51], [0.9, 0.11, 0.435], [0.995, 0.1, 0.27]],
  rearFender: [[0.02, 0.14, 0.5], [0.1, 0.23, 0.62], [0.24, 0.25, 0.64], [0.36, 0.19, 0.56], [0.46, 0.06, 0.46]],
  frontFender: [[0.62, 0.06, 0.4], [0.72, 0.2, 0.5], [0.82, 0.23, 0.52], [0.92, 0.2, 0.45], [0.97, 0.13, 0.37]],
} satisfies Record<string, Rib[]>;

export function bodywork(colour: Color): Group {
  const paint = new MeshStandardMaterial({ color: colour, roughness: 0.3, metalness: 0.45 });
  paint.emissive.copy(colour).multiplyScalar(0.12);
  const painted = [
    hull(RIBS.tub, 0.04),
    hull(RIBS.roof, 0.74),
    ...mirrored((side) => hull(RIBS.rearFender, 0.42, side * 0.74)),
    ...mirrored((side) => hull(RIBS.frontFender, 0.32, side * 0.72)),
    ...mirrored((side) => block([0.04, 0.92, side * 0.84], [0.16, 0.16, 0.04])),
  ];
  const trim = [
    block([0.04, 0.93, 0], [0.13, 0.035, 1.66]),
    block([0.94, 0.06, 0], [0.14, 0.05, 1.3]),
    block([0.52, 0.1, 0], [0.32, 0.12, 1.55]),
    block([0.04, 0.24, 0], [0.08, 0.26, 0.7]),
    ...mirrored((side) => block([0.06, 0.74, side * 0.36], [0.04, 0.38, 0.05])),
  ];
  const parts: [Material, BufferGeometry[]][] = [
    [paint, painted],
    [CARBON, trim],
    [GLASS, [hull(RIBS.cabin, 0.4)]],
    [STRIPE, [hull(RIBS.bonnetStripe, 0.2), block([0.39, 0.97, 0], [0.16, 0.03, 0.24])]],
    [HEADLIGHT, mirrored((side) => block([0.962, 0.36, side * 0.72], [0.03, 0.06, 0.26]))],
    [TAIL_LIGHT, mirrored((side) => block([0.02, 0.47, side * 0.56], [0.02, 0.05, 0.56]))],
  ];
  return new Group().add(...parts.map(([material, pieces]) => new Mesh(mergeGeometries(pieces), material)));
}
