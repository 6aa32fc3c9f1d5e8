import { axis, type Input } from "../../pkg/lockball.js";

/** Buttons of the standard gamepad mapping, by their names on an Xbox pad. */
const PAD = { a: 0, b: 1, x: 2, y: 3, leftBumper: 4, rightBumper: 5, leftTrigger: 6, rightTrigger: 7 };
/** A stick at rest drifts by about this much. */
const DEAD_ZONE = 0.12;
/** A key that is tapped between two ticks would be missed, so each press lasts at least this many milliseconds. */
const SHORTEST_PRESS = 20;

/** Keyboard and gamepad. Keys go by their place, so WASD is the same shape on every layout. */
export class Controls {
  ballCamera = true;
  private readonly held = new Set<string>();
  private readonly pressedAt = new Map<string, number>();
  private cameraButtonHeld = false;

  constructor(onHelp: () => void) {
    addEventListener("keydown", (event) => {
      const typing = event.target instanceof HTMLInputElement && event.target.type === "text";
      if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
      // These would scroll, or work whichever slider or button was last clicked.
      if (event.code === "Space" || event.code.startsWith("Arrow")) event.preventDefault();
      if (event.repeat) return;
      this.held.add(event.code);
      this.pressedAt.set(event.code, performance.now());
      if (event.code === "KeyC") this.ballCamera = !this.ballCamera;
      if (event.code === "KeyH") onHelp();
    });
    addEventListener("keyup", ({ code }) => this.held.delete(code));
    // No key is released in a window that has lost the focus.
    addEventListener("blur", () => this.held.clear());
  }

  read(): Input {
    const pad = navigator.getGamepads?.().find((found) => found?.mapping === "standard");
    const button = (index: number) => pad?.buttons[index]?.value ?? 0;
    const stick = (index: number) => {
      const deflection = pad?.axes[index] ?? 0;
      return (Math.sign(deflection) * Math.max(Math.abs(deflection) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
    };
    const cameraButtonHeld = button(PAD.y) > 0;
    if (cameraButtonHeld && !this.cameraButtonHeld) this.ballCamera = !this.ballCamera;
    this.cameraButtonHeld = cameraButtonHeld;

    const forward = this.key("KeyW", "ArrowUp") - this.key("KeyS", "ArrowDown");
    const right = axis(this.key("KeyD", "ArrowRight") - this.key("KeyA", "ArrowLeft") + stick(0));
    return {
      throttle: axis(forward + button(PAD.rightTrigger) - button(PAD.leftTrigger)),
      steer: right,
      pitch: axis(stick(1) - forward),
      yaw: right,
      roll: axis(this.key("KeyE") - this.key("KeyQ") + button(PAD.rightBumper) - button(PAD.leftBumper)),
      jump: this.key("Space") + button(PAD.a) > 0,
      boost: this.key("ShiftLeft", "ShiftRight") + button(PAD.b) > 0,
      handbrake: this.key("KeyX") + button(PAD.x) > 0,
    };
  }

  /** 1 if any of these keys is down, and otherwise 0. */
  private key(...codes: string[]): number {
    const lately = performance.now() - SHORTEST_PRESS;
    return Number(codes.some((code) => this.held.has(code) || (this.pressedAt.get(code) ?? 0) > lately));
  }
}
