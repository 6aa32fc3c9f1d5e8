import { Box3, Color, DirectionalLight, Fog, HemisphereLight, Sphere, Vector3, type WebGLRenderer } from "three";
import { trianglesOf } from "../render/arena.ts";
import { Cameras } from "../render/cameras.ts";
import { byId, element } from "../render/dom.ts";
import { Picture } from "../render/picture.ts";
import { castShadows } from "../render/sun.ts";
import { actionAmong } from "./action.ts";
import { type Bodies, COLOURS } from "./bodies.ts";
import type { Level } from "./film.ts";
import type { Show } from "./player.ts";
import { terrainOf } from "./terrain.ts";

const SKY = new Color(0x141c30);
const TO_SUN = new Vector3(-0.45, 1, 0.55);
/** The least radius that is shown of a level with no bodies, in uu. */
const BARE_RADIUS = 500;

/** Rigid bodies in their level, with no cars. */
export class SceneShow extends Picture implements Show {
  readonly picture = this;
  readonly rows = [];
  private readonly bodies: Bodies;
  private readonly tickRate: number;
  private readonly sun = new DirectionalLight(0xfff4e6, 2.4);
  private readonly fog = new Fog(SKY);
  /** What is shown while there are no bodies. */
  private readonly whole: Sphere;

  constructor(renderer: WebGLRenderer, level: Level, bodies: Bodies, tickRate: number) {
    super(renderer, new Cameras(renderer.domElement));
    this.bodies = bodies;
    this.tickRate = tickRate;
    this.whole = new Box3().setFromPoints(trianglesOf(level.surface).flat()).getBoundingSphere(new Sphere());
    this.whole.radius = Math.max(this.whole.radius, BARE_RADIUS);
    renderer.shadowMap.enabled = true;
    Object.assign(this.scene, { background: SKY, fog: this.fog });
    this.scene.add(this.sun, new HemisphereLight(0xcfdcff, 0x4a4a58, 1.3), terrainOf(level), bodies);

    // Gives the free camera a place to start from.
    bodies.moveTo(0);
    this.cameras.hold(this.action(), Number.POSITIVE_INFINITY);

    const legend = element(byId("stage"), "div", "legend");
    for (const [kind, [colour]] of Object.entries(COLOURS)) {
      element(legend, "span", "", kind).style.setProperty("--colour", colour.getStyle());
    }
  }

  cutTo(): void {}

  draw(time: number, seconds: number): void {
    this.fit(seconds);
    this.bodies.moveTo(time);
    const { cameras, fog } = this;
    cameras.hold(this.action(), seconds);
    const distance = cameras.lens.position.distanceTo(cameras.focus);
    [fog.near, fog.far] = [1.5 * distance, cameras.lens.far];
    castShadows(this.sun, TO_SUN, new Sphere(cameras.focus, distance));
    this.renderer.render(this.scene, cameras.lens);
  }

  private action(): Sphere {
    return actionAmong(this.bodies.present, this.tickRate) ?? this.whole;
  }
}
