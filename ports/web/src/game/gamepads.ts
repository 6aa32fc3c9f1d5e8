// All gamepads act as one, since a wheel or a headset can take the first place in the browser's list.

/** The standard mapping's buttons, in order, by their names on an Xbox pad. */
const BUTTONS =
  "a b x y leftBumper rightBumper leftTrigger rightTrigger back start leftStick rightStick up down left right";
/** A stick at rest drifts by about this much. */
const DEAD_ZONE = 0.12;

export interface Pad {
  /** From 0 to 1, by name. */
  buttons: Record<string, number>;
  /** The left stick: right and down, from -1 to 1. */
  stick: number[];
}

export function readGamepads(): Pad {
  const pads = (navigator.getGamepads?.() ?? []).flatMap((pad) => (pad?.mapping === "standard" ? [pad] : []));
  const pressure = (index: number) => Math.max(0, ...pads.map((pad) => pad.buttons[index]?.value ?? 0));
  const live = (tilt = 0) => (Math.sign(tilt) * Math.max(Math.abs(tilt) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
  return {
    buttons: Object.fromEntries(BUTTONS.split(" ").map((name, index) => [name, pressure(index)])),
    stick: [0, 1].map((index) => pads.reduce((sum, pad) => sum + live(pad.axes[index]), 0)),
  };
}
