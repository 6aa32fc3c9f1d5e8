import {
  BackSide,
  type BufferGeometry,
  Color,
  DirectionalLight,
  Mesh,
  type MeshBasicMaterial,
  NeutralToneMapping,
  type Object3D,
  PlaneGeometry,
  PMREMGenerator,
  Scene,
  ShadowMaterial,
  Sphere,
  SphereGeometry,
  Vector3,
  WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import { Arena } from "./arena.ts";
import { Ball } from "./ball.ts";
import { Cameras } from "./cameras.ts";
import { Car } from "./car.ts";
import { BLAST_TICKS, Explosion } from "./explosion.ts";
import { Hud } from "./hud.ts";
import type { Blast, Layout, Moment, Scenery } from "./model.ts";
import { Pad } from "./pads.ts";
import { Picture } from "./picture.ts";
import { Puck } from "./puck.ts";
import { shaded } from "./shading.ts";
import { place, TEAM_COLOUR } from "./space.ts";
import { stadium } from "./stadium.ts";
import { castShadows } from "./sun.ts";
import { Trail } from "./trail.ts";

const TO_FLOODLIGHT = new Vector3(0.4, 1, 0.25);
const BALL_TRAIL_COLOUR = new Color(0x9fd8ff);
const OPPONENT = { blue: "orange", orange: "blue" } as const;

/** What paint and glass reflect: turf below, a ring of floodlights above. */
const REFLECTED = /* glsl */ `
  vec4 shade() {
    vec3 view = normalize(point);
    float lamps = smoothstep(0.12, 0.05, abs(view.y - 0.6)) * step(0.0, sin(atan(view.x, view.z) * 8.0));
    return vec4(mix(vec3(0.05, 0.14, 0.08), vec3(0.42, 0.48, 0.66), smoothstep(-0.15, 0.15, view.y)) + 4.0 * lamps, 1.0);
  }`;

function release(scene: Scene): void {
  scene.traverse((object) => {
    const { geometry, material } = object as Partial<Mesh<BufferGeometry, MeshBasicMaterial>>;
    for (const part of [geometry, material, material?.map]) part?.dispose();
  });
}

function reflections(renderer: WebGLRenderer): WebGLRenderTarget {
  const room = new Scene().add(new Mesh(new SphereGeometry(10), shaded(REFLECTED, {}, { side: BackSide })));
  const generator = new PMREMGenerator(renderer);
  const target = generator.fromScene(room, 0, 0.1, 100, { size: 64 });
  generator.dispose();
  release(room);
  return target;
}

/** Puts the page's one canvas into `parent`. */
export function createRenderer(parent: HTMLElement): WebGLRenderer {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
  if (!context) throw new Error("This needs WebGL 2, which the browser lacks or has turned off.");
  parent.append(canvas);
  return Object.assign(new WebGLRenderer({ canvas, context }), { toneMapping: NeutralToneMapping });
}

/** Draws a match: the replay viewer and the game differ only in where their frames come from. */
export class Stage extends Picture {
  readonly hud: Hud;
  showHitboxes = false;
  private readonly floodlight = new DirectionalLight(0xfff4e6, 2);
  private readonly hasBall: boolean;
  private readonly arena: Arena;
  private readonly ball: Ball | Puck;
  private readonly ballTrail: Trail;
  private readonly cars: Car[];
  private readonly carTrails: Trail[];
  private readonly pads: Pad[];
  private readonly explosions = [new Explosion(), new Explosion(), new Explosion()];
  private reflected: WebGLRenderTarget | undefined;
  /** After a lost context three.js sends again all that it has in memory, but this was only ever on the graphics card. */
  private readonly reflect = () => {
    this.reflected = reflections(this.renderer);
    this.scene.environment = this.reflected.texture;
  };

  constructor(renderer: WebGLRenderer, layout: Layout, names: string[], scenery: Scenery) {
    const canvas = renderer.domElement;
    super(renderer, new Cameras(canvas, layout.ballRadius > 0));
    this.hasBall = layout.ballRadius > 0;
    this.hud = new Hud(canvas.parentElement as HTMLElement, layout.cars, names, scenery.mode);
    canvas.addEventListener("webglcontextrestored", this.reflect);

    this.arena = new Arena(layout, scenery);
    const { puck, floor } = scenery.modeLayout;
    this.ball = puck ? new Puck(puck) : new Ball(layout.ballRadius);
    this.ballTrail = new Trail(BALL_TRAIL_COLOUR, (puck?.thickness ?? layout.ballRadius) * 0.6);
    this.cars = layout.cars.map((shape) => new Car(shape));
    this.carTrails = layout.cars.map(({ team }) => new Trail(TEAM_COLOUR[team], 26));
    this.pads = layout.pads.map((pad) => new Pad(pad, puck !== undefined));
    this.floodlight.position.copy(TO_FLOODLIGHT);
    this.reflect();
    this.scene.add(this.floodlight, stadium(this.arena, floor !== undefined), this.arena, this.ball, this.ballTrail);
    this.scene.add(...this.cars, ...this.carTrails, ...this.pads, ...this.explosions);
  }

  /** Adds rigid bodies. The pitch's shader knows only the shadows of cars and ball, so theirs fall on a sheet over it. */
  addProps(props: Object3D): void {
    const { bounds } = this.arena;
    const { x, z } = bounds.getSize(new Vector3());
    const sheet = new Mesh(new PlaneGeometry(x, z), new ShadowMaterial({ opacity: 0.55, depthWrite: false }));
    bounds.getCenter(sheet.rotateX(-Math.PI / 2).position).y = bounds.min.y + 1;
    sheet.receiveShadow = this.renderer.shadowMap.enabled = true;
    castShadows(this.floodlight, TO_FLOODLIGHT, bounds.getBoundingSphere(new Sphere()));
    this.scene.add(props, sheet);
  }

  /** Leaves the renderer free for another stage. */
  dispose(): void {
    this.renderer.domElement.removeEventListener("webglcontextrestored", this.reflect);
    for (const part of [this.cameras, this.hud, this.arena, this.reflected]) part?.dispose();
    release(this.scene);
  }

  /** Moves the bodies and lengthens their trails, without drawing. */
  pose(frame: Moment): void {
    place(this.ball, frame.ball);
    this.ball.visible = this.hasBall && frame.phase !== "goal-pause";
    // A seeking ball glows in the colour of the team that it would score for.
    const glow = frame.seeking ? { team: OPPONENT[frame.seeking], level: 0 } : frame.charge;
    if (this.ball instanceof Ball) this.ball.showCharge(glow);
    this.ballTrail.colour = glow ? TEAM_COLOUR[glow.team] : BALL_TRAIL_COLOUR;
    this.ballTrail.extend(frame.time, this.ball.position.clone(), this.ball.visible ? 0.45 : 0);
    for (const [slot, car] of frame.cars.entries()) {
      this.cars[slot].update(car, frame.time);
      const strength = car.boosting ? 1 : car.supersonic ? 0.4 : 0;
      this.carTrails[slot].extend(frame.time, this.cars[slot].nozzle(), car.demolished ? 0 : strength);
    }
  }

  /** Draws `frame`, `seconds` after the last one; `Infinity` makes the camera cut, and spares no pixels. */
  draw(frame: Moment, blasts: Blast[], seconds: number): void {
    this.fit(seconds);
    this.pose(frame);
    this.arena.update(frame);
    for (const [index, pad] of this.pads.entries()) pad.charge.visible = frame.padsReady[index];
    for (const body of [this.ball, ...this.cars]) body.hitbox.visible = this.showHitboxes;
    const burning = blasts.filter(({ time }) => time <= frame.time && frame.time < time + BLAST_TICKS);
    for (const [index, explosion] of this.explosions.entries()) explosion.update(burning[index], frame.time);

    const { lens, mode, slot } = this.cameras;
    this.cameras.update(frame, seconds);
    for (const trail of [this.ballTrail, ...this.carTrails]) trail.turnTo(lens.position);
    this.renderer.render(this.scene, lens);
    const above = new Vector3(0, 85, 0);
    const tags = this.cars.map((car) => car.position.clone().add(above).project(lens));
    this.hud.update(frame, tags, mode === "chase" || mode === "ball" ? slot : undefined);
  }
}
