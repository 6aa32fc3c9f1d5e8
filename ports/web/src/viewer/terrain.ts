// A level's planes and meshes. Only their free sides are solid, so a camera outside looks straight in.

import {
  BufferGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshLambertMaterial,
  type MeshLambertMaterialParameters,
  Plane,
  Vector3,
} from "three";
import { toPoint } from "../render/space.ts";
import type { Level } from "./film.ts";
import { facets } from "./forms.ts";

/** How far a plane is drawn, in uu: well beyond where a body can go. */
const PLANE_REACH = 400_000;
/** A plane whose normal points up by less than this is a wall or a ceiling, and would hide the scene if it were solid. */
const LEAST_FLOOR_RISE = 0.3;

/** Lines at each 1 m and 10 m, which give the scale and fade where they would crowd. */
const GRID = /* glsl */ `
  varying vec3 point;
  float grid(float pitch) {
    vec3 cells = point / pitch, pixel = max(fwidth(cells), 1e-6);
    vec3 lines = (1.0 - min(abs(fract(cells - 0.5) - 0.5) / pixel, 1.0)) * smoothstep(0.2, 0.02, pixel);
    // A surface that lies across an axis has no lines along that one.
    lines *= step(abs(normalize(cross(dFdx(point), dFdy(point)))), vec3(0.75));
    return max(lines.x, max(lines.y, lines.z));
  }`;

function ruled(options: MeshLambertMaterialParameters): MeshLambertMaterial {
  const material = new MeshLambertMaterial(options);
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `varying vec3 point;\n${shader.vertexShader.replace("void main() {", "$& point = position;")}`;
    const painted = `$&
      float line = 0.5 * grid(100.0) + 0.5 * grid(1000.0);
      diffuseColor.rgb *= 1.0 + 1.3 * line;
      diffuseColor.a *= 1.0 + 3.0 * line;`;
    shader.fragmentShader = `${GRID}\n${shader.fragmentShader.replace("#include <color_fragment>", painted)}`;
  };
  return material;
}

/** The part of a convex polygon that is on the free side of a plane. */
function clipped(polygon: Vector3[], plane: Plane): Vector3[] {
  return polygon.flatMap((corner, index) => {
    const next = polygon[(index + 1) % polygon.length];
    // With a little slack, so that a plane does not cut away itself or its twin.
    const [here, there] = [corner, next].map((point) => plane.distanceToPoint(point) + 0.01);
    const crossing = here * there < 0 ? [corner.clone().lerp(next, here / (here - there))] : [];
    return here >= 0 ? [corner, ...crossing] : crossing;
  });
}

/** What the other planes leave of one. It is in tiles that grow outwards, as huge triangles lose precision. */
function faceOf(plane: Plane, all: Plane[]): BufferGeometry {
  const u = new Vector3(...(Math.abs(plane.normal.x) < 0.9 ? [1, 0, 0] : [0, 1, 0]));
  u.projectOnPlane(plane.normal).normalize();
  const [v, origin] = [plane.normal.clone().cross(u), plane.coplanarPoint(new Vector3())];
  const inner = Array.from({ length: 17 }, (_, index) => (index - 8) * 4000);
  const edges = [-PLANE_REACH, -80_000, ...inner, 80_000, PLANE_REACH];
  const corner = (i: number, j: number) => origin.clone().addScaledVector(u, edges[i]).addScaledVector(v, edges[j]);
  const places = [...edges.keys()].slice(1);
  const tiles = places.flatMap((i) =>
    places.map((j) => [corner(i - 1, j - 1), corner(i, j - 1), corner(i, j), corner(i - 1, j)]),
  );
  const fan = (polygon: Vector3[]) => polygon.slice(2).flatMap((last, index) => [polygon[0], polygon[index + 1], last]);
  const geometry = new BufferGeometry().setFromPoints(tiles.flatMap((tile) => fan(all.reduce(clipped, tile))));
  geometry.computeVertexNormals();
  return geometry;
}

export function terrainOf({ planes, surface }: Level): Group {
  // Planes give way to a mesh that lies in them.
  const floor = ruled({ color: 0x4b566c, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 });
  const glass = ruled({ color: 0x6f8fc4, transparent: true, opacity: 0.07, depthWrite: false, side: DoubleSide });
  const all = planes.map(({ point, normal }) =>
    new Plane().setFromNormalAndCoplanarPoint(toPoint(normal).normalize(), toPoint(point)),
  );
  const group = new Group();
  for (const plane of all) {
    const isFloor = plane.normal.y >= LEAST_FLOOR_RISE;
    group.add(Object.assign(new Mesh(faceOf(plane, all), isFloor ? floor : glass), { receiveShadow: isFloor }));
  }
  return group.add(Object.assign(new Mesh(facets(surface), ruled({ color: 0x6b7894 })), { receiveShadow: true }));
}
