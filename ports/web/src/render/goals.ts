// Each kind of goal, as three functions for the arena's shaders:
// goalFrame() is how far the point is from the frame, and behindGoalLine() is 1 where the walls are a net.
// markings() gives the floor's tint and its white lines, for a place in the half with positive y.

/** An opening in the back wall. */
export const MOUTH = /* glsl */ `
  const float GOAL_LINE = 5120.0;
  float box(vec2 at, vec2 reach, float rounding) {
    vec2 beyond = abs(at) - reach + rounding;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - rounding;
  }
  float goalFrame() {
    return length(vec2(box(point.xy, vec2(896.0, 640.0), 96.0), abs(point.z) - GOAL_LINE));
  }
  float behindGoalLine() {
    return step(GOAL_LINE + 14.0, abs(point.z));
  }
  vec2 markings(vec2 at) {
    at.y -= GOAL_LINE;
    float area = box(at, vec2(2200.0, 1500.0), 300.0), goalArea = box(at, vec2(1300.0, 620.0), 160.0);
    float arc = length(at + vec2(0.0, 1050.0)) - 950.0;
    float lines = stroke(area, 11.0) + stroke(goalArea, 9.0) + stroke(arc, 11.0) * step(0.0, area) + stroke(at.y, 14.0);
    return vec2(0.10 * step(area, 0.0) + 0.16 * step(goalArea, 0.0), lines);
  }`;

/** A rim that the ball drops through. */
export const HOOP = /* glsl */ `
  // From the rim's centre line as seen from above, and positive outside.
  float offset(vec2 at) {
    if (at.y > 3420.0) return 280.0 - length(vec2(at.x - 984.4, at.y - 3420.0));
    return length(vec2(at.x, min(at.y - 2968.6, 0.0))) - 704.4;
  }
  float goalFrame() {
    vec2 at = abs(point.xz);
    // The flare ends in the wall, so its circle must not come round again.
    return at.x > 984.4 ? 1e4 : max(length(vec2(offset(at), point.y - 353.5)) - 43.2, 0.0);
  }
  float behindGoalLine() {
    return 0.0;
  }
  vec2 markings(vec2 at) {
    float away = offset(vec2(at.x, min(at.y, 3420.0)));
    return vec2(0.10 * step(away, 900.0) + 0.25 * step(away, 0.0), stroke(away - 900.0, 11.0) + stroke(away, 9.0));
  }`;
