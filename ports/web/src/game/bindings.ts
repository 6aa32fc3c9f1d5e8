// Which keys do what. Keys go by their place, so WASD is the same shape on every layout.

import { byId, element, write } from "../render/dom.ts";
import { KeyNames } from "./key-names.ts";
import { recall, remember } from "./preferences.ts";

const ACTIONS = {
  forward: { label: "Drive; nose down", keys: ["KeyW", "ArrowUp"], pad: "RT; stick" },
  back: { label: "Reverse; nose up", keys: ["KeyS", "ArrowDown"], pad: "LT; stick" },
  left: { label: "Left", keys: ["KeyA", "ArrowLeft"], pad: "stick" },
  right: { label: "Right", keys: ["KeyD", "ArrowRight"], pad: "stick" },
  jump: { label: "Jump; dodge", keys: ["Space"], pad: "A" },
  boost: { label: "Boost", keys: ["ShiftLeft", "ShiftRight"], pad: "B" },
  handbrake: { label: "Powerslide", keys: ["KeyX"], pad: "X" },
  rollLeft: { label: "Roll left", keys: ["KeyQ"], pad: "LB" },
  rollRight: { label: "Roll right", keys: ["KeyE"], pad: "RB" },
  camera: { label: "Ball camera", keys: ["KeyC"], pad: "Y" },
  mute: { label: "Mute", keys: ["KeyM"], pad: "" },
  menu: { label: "This menu", keys: ["KeyH"], pad: "Start" },
};
/** These work the menu, or with a driving key would be a shortcut of the browser's. */
const RESERVED = /^(Escape|Tab|(Numpad)?Enter|Control|Alt|Meta|F\d|$)/;

export type Action = keyof typeof ACTIONS;
const NAMES = Object.keys(ACTIONS) as Action[];

/** The keys, and the table in which a player changes them. */
export class Bindings {
  private chosen = new URLSearchParams(recall("keys"));
  private readonly buttons = new Map<Action, HTMLElement>();
  private readonly names = new KeyNames();
  private awaited: Action | undefined;

  constructor() {
    for (const action of NAMES) {
      const row = element(byId("bindings"), "tr", "");
      element(row, "th", "", ACTIONS[action].label);
      const button = Object.assign(element(element(row, "td", ""), "button", ""), { id: `key-${action}` });
      element(row, "td", "", ACTIONS[action].pad);
      button.onclick = () => this.show(action);
      this.buttons.set(action, button);
    }
    byId("reset-keys").onclick = () => {
      this.keep(new URLSearchParams());
      byId("key-status").hidden = true;
    };
    addEventListener("keydown", (event) => this.take(event), { capture: true });
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, () => this.stopWaiting());
    this.stopWaiting();
    void this.names.readLayout().then(() => this.show(this.awaited));
  }

  stopWaiting(): void {
    this.show(undefined);
  }

  actionOf(code: string): Action | undefined {
    return NAMES.find((action) => this.keysOf(action).includes(code));
  }

  private keysOf(action: Action): string[] {
    const [own, taken] = [this.chosen.getAll(action), [...this.chosen.values()]];
    return own.length ? own : ACTIONS[action].keys.filter((code) => !taken.includes(code));
  }

  private take(event: KeyboardEvent): void {
    const [{ awaited }, { code }] = [this, event];
    const owner = this.actionOf(code);
    if ((awaited || owner) && this.names.learn(event)) this.show(awaited);
    if (!awaited || event.repeat) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const name = this.names.of(code) || "That key";
    if (RESERVED.test(code)) {
      this.stopWaiting();
      this.remark(awaited, `${name} cannot be used, since the menu or the browser needs it.`);
      return;
    }
    const others = [...this.chosen].filter(([action, key]) => action !== awaited && key !== code);
    this.keep(new URLSearchParams([...others, [awaited, code]]));
    const isBare = owner !== undefined && !this.keysOf(owner).length;
    this.remark(awaited, isBare ? `${name} was the only key for “${ACTIONS[owner].label}”, which now has none.` : "");
  }

  /** Under the action's row, where the player is looking. */
  private remark(action: Action, text: string): void {
    const row = byId("key-status");
    this.buttons.get(action)?.closest("tr")?.after(row);
    row.hidden = !text;
    write(byId("key-status-text"), text);
    row.scrollIntoView({ block: "nearest" });
  }

  private keep(chosen: URLSearchParams): void {
    this.chosen = chosen;
    remember("keys", chosen.toString());
    this.show(undefined);
  }

  private show(awaited: Action | undefined): void {
    this.awaited = awaited;
    for (const [action, button] of this.buttons) {
      const keys = this.names.list(this.keysOf(action));
      write(button, action === awaited ? "Press a key" : keys || "none");
    }
  }
}
