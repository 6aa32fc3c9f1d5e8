import type { CameraMode } from "../render/cameras.ts";
import { blurAfterClicks, byId, element, messageOf, write } from "../render/dom.ts";
import { createRenderer } from "../render/stage.ts";
import { Address } from "./address.ts";
import { Bodies } from "./bodies.ts";
import { MatchShow } from "./match.ts";
import { Player, type Show } from "./player.ts";
import { Recording } from "./recording.ts";
import { SceneShow } from "./scene.ts";
import { markTimeline } from "./timeline.ts";

const slider = byId<HTMLInputElement>("seek");
const speed = byId<HTMLSelectElement>("speed");
const camera = byId<HTMLSelectElement>("camera");
const hitboxes = byId<HTMLInputElement>("hitboxes");

function choose(list: HTMLSelectElement, index: number): void {
  if (index in list.options) list.selectedIndex = index;
  list.dispatchEvent(new Event("change"));
}

function bindControls(player: Player, { picture: { cameras }, rows }: Show): void {
  byId("play").onclick = () => player.play(!player.playing);
  byId("back").onclick = () => player.step(-1);
  byId("forward").onclick = () => player.step(1);
  slider.oninput = () => player.seek(slider.valueAsNumber);
  camera.onchange = () => player.watch(camera.value as CameraMode);
  speed.onchange = () => {
    player.speed = Number(speed.value);
  };
  hitboxes.onchange = () => {
    player.showHitboxes = hitboxes.checked;
    player.redraw();
  };
  for (const [slot, row] of rows.entries()) {
    row.dataset.number = String(slot + 1);
    row.onclick = () => player.watch(cameras.mode === "chase" ? "chase" : cameras.following, slot);
  }
  cameras.onGrab(() => player.watch("free"));
  for (const type of ["resize", "wheel"]) addEventListener(type, () => player.redraw());
  addEventListener("pointermove", ({ buttons }) => buttons && player.redraw());
  addEventListener("webglcontextrestored", () => player.redraw(), { capture: true });
  blurAfterClicks("button");
}

async function copy(link: string): Promise<void> {
  const [outcome] = await Promise.allSettled([navigator.clipboard?.writeText(link) ?? Promise.reject()]);
  write(byId("caption"), outcome.status === "fulfilled" ? "Link copied" : "Copy it from the address bar");
}

function bindKeys(player: Player, { rows }: Show, tickRate: number): void {
  const actions: Record<string, () => void> = {
    " ": () => player.play(!player.playing),
    ",": () => player.step(-1),
    ".": () => player.step(1),
    arrowleft: () => player.seek(player.time - 5 * tickRate),
    arrowright: () => player.seek(player.time + 5 * tickRate),
    arrowup: () => choose(speed, speed.selectedIndex + 1),
    arrowdown: () => choose(speed, speed.selectedIndex - 1),
    c: () => choose(camera, (camera.selectedIndex + 1) % camera.length),
    h: () => hitboxes.click(),
    "?": () => byId("keys").togglePopover(),
  };
  for (const [slot, row] of rows.entries()) actions[slot + 1] = () => row.click();
  addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    const isInControl = event.target instanceof Element && event.target.matches("button, select, [type=checkbox]");
    const worksControl = isInControl && (event.key === " " || event.key.startsWith("Arrow"));
    if (!action || worksControl || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}

function introduce(recording: Recording): void {
  const { title, machine, notes, gaps } = recording.match;
  const heading = [machine && `${machine}'s recording`, title].filter(Boolean);
  document.title = [...heading, "lockball"].join(" · ");
  byId("title").textContent = heading.join(" · ");
  const gapNotes = gaps.length ? ["Missing ticks are striped on the timeline and skipped."] : [];
  for (const note of [...notes, ...gapNotes]) element(byId("notes"), "p", "", note);
  slider.max = String(recording.duration);
}

/** Also takes away the controls that would have nothing to work on. */
function showOf(recording: Recording): Show {
  const { soccer, level, bodies: packed, tickRate } = recording.match;
  const [renderer, bodies] = [createRenderer(byId("stage")), packed ? new Bodies(packed) : undefined];
  if (!soccer?.layout.ballRadius) camera.querySelector("[value=ball]")?.remove();
  if (soccer) return new MatchShow(renderer, recording, soccer, bodies);
  if (!level || !bodies) throw new Error("It holds nothing to draw.");
  camera.querySelector("[value=chase]")?.remove();
  for (const control of document.querySelectorAll<HTMLElement>(".for-cars")) control.hidden = true;
  camera.title = "Camera (C)";
  camera.options[0].text = "Action";
  return new SceneShow(renderer, level, bodies, tickRate);
}

async function start(): Promise<void> {
  const recording = await Recording.unpack(byId("match").textContent);
  introduce(recording);
  const show = showOf(recording);
  const player = new Player(recording, show);
  const address = new Address(recording, player, show.picture.cameras);
  markTimeline(recording, player);
  bindControls(player, show);
  bindKeys(player, show, recording.match.tickRate);
  // On a narrow screen the controls take more rows, and the gauge stays above them.
  const footer = byId("footer");
  new ResizeObserver(() => document.body.style.setProperty("--footer", `${footer.offsetHeight}px`)).observe(footer);

  player.onDraw = () => address.updateSoon();
  byId("copy").onclick = () => copy(address.update());
  addEventListener("hashchange", ({ newURL }) => address.follow(new URL(newURL).hash));
  address.follow(location.hash);
}

start().catch((error) => {
  element(byId("notes"), "p", "", `The replay cannot be shown. ${messageOf(error)}`);
});
