import { Box3, BufferGeometry, Color, DoubleSide, Group, Mesh, Vector3, Vector4 } from "three";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import { ICE, TiledFloor, TURF } from "./floors.ts";
import { frames, IN_HOOP, NEON, pastLine, THROUGH_FLOOR } from "./goals.ts";
import type { Frame, Layout, Scenery, Triple } from "./model.ts";
import { LUMINOUS, shaded } from "./shading.ts";
import { TEAM_COLOUR, toPoint, toRotation } from "./space.ts";

/** The surface is solid up to this height in uu, and glass above. */
const RAIL_HEIGHT = 230;
const MAX_CARS = 8;
/** Too far away to cast a shadow or to light the glass. */
const NO_BALL = new Vector4(1e5, 0, 0, 1);
const NET_MATERIAL = { ...LUMINOUS, side: DoubleSide };

const SHARED = /* glsl */ `
  const float RAIL = ${RAIL_HEIGHT}.0;
  uniform vec4 ball;
  // The two axes that run along the surface.
  vec2 onSurface() {
    vec3 side = abs(facing);
    return side.y > 0.75 ? point.xz : vec2(side.x > 0.6 ? point.z : point.x, point.y);
  }`;

/** The shadows and the light of the cars and the ball. */
const BODIES = /* glsl */ `${SHARED}
  uniform int carCount;
  uniform vec3 carPosition[${MAX_CARS}];
  uniform vec3 carForward[${MAX_CARS}];
  uniform vec3 carGlow[${MAX_CARS}];
  vec3 withBodies(vec3 colour) {
    for (int slot = 0; slot < carCount; slot++) {
      vec3 away = point - carPosition[slot];
      if (dot(away.xz, away.xz) > 6e4) continue;
      float height = length(away * facing), spread = 10.0 + 0.1 * height;
      away -= facing * dot(away, facing);
      float gap = length(away - carForward[slot] * clamp(dot(away, carForward[slot]), -18.0, 42.0));
      colour *= 1.0 - 0.85 * smoothstep(46.0 + spread, 42.0 - spread, gap) * exp(-height / 500.0);
      colour += carGlow[slot] * 0.16 * smoothstep(125.0, 35.0, gap) * smoothstep(25.0, 55.0, gap) * exp(-height / 70.0);
    }
    if (ball.y + ball.w < point.y) return colour;
    float gap = length(point.xz - ball.xz), height = max(ball.y - ball.w - point.y, 0.0);
    colour *= 1.0 - 0.8 * smoothstep(ball.w * 1.15 + 0.05 * height, ball.w * 0.45, gap) * exp(-height / 900.0);
    return colour + 0.5 * stroke(gap - ball.w * 1.15, 2.5) * smoothstep(20.0, 150.0, height);
  }`;

const GROUND = /* glsl */ `${BODIES}
  vec3 ramp() {
    float along = abs(facing.x) > abs(facing.z) ? point.z : point.x;
    float seams = stroke(mod(along, 512.0) - 256.0, 4.0) + stroke(point.y - 70.0, 1.5);
    vec3 metal = vec3(0.035, 0.044, 0.064) * (1.0 - 0.6 * seams) + teamTint() * 0.22 * exp((point.y - RAIL) / 60.0);
    return metal + (teamTint() * 1.6 + 0.12) * (stroke(point.y - RAIL + 14.0, 14.0) + 0.5 * stroke(point.y - 24.0, 3.0));
  }
  vec4 shade() {
    vec3 colour = mix(floorColour(), ramp(), smoothstep(3.0, 5.0, point.y));
    vec3 net = teamTint() * (0.05 + 0.4 * stroke(honeycomb(vec2(point.x, point.z + point.y) / 130.0), 0.03));
    colour = withBodies(mix(colour, net, behindGoalLine()));
    if (point.y > RAIL || isHole()) discard;
    return vec4(colour, 1.0);
  }`;

const OBSTACLE = /* glsl */ `${BODIES}
  // Whether this point is before a body, or within 400 uu of it as the camera sees it.
  bool hides(vec3 body) {
    float off = length(cross(normalize(point - cameraPosition), body - cameraPosition));
    return dot(body - point, facing) < 0.0 && dot(body - point, point - cameraPosition) > 0.0 && off < 400.0;
  }
  vec4 shade() {
    bool isWindow = ball.w > 1.0 && hides(ball.xyz);
    for (int slot = 0; slot < carCount; slot++) isWindow = isWindow || hides(carPosition[slot]);
    float light = 0.6 + 0.4 * dot(normalize(facing), vec3(0.36, 0.9, 0.24)) + 0.12 * abs(facing.x);
    float seams = stroke(honeycomb(onSurface() / 200.0), 0.012);
    // One pixel in four is left, which needs no sorting.
    if (isWindow && any(greaterThan(fract(gl_FragCoord.xy / 2.0), vec2(0.5)))) discard;
    return vec4(withBodies((vec3(0.3, 0.33, 0.4) + 0.1 * teamTint()) * light * (1.0 - 0.45 * seams)), 1.0);
  }`;

