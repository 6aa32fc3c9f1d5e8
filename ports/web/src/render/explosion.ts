import { BufferGeometry, Group, Mesh, Points, PointsMaterial, SphereGeometry, Vector3 } from "three";
import { type Blast, TICK_RATE } from "./model.ts";
import { halo, LUMINOUS, SOFT_DOT, shaded } from "./shading.ts";
import { TEAM_COLOUR, toPoint } from "./space.ts";

export const BLAST_TICKS = 1.6 * TICK_RATE;

const SHOCK_WAVE = /* glsl */ `
  uniform vec3 colour;
  uniform float life;
  vec4 shade() {
    float rim = 1.0 - abs(dot(normalize(facing), normalize(cameraPosition - point)));
    return vec4(colour + 0.2 * rim, life * life * (0.06 + rim * rim * rim));
  }`;

/** Its look depends on its age alone, so it can be paused and played backwards. */
export class Explosion extends Group {
  private readonly wave = { colour: { value: TEAM_COLOUR.blue }, life: { value: 1 } };
  private readonly sparks = new PointsMaterial({ ...LUMINOUS, map: SOFT_DOT });
  private readonly flash = halo(0xffffff, 3);

  constructor() {
    super();
    const scatter = Array.from({ length: 400 }, () =>
      new Vector3().randomDirection().multiplyScalar(Math.random() * 1.3),
    );
    this.add(new Mesh(new SphereGeometry(1, 32, 16), shaded(SHOCK_WAVE, this.wave, LUMINOUS)));
    this.add(new Points(new BufferGeometry().setFromPoints(scatter), this.sparks), this.flash);
  }

  update(blast: Blast | undefined, time: number): void {
    this.visible = blast !== undefined;
    if (!blast) return;
    const life = 1 - (time - blast.time) / BLAST_TICKS;
    const colour = TEAM_COLOUR[blast.team];
    this.position.copy(toPoint(blast.position));
    this.scale.setScalar(blast.reach * (1.02 - life ** 4));
    this.wave.colour.value = colour;
    this.wave.life.value = life;
    this.sparks.color.copy(colour).addScalar(0.3);
    this.sparks.size = blast.reach * 0.14 * life;
    this.flash.material.color.copy(colour).addScalar(life ** 4);
    this.flash.material.opacity = life ** 2;
  }
}
