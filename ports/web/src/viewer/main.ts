import type { CameraMode } from "../render/cameras.ts";
import { byId, element, messageOf } from "../render/dom.ts";
import { TICK_RATE } from "../render/model.ts";
import { Stage } from "../render/stage.ts";
import { Player } from "./player.ts";
import { Recording } from "./recording.ts";
import { markTimeline } from "./timeline.ts";

const slider = byId<HTMLInputElement>("seek");
const speed = byId<HTMLSelectElement>("speed");
const camera = byId<HTMLSelectElement>("camera");
const hitboxes = byId<HTMLInputElement>("hitboxes");

function choose(list: HTMLSelectElement, index: number): void {
  if (index in list.options) list.selectedIndex = index;
  list.dispatchEvent(new Event("change"));
}

function bindControls(player: Player, stage: Stage): void {
  byId("play").onclick = () => player.play(!player.playing);
  byId("back").onclick = () => player.step(-1);
  byId("forward").onclick = () => player.step(1);
  slider.oninput = () => player.seek(slider.valueAsNumber);
  camera.onchange = () => player.watch(camera.value as CameraMode);
  speed.onchange = () => {
    player.speed = Number(speed.value);
  };
  hitboxes.onchange = () => {
    stage.showHitboxes = hitboxes.checked;
    player.redraw();
  };
  for (const [slot, row] of stage.hud.rows.entries()) {
    row.onclick = () => player.watch(stage.cameras.mode === "chase" ? "chase" : "ball", slot);
  }
  stage.cameras.onGrab(() => player.watch("free"));
  for (const type of ["resize", "wheel"]) addEventListener(type, () => player.redraw());
  addEventListener("pointermove", ({ buttons }) => buttons && player.redraw());
}

function bindKeys(player: Player, stage: Stage): void {
  const actions: Record<string, () => void> = {
    " ": () => player.play(!player.playing),
    ",": () => player.step(-1),
    ".": () => player.step(1),
    arrowleft: () => player.seek(player.time - 5 * TICK_RATE),
    arrowright: () => player.seek(player.time + 5 * TICK_RATE),
    arrowup: () => choose(speed, speed.selectedIndex + 1),
    arrowdown: () => choose(speed, speed.selectedIndex - 1),
    c: () => choose(camera, (camera.selectedIndex + 1) % camera.length),
    h: () => hitboxes.click(),
  };
  for (const [slot, row] of stage.hud.rows.entries()) actions[slot + 1] = () => row.click();
  addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}

/** `#tick=1200&camera=ball&car=2` opens the page paused at that moment. */
function followAddress(player: Player, { match }: Recording): void {
  const address = new URLSearchParams(location.hash.slice(1));
  const mode = [...camera.options].find(({ value }) => value === address.get("camera"))?.value ?? camera.value;
  player.watch(mode as CameraMode, Number(address.get("car")) || 0);
  player.play(!address.has("tick"));
  player.seek((Number(address.get("tick") ?? match.firstTick) - match.firstTick) | 0);
}

async function start(): Promise<void> {
  const recording = await Recording.unpack(byId("match").textContent);
  const { title, notes, layout, names } = recording.match;
  document.title = title ? `${title} · lockball` : "lockball";
  byId("title").textContent = title;
  for (const note of notes) element(byId("notes"), "p", "", note);
  slider.max = String(recording.duration);

  const stage = new Stage(byId("stage"), layout, names, recording.match);
  const player = new Player(recording, stage);
  // Gives the free camera a place to start from.
  stage.cameras.update(recording.frameAt(0), Number.POSITIVE_INFINITY);
  markTimeline(recording, (time) => player.seek(time));
  bindControls(player, stage);
  bindKeys(player, stage);
  addEventListener("hashchange", () => followAddress(player, recording));
  followAddress(player, recording);
}

start().catch((error) => {
  element(byId("notes"), "p", "", `This replay cannot be shown: ${messageOf(error)}`);
  console.error(error);
});