const GLASS = /* glsl */ `${SHARED}
  vec4 shade() {
    float inGoal = behindGoalLine(), cell = mix(300.0, 130.0, inGoal);
    float mesh = stroke(honeycomb(onSurface() / cell), mix(0.012, 0.03, inGoal));
    float nearBall = smoothstep(650.0, ball.w, distance(point, ball.xyz)), low = exp((RAIL - point.y) / 420.0);
    float strength = mesh * (0.012 + 0.2 * low + 0.6 * nearBall + 0.4 * inGoal) + 0.035 * low * low + 0.05 * inGoal;
    if (point.y < RAIL) discard;
    return vec4(teamTint() * strength, 1.0);
  }`;

const NETTING = /* glsl */ `
  vec4 shade() {
    float along = atan(point.x, 2968.6 - abs(point.z)) * 800.0;
    return vec4(teamTint() * (0.05 + 0.6 * stroke(honeycomb(vec2(along, point.y * 1.4) / 90.0), 0.04)), 1.0);
  }`;

export function trianglesOf(surface: ArrayLike<number>): Vector3[][] {
  const corner = (start: number) => toPoint([0, 1, 2].map((axis) => surface[start + axis]) as Triple);
  // Swapping two axes mirrors a triangle, so its corners are taken in reverse.
  return Array.from({ length: surface.length / 9 }, (_, index) => [6, 3, 0].map((at) => corner(index * 9 + at)));
}

function geometryOf(triangles: Vector3[][]): BufferGeometry {
  return toCreasedNormals(new BufferGeometry().setFromPoints(triangles.flat()), 0.3);
}

/** The pitch, its walls and what is between them. Only inner faces are drawn, so a camera outside looks straight in. */
export class Arena extends Group {
  readonly corners: Vector3[];
  readonly bounds: Box3;
  private readonly uniforms = {
    ball: { value: new Vector4() },
    carCount: { value: 0 },
    carPosition: { value: Array.from({ length: MAX_CARS }, () => new Vector3()) },
    carForward: { value: Array.from({ length: MAX_CARS }, () => new Vector3()) },
    carGlow: { value: Array.from({ length: MAX_CARS }, () => new Color()) },
  };
  private readonly layout: Layout;
  private readonly tiles: TiledFloor | undefined;

  constructor(layout: Layout, scenery: Scenery) {
    super();
    const { mode, goalLine, modeLayout } = scenery;
    const [walls, planes, obstacles] = [scenery.surface, scenery.planes, scenery.obstacles].map(trianglesOf);
    const shell = [...walls, ...planes];
    this.layout = layout;
    this.corners = [...shell, ...obstacles].flat();
    this.bounds = new Box3().setFromPoints(this.corners);
    this.tiles = modeLayout.floor && new TiledFloor(modeLayout.floor);

    const hasLines = !this.tiles && mode !== "hoops";
    const goals = hasLines ? pastLine(goalLine) : this.tiles ? THROUGH_FLOOR : IN_HOOP;
    const ground = goals + (this.tiles?.source ?? (modeLayout.puck ? ICE : TURF)) + GROUND;
    const low = shell.filter((corners) => corners.some(({ y }) => y < RAIL_HEIGHT));
    const high = (triangles: Vector3[][]) => triangles.filter((corners) => corners.some(({ y }) => y > RAIL_HEIGHT));
    for (const [triangles, material] of [
      [low, shaded(ground, { ...this.uniforms, tileStates: { value: this.tiles?.states } })],
      [high(walls), shaded(goals + GLASS, this.uniforms, LUMINOUS)],
      // A plane runs on past the goal line behind the back wall, where it is no net.
      [high(planes), shaded(THROUGH_FLOOR + GLASS, this.uniforms, LUMINOUS)],
      [obstacles, shaded(OBSTACLE, this.uniforms)],
      [trianglesOf(scenery.rims), shaded(NEON)],
      [trianglesOf(scenery.nets), shaded(NETTING, {}, NET_MATERIAL)],
    ] as const) {
      if (triangles.length) this.add(new Mesh(geometryOf(triangles), material));
    }
    for (const frame of hasLines ? frames([...walls, ...obstacles], goalLine) : []) this.add(frame);
  }

  /** Frees what is in no mesh. */
  override dispose(): void {
    this.tiles?.states.dispose();
  }

  /** Breaks the tiles, and moves the shadows and the light that the bodies cast. */
  update(frame: Frame): void {
    const { ball, carCount, carPosition, carForward, carGlow } = this.uniforms;
    ball.value.set(...toPoint(frame.ball.position).toArray(), this.layout.ballRadius);
    if (!this.layout.ballRadius || (frame.tiles && ball.value.y < 0)) ball.value.copy(NO_BALL);
    if (frame.tiles) this.tiles?.update(frame.tiles);
    carCount.value = 0;
    for (const [slot, car] of frame.cars.entries()) {
      if (car.demolished) continue;
      const index = carCount.value++;
      carPosition.value[index].copy(toPoint(car.pose.position));
      carForward.value[index].set(1, 0, 0).applyQuaternion(toRotation(car.pose.orientation));
      carGlow.value[index].copy(TEAM_COLOUR[this.layout.cars[slot].team]);
    }
  }
}
