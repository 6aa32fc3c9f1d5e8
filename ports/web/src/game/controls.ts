import { axis, type Input } from "../../pkg/lockball.js";
import { type Action, Bindings } from "./bindings.ts";
import { type Pad, readGamepads } from "./gamepads.ts";
import type { Menu } from "./menu.ts";

/** Presses and releases that may wait for a tick: two taps, which make a double jump. */
const MOST_WAITING = 4;
/** The gamepad's buttons are looked at this often, in milliseconds. */
const PAD_INTERVAL = 8;
const PAD_SWITCHES: Record<string, Action> = { a: "jump", b: "boost", x: "handbrake" };
const AT_REST: Pad = { buttons: {}, stick: [0, 0] };

/** One action's keys. Each press and release is read once, however soon the next one comes. */
class Switch {
  private readonly held = new Set<string>();
  private waiting: boolean[] = [];

  set(code: string, isDown: boolean): void {
    const was = this.held.size > 0;
    this.held[isDown ? "add" : "delete"](code);
    if (was !== this.held.size > 0) this.waiting = [...this.waiting, !was].slice(-MOST_WAITING);
  }

  read(): number {
    return Number(this.waiting.shift() ?? this.held.size > 0);
  }
}

/** Keyboard and gamepads. They drive the car unless the focus is in the menu. */
export class Controls {
  ballCamera = true;
  private readonly switches = new Map<Action, Switch>();
  private readonly bindings = new Bindings();
  private readonly menu: Menu;
  private lastPad = AT_REST;

  constructor(menu: Menu) {
    this.menu = menu;
    addEventListener("keydown", (event) => {
      const action = this.bindings.actionOf(event.code);
      if (!action || menu.hasFocus || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      // Or Space would also press the menu's switch.
      (document.activeElement as HTMLElement | null)?.blur();
      if (event.repeat) return;
      this.switchOf(action).set(event.code, true);
      if (action === "camera") this.ballCamera = !this.ballCamera;
      if (action === "mute") menu.toggleSound();
      if (action === "menu") menu.toggle();
    });
    addEventListener("keyup", ({ code }) => {
      for (const each of this.switches.values()) each.set(code, false);
    });
    // No key is released in a window that has lost the focus.
    addEventListener("blur", () => this.switches.clear());
    setInterval(() => this.watchPad(), PAD_INTERVAL);
  }

  /** Forgets the presses that no match has read. */
  reset(): void {
    for (const each of this.switches.values()) for (let count = 0; count < MOST_WAITING; count++) each.read();
  }

  read(): Input {
    const { buttons, stick } = this.menu.hasFocus ? AT_REST : readGamepads();
    const button = (name: string) => buttons[name] ?? 0;
    const key = (action: Action) => this.switchOf(action).read();
    const forward = key("forward") - key("back");
    const right = axis(key("right") - key("left") + stick[0]);
    return {
      throttle: axis(forward + button("rightTrigger") - button("leftTrigger")),
      steer: right,
      pitch: axis(stick[1] - forward),
      yaw: right,
      roll: axis(key("rollRight") - key("rollLeft") + button("rightBumper") - button("leftBumper")),
      jump: key("jump") > 0,
      boost: key("boost") > 0,
      handbrake: key("handbrake") > 0,
    };
  }

  private switchOf(action: Action): Switch {
    const found = this.switches.get(action) ?? new Switch();
    this.switches.set(action, found);
    return found;
  }

  private watchPad(): void {
    const pad = readGamepads();
    for (const [name, pressure] of Object.entries(pad.buttons)) {
      const isDown = pressure > 0;
      if (isDown === this.lastPad.buttons[name] > 0) continue;
      if (name in PAD_SWITCHES) this.switchOf(PAD_SWITCHES[name]).set("gamepad", isDown && !this.menu.hasFocus);
      if (!isDown) continue;
      this.bindings.stopWaiting();
      if (name === "y") this.ballCamera = !this.ballCamera;
      else this.menu.press(name);
    }
    this.lastPad = pad;
  }
}
