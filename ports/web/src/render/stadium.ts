// Scenery outside the glass: sky, stands and floodlights, fitted round whatever arena is played.

import {
  BackSide,
  type Box3,
  BufferGeometry,
  CircleGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshBasicMaterial,
  SphereGeometry,
  Vector2,
  Vector3,
} from "three";
import { halo, shaded } from "./shading.ts";

export const SKY_RADIUS = 60_000;
const SEGMENTS = 96;
/** The bowl's outline is a superellipse. At 1 it would be an ellipse, and near 0 a rectangle. */
const ROUNDNESS = 0.45;
/** The least room between the arena and the front row along each axis, in uu. */
const WALKWAY = 200;
/** Of the ground under the arena, in uu. With a pit it lies deeper than a ball falls, so that it hides none. */
const [GROUND_DEPTH, PIT_DEPTH] = [30, 1500];

const SKY = /* glsl */ `
  vec4 shade() {
    vec3 view = normalize(point);
    float up = max(view.y, 0.0);
    vec3 dusk = mix(vec3(0.03, 0.11, 0.36), vec3(0.42, 0.12, 0.13), smoothstep(-0.6, 1.0, view.z));
    vec2 at = view.xz / (1.0 + up) * 170.0;
    float star = step(0.985, random(floor(at))) * smoothstep(0.22, 0.0, length(fract(at) - 0.5));
    return vec4(vec3(0.006, 0.009, 0.032) + dusk * exp(-up * 4.5) + star * up * 1.4, 1.0);
  }`;

const CROWD = /* glsl */ `
  vec4 shade() {
    vec2 at = chart / vec2(52.0, 84.0), seat = floor(at), inSeat = fract(at) - 0.5;
    float pick = random(seat), sharp = smoothstep(1.1, 0.35, length(fwidth(at)));
    inSeat.x += 0.25 * (random(seat + 3.0) - 0.5);
    vec3 shirt = pick < 0.55 ? teamTint() : pick < 0.8 ? vec3(0.55, 0.58, 0.7) : vec3(0.12);
    float body = smoothstep(0.42, 0.3, length(inSeat + vec2(0.0, 0.14)));
    float head = smoothstep(0.2, 0.13, length((inSeat - vec2(0.0, 0.3)) * vec2(0.9, 1.3)));
    vec3 fan = mix(shirt * body, vec3(0.5, 0.33, 0.25), head) * (0.05 + 0.3 * pow(random(seat + 7.0), 2.0));
    vec3 colour = mix(teamTint() * 0.036 + 0.009, fan, sharp);
    float aisle = stroke(mod(chart.x, 1560.0) - 780.0, 52.0);
    return vec4(mix(colour, vec3(0.018, 0.02, 0.03), aisle) + vec3(0.007, 0.009, 0.018), 1.0);
  }`;

const RIBBON = /* glsl */ `
  vec4 shade() {
    float chevron = stroke(mod(chart.x + abs(chart.y - 90.0), 420.0) - 210.0, 70.0) * stroke(chart.y - 90.0, 50.0);
    float edges = stroke(abs(chart.y - 90.0) - 82.0, 8.0);
    return vec4(teamTint() * (0.09 + 0.5 * chevron + edges) + 0.1 * edges, 1.0);
  }`;

interface Outline {
  bounds: Box3;
  corners: Vector3[];
}

/** A point on the bowl's outline, `outward` uu behind the front row. */
function onBowl(front: Vector2, turn: number, outward: number, height: number): Vector3 {
  const squared = (value: number) => Math.sign(value) * Math.abs(value) ** ROUNDNESS;
  const angle = turn * 2 * Math.PI;
  const [x, z] = [squared(Math.cos(angle)), squared(Math.sin(angle))];
  return new Vector3(x * (front.x + outward), height, z * (front.y + outward));
}

/** Distance behind the front row, and height. */
type Rim = [number, number];

