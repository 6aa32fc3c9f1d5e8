import type { CameraMode } from "../render/cameras.ts";
import { byId, messageOf } from "../render/dom.ts";
import { createRenderer } from "../render/stage.ts";
import { Address } from "./address.ts";
import { Bodies } from "./bodies.ts";
import { Caption } from "./caption.ts";
import { bindKeys } from "./keys.ts";
import { MatchShow } from "./match.ts";
import { addNote, foldNotesAfterPlay } from "./notes.ts";
import { Player, type Show } from "./player.ts";
import { Recording } from "./recording.ts";
import { SceneShow } from "./scene.ts";
import { markTimeline } from "./timeline.ts";

const slider = byId<HTMLInputElement>("seek");
const speed = byId<HTMLSelectElement>("speed");
const camera = byId<HTMLSelectElement>("camera");
const hitboxes = byId<HTMLInputElement>("hitboxes");
/** How long a replay that plays says that a link was copied, in milliseconds. */
const COPIED_TIME = 2000;

function bindControls(player: Player, { picture: { cameras }, rows }: Show): void {
  byId("play").onclick = () => player.play(!player.playing);
  byId("back").onclick = () => player.step(-1);
  byId("forward").onclick = () => player.step(1);
  byId("previous").onclick = () => player.stepToEvent(-1);
  byId("next").onclick = () => player.stepToEvent(1);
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
}

async function copy(address: Address, player: Player, caption: Caption): Promise<void> {
  const [link, hash, until] = [address.update(), address.hash, performance.now() + COPIED_TIME];
  const [outcome] = await Promise.allSettled([navigator.clipboard?.writeText(link) ?? Promise.reject()]);
  const holds = () => (player.playing ? performance.now() < until : address.hash === hash);
  caption.say(outcome.status === "fulfilled" ? "Link copied" : "Copy it from the address bar", holds);
}

function hide(selector: string): void {
  for (const control of document.querySelectorAll<HTMLElement>(selector)) control.hidden = true;
}

function introduce(recording: Recording): void {
  const { title, machine, notes, gaps } = recording.match;
  const heading = [machine && `${machine}'s recording`, title].filter(Boolean);
  document.title = [...heading, "lockball"].join(" · ");
  byId("title").textContent = heading.join(" · ");
  const gapNotes = gaps.length ? ["Missing ticks are striped on the timeline and skipped."] : [];
  for (const note of [...notes, ...gapNotes]) addNote(note);
  slider.max = String(recording.duration);
  // Room for the longest figures, so that the controls stay where they are.
  const ticks = [0, recording.duration].map((time) => String(recording.tickAt(time)).length);
  byId("tick").style.width = `${Math.max(...ticks)}ch`;
  byId("time").style.width = `${2 * recording.clockAt(recording.duration).length + 1}ch`;
  if (!recording.match.marks.length) hide(".for-events");
}

/** Also takes away the controls that would have nothing to work on. */
function showOf(recording: Recording): Show {
  const { soccer, level, bodies: packed, tickRate } = recording.match;
  const [renderer, bodies] = [createRenderer(byId("stage")), packed ? new Bodies(packed) : undefined];
  if (!soccer?.layout.ballRadius) camera.querySelector("[value=ball]")?.remove();
  if (soccer) return new MatchShow(renderer, recording, soccer, bodies);
  if (!level || !bodies) throw new Error("It holds nothing to draw.");
  camera.querySelector("[value=chase]")?.remove();
  hide(".for-cars");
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
  const caption = new Caption(recording, player);
  markTimeline(recording, player, caption);
  bindControls(player, show);
  bindKeys(player, show, recording.match.tickRate);
  // On a narrow screen the controls take more rows, and the gauge stays above them.
  const footer = byId("footer");
  new ResizeObserver(() => document.body.style.setProperty("--footer", `${footer.offsetHeight}px`)).observe(footer);

  player.onDraw = () => {
    address.updateSoon();
    caption.update();
    foldNotesAfterPlay(player.playing);
  };
  byId("copy").onclick = () => copy(address, player, caption);
  addEventListener("hashchange", ({ newURL }) => address.follow(new URL(newURL).hash));
  address.follow(location.hash);
}

start().catch((error) => {
  addNote(`The replay cannot be shown. ${messageOf(error)}`);
});
