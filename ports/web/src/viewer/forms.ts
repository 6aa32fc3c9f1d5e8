// The geometry of each kind of shape. Shapes that differ only in size share one, so that they are drawn at once.

import { BoxGeometry, BufferGeometry, CapsuleGeometry, Float32BufferAttribute, SphereGeometry, Vector3 } from "three";
import { trianglesOf } from "../render/arena.ts";
import { toPoint } from "../render/space.ts";
import type { Piece } from "./film.ts";

export interface Form {
  /** The same for all shapes that share the geometry. */
  name: string;
  make(): BufferGeometry;
  scale: Vector3;
  /** How far it reaches from its middle, in uu. */
  reach: number;
}

/** Shades every other eighth of a round shape, which would otherwise not be seen to turn. */
function chequered(round: BufferGeometry): BufferGeometry {
  const geometry = round.toNonIndexed();
  const { array, count } = geometry.getAttribute("position");
  const shades = new Float32Array(count * 3);
  for (let start = 0; start < shades.length; start += 9) {
    const [x, y, z] = [start, start + 1, start + 2].map((at) => array[at] + array[at + 3] + array[at + 6]);
    shades.fill(x * y * z > 0 ? 1 : 0.4, start, start + 9);
  }
  return geometry.setAttribute("color", new Float32BufferAttribute(shades, 3));
}

function plain(geometry: BufferGeometry): BufferGeometry {
  const shades = new Float32Array(geometry.getAttribute("position").count * 3).fill(1);
  return geometry.setAttribute("color", new Float32BufferAttribute(shades, 3));
}

/** Flat triangles, from nine of the game's coordinates each. */
export function facets(coordinates: number[]): BufferGeometry {
  const geometry = new BufferGeometry().setFromPoints(trianglesOf(coordinates).flat());
  geometry.computeVertexNormals();
  return geometry;
}

export function formOf(piece: Piece, hulls: number[][]): Form {
  switch (piece.form) {
    case "sphere": {
      const make = () => chequered(new SphereGeometry(1, 24, 12));
      return { name: "sphere", make, scale: new Vector3().setScalar(piece.radius), reach: piece.radius };
    }
    case "cuboid": {
      const make = () => plain(new BoxGeometry(2, 2, 2));
      return { name: "cuboid", make, scale: toPoint(piece.half), reach: Math.hypot(...piece.half) };
    }
    case "capsule": {
      const { radius, halfLength } = piece;
      const length = ((2 * halfLength) / radius).toFixed(2);
      const make = () => chequered(new CapsuleGeometry(1, Number(length), 5, 16, 2));
      return { name: `capsule ${length}`, make, scale: new Vector3().setScalar(radius), reach: radius + halfLength };
    }
    case "hull": {
      const corners = trianglesOf(hulls[piece.hull]).flat();
      const reach = Math.max(0, ...corners.map((corner) => corner.length()));
      const make = () => plain(facets(hulls[piece.hull]));
      return { name: `hull ${piece.hull}`, make, scale: new Vector3(1, 1, 1), reach };
    }
  }
}