/** A strip round the bowl. Its chart is in uu: along the bowl, and up the strip. */
function band(front: Vector2, lower: Rim, upper: Rim): BufferGeometry {
  const rise = Math.hypot(upper[0] - lower[0], upper[1] - lower[1]);
  const points: Vector3[] = [];
  const chart: number[] = [];
  const indices: number[] = [];
  let along = 0;
  for (let step = 0; step <= SEGMENTS; step++) {
    const foot = onBowl(front, step / SEGMENTS, ...lower);
    along += foot.distanceTo(points.at(-2) ?? foot);
    points.push(foot, onBowl(front, step / SEGMENTS, ...upper));
    chart.push(along, 0, along, rise);
    if (step < SEGMENTS) indices.push(...[0, 2, 1, 1, 2, 3].map((corner) => step * 2 + corner));
  }
  const geometry = new BufferGeometry().setFromPoints(points).setIndex(indices);
  return geometry.setAttribute("uv", new Float32BufferAttribute(chart, 2));
}

function stands(front: Vector2): Mesh[] {
  const [crowd, ribbon] = [shaded(CROWD), shaded(RIBBON)];
  const concrete = new MeshBasicMaterial({ color: 0x141a2b });
  const roof = new MeshBasicMaterial({ color: 0x10131f, side: DoubleSide });
  const lamps = new MeshBasicMaterial({ color: 0x9fb4e0 });
  return [
    new Mesh(band(front, [0, -30], [0, 330]), concrete),
    new Mesh(band(front, [0, 330], [1700, 1300]), crowd),
    new Mesh(band(front, [1700, 1300], [1700, 1480]), ribbon),
    new Mesh(band(front, [1700, 1480], [3300, 2800]), crowd),
    new Mesh(band(front, [3300, 2800], [3300, 2980]), ribbon),
    new Mesh(band(front, [3300, 2980], [3300, 3300]), concrete),
    new Mesh(band(front, [3300, 3300], [2000, 3600]), roof),
    new Mesh(band(front, [2000, 3600], [2000, 3630]), lamps),
  ];
}

function floodlights(front: Vector2): Group {
  const lights = new Group();
  const count = 28;
  for (let index = 0; index < count; index++) {
    const heading = ((index + 0.5) / count) * 2 * Math.PI;
    // Undoes the outline's squaring, which would crowd the lights into the corners.
    const spread = (value: number) => Math.sign(value) * Math.abs(value) ** (1 / ROUNDNESS);
    const turn = Math.atan2(spread(Math.sin(heading)), spread(Math.cos(heading))) / (2 * Math.PI);
    for (const glare of [halo(0x8fb0ff, 2200, 0.4), halo(0xffffff, 620), halo(0xffffff, 420)]) {
      glare.position.copy(onBowl(front, turn, 1900, 3560));
      lights.add(glare);
    }
  }
  return lights;
}

/** How far the front row is from the centre, across and along the arena, so that it clears every corner. */
function frontRow({ bounds, corners }: Outline): Vector2 {
  const reach = bounds.max.clone().max(bounds.min.clone().negate());
  const front = new Vector2(reach.x + 700, reach.z + 350);
  const term = (at: number, half: number) => ((Math.abs(at) + WALKWAY) / half) ** (2 / ROUNDNESS);
  const most = corners.reduce((most, { x, z }) => Math.max(most, term(x, front.x) + term(z, front.y)), 1);
  return front.multiplyScalar(most ** (ROUNDNESS / 2));
}

export function stadium(arena: Outline, hasPit: boolean): Group {
  const front = frontRow(arena);
  const sky = new Mesh(new SphereGeometry(SKY_RADIUS, 24, 12), shaded(SKY, {}, { side: BackSide }));
  const apron = new Mesh(new CircleGeometry(SKY_RADIUS, 24), new MeshBasicMaterial({ color: 0x0d111d }));
  apron.rotateX(-Math.PI / 2).position.y = arena.bounds.min.y - (hasPit ? PIT_DEPTH : GROUND_DEPTH);
  // Drawn after everything solid, so that only their visible pixels cost anything.
  sky.renderOrder = apron.renderOrder = 1;
  return new Group().add(sky, apron, floodlights(front), ...stands(front));
}
