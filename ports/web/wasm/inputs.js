// The JavaScript half of inputs.rs.

/** @param {unknown} value */
const isAxis = (value) => typeof value === "number" && (value << 24) >> 24 === value;
/** @param {unknown} value */
const isButton = (value) => typeof value === "boolean";

/**
 * The six bytes of `Input::to_bytes` as one number, lowest first, or -1 if that slot holds no input.
 * @param {import("../pkg/lockball.js").Input[]} inputs
 * @param {number} slot
 */
export function packed(inputs, slot) {
  if (!Array.isArray(inputs)) return -1;
  if (slot >= inputs.length) return 0;
  const { throttle, steer, pitch, yaw, roll, jump, boost, handbrake } = inputs[slot] ?? {};
  const hasAxes = isAxis(throttle) && isAxis(steer) && isAxis(pitch) && isAxis(yaw) && isAxis(roll);
  if (!(hasAxes && isButton(jump) && isButton(boost) && isButton(handbrake))) return -1;
  const low = (throttle & 255) | ((steer & 255) << 8) | ((pitch & 255) << 16);
  const high = (yaw & 255) | ((roll & 255) << 8) | (+jump << 16) | (+boost << 17) | (+handbrake << 18);
  return low + high * 2 ** 24;
}
