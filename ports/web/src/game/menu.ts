import { byId, write } from "../render/dom.ts";

/** A key that is still being tapped as a match ends is not to start the next. In milliseconds. */
const FOCUS_DELAY = 1000;
/** A screen on which the open menu leaves most of the picture free. */
const ROOMY = matchMedia("(min-width: 900px) and (min-height: 600px)");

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
    byId("menu").hidden = !ROOMY.matches;
    byId("menu-switch").onclick = () => this.toggle();
    addEventListener("keydown", ({ code }) => code === "Escape" && focused()?.blur());
    // A control that was clicked would keep the keys from the car. A key that works one gives a click with no count.
    addEventListener("click", ({ target, detail }) => {
      if (detail && target instanceof Element)
        target.closest<HTMLElement>("button, [type=range], [type=checkbox]")?.blur();
    });
  }

  /** Whether the keys work the panels, and not the car. The switch of a closed menu does not take them. */
  get hasFocus(): boolean {
    const isAtClosedSwitch = byId("menu").hidden && document.activeElement === byId("menu-switch");
    return byId("panels").contains(document.activeElement) && !isAtClosedSwitch;
  }

  open(): void {
    byId("menu").hidden = false;
    byId("menu").scrollTop = 0;
  }

  /** Leaves the keys, and on a small screen the picture, to a match. */
  makeWay(): void {
    focused()?.blur();
    byId("menu").hidden ||= !ROOMY.matches;
  }

  toggle(): void {
    if (byId("menu").hidden) this.open();
    else byId("menu").hidden = true;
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

  /** A message with a way on. */
  offer(text: string, label: string, act: () => void): void {
    this.say(text);
    Object.assign(byId("again"), { textContent: label, hidden: false, onclick: act });
    this.focusTimer = setTimeout(() => this.hasFocus || byId("again").focus(), FOCUS_DELAY);
  }

  /** Takes a gamepad's button, by its name in gamepads.ts. */
  press(button: string): void {
    const control = focused();
    const isLeaving = button === "b" || (button === "start" && this.hasFocus);
    if (button === "start") byId("menu").hidden = isLeaving;
    const all = controls();
    const step = ({ up: -1, down: 1 } as Record<string, number>)[button];
    if (isLeaving) control?.blur();
    else if (button === "start") all[0].focus();
    else if (!this.hasFocus) return;
    else if (step && control) all.at((all.indexOf(control) + step) % all.length)?.focus();
    else if (button === "a") control?.click();
    else if (control instanceof HTMLInputElement && control.type === "range" && /^(left|right)$/.test(button)) {
      control.stepUp(button === "left" ? -1 : 1);
      control.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
}
