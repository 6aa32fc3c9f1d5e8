import { byId } from "../render/dom.ts";
import { foldNotes } from "./notes.ts";
import type { Player, Show } from "./player.ts";

function choose(id: string, next: (list: HTMLSelectElement) => number): void {
  const list = byId<HTMLSelectElement>(id);
  if (next(list) in list.options) list.selectedIndex = next(list);
  list.dispatchEvent(new Event("change"));
}

function actionsOf(player: Player, { picture: { cameras }, rows }: Show, tickRate: number): Record<string, () => void> {
  const freely = (move: () => void) => () => {
    move();
    player.watch("free");
  };
  return {
    " ": () => player.play(!player.playing),
    ",": () => player.step(-1),
    ".": () => player.step(1),
    p: () => player.stepToEvent(-1),
    n: () => player.stepToEvent(1),
    arrowleft: () => player.seek(player.time - 5 * tickRate),
    arrowright: () => player.seek(player.time + 5 * tickRate),
    arrowup: () => choose("speed", (list) => list.selectedIndex + 1),
    arrowdown: () => choose("speed", (list) => list.selectedIndex - 1),
    c: () => choose("camera", (list) => (list.selectedIndex + 1) % list.length),
    w: freely(() => cameras.slide(0, 1)),
    s: freely(() => cameras.slide(0, -1)),
    a: freely(() => cameras.slide(-1, 0)),
    d: freely(() => cameras.slide(1, 0)),
    q: freely(() => cameras.circle(1, 0, 0)),
    e: freely(() => cameras.circle(-1, 0, 0)),
    r: freely(() => cameras.circle(0, 1, 0)),
    f: freely(() => cameras.circle(0, -1, 0)),
    "+": freely(() => cameras.circle(0, 0, 1)),
    // Many keyboards have + on this key, with Shift.
    "=": freely(() => cameras.circle(0, 0, 1)),
    "-": freely(() => cameras.circle(0, 0, -1)),
    h: () => byId("hitboxes").click(),
    "?": () => byId("keys").togglePopover(),
    ...Object.fromEntries(rows.map((row, slot) => [slot + 1, () => row.click()])),
  };
}

/** Space and the arrows work a control that the keyboard has reached. One that was clicked leaves them to the replay. */
export function bindKeys(player: Player, show: Show, tickRate: number): void {
  const actions = actionsOf(player, show, tickRate);
  let wasClicked = false;
  addEventListener("pointerdown", () => {
    wasClicked = true;
  });
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Tab") wasClicked = false;
    if (key === "Escape") foldNotes();
    const action = actions[key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    const isInControl = target instanceof HTMLElement && target.matches("button, select, summary, [type=checkbox]");
    if (isInControl && wasClicked) target.blur();
    else if (isInControl && (key === " " || key.startsWith("Arrow"))) return;
    event.preventDefault();
    action();
  });
}
