import { blurAfterClicks, byId, write } from "../render/dom.ts";

/** A key that is still being tapped as a match ends is not to start the next. In milliseconds. */
const FOCUS_DELAY = 1000;

function controls(): HTMLElement[] {
  return [...byId("panels").querySelectorAll<HTMLElement>("button, input")].filter((control) => control.offsetParent);
}

function focused(): HTMLElement | undefined {
  return controls().find((control) => control === document.activeElement);
}

/** The panels over the picture. Mouse, keyboard and gamepad can each work all of them. */
export class Menu {
  private focusTimer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    byId("menu").hidden = !matchMedia("(min-width: 900px) and (min-height: 600px)").matches;
    byId("menu-switch").onclick = () => this.toggle();
    addEventListener("keydown", ({ code }) => code === "Escape" && focused()?.blur());
    blurAfterClicks("button, [type=range], [type=checkbox]");
  }

  get hasFocus(): boolean {
    return byId("panels").contains(document.activeElement);
  }

  toggle(): void {
    byId("menu").toggleAttribute("hidden");
  }

  toggleSound(): void {
    byId("sound").click();
  }

  /** Puts a message over the picture, or with no text takes it away. */
  say(text: string): void {
    write(byId("message-text"), text);
    byId("message").hidden = !text;
    byId("again").hidden = true;
    clearTimeout(this.focusTimer);
  }

  /** A message with a way on, beside the menu's. */
  offer(text: string, label: string, act: () => void): void {
    this.say(text);
    Object.assign(byId("again"), { textContent: label, hidden: false, onclick: act });
    byId("menu").hidden = false;
    byId("menu").scrollTop = 0;
    this.focusTimer = setTimeout(() => this.hasFocus || byId("again").focus(), FOCUS_DELAY);
  }

  /** Takes a gamepad's button, by its name in gamepads.ts. */
  press(button: string): void {
    const control = focused();
    if (button === "start") byId("menu").hidden = control !== undefined;
    const all = controls();
    const step = ({ up: -1, down: 1 } as Record<string, number>)[button];
    if (button === "start" && !control) all[0].focus();
    else if (step && control) all.at((all.indexOf(control) + step) % all.length)?.focus();
    else if (button === "a") control?.click();
    else if (button === "b" || button === "start") control?.blur();
    else if (control instanceof HTMLInputElement && control.type === "range" && /^(left|right)$/.test(button)) {
      control.stepUp(button === "left" ? -1 : 1);
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
}
