import { Mesh, SphereGeometry } from "three";
import type { ChargeFrame } from "./model.ts";
import { LUMINOUS, shaded } from "./shading.ts";
import { TEAM_COLOUR } from "./space.ts";

/** In radii of the ball. */
const REACH = 1.9;

const GLOW = /* glsl */ `
  uniform vec3 colour;
  uniform float level;
  vec4 shade() {
    // How far from the ball's centre the line of sight passes, in radii of the ball.
    float away = ${REACH} * length(cross(normalize(facing), normalize(cameraPosition - point)));
    float glow = smoothstep(1.2 + 0.33 * level, 0.9, away) * smoothstep(0.3, 1.0, away) * (0.6 + 0.3 * level);
    float rings = step(1.0, level) * stroke(away - 1.35, 0.04) + step(2.0, level) * stroke(away - 1.7, 0.04);
    return vec4(colour * glow + (colour + 0.2) * rings, 1.0);
  }`;

/** The light round a charged ball: its team's colour, and a ring for each level. */
export class Aura extends Mesh {
  private readonly uniforms = { colour: { value: TEAM_COLOUR.blue }, level: { value: 0 } };

  constructor(ballRadius: number) {
    super(new SphereGeometry(ballRadius * REACH, 40, 24));
    this.material = shaded(GLOW, this.uniforms, LUMINOUS);
    this.visible = false;
  }

  update(charge: ChargeFrame | undefined): void {
    this.visible = charge !== undefined;
    if (!charge) return;
    this.uniforms.colour.value = TEAM_COLOUR[charge.team];
    this.uniforms.level.value = charge.level;
  }
}
