// A moment as the part of an address after the `#`: tick=1200&camera=ball&player=3&hitboxes=1

import { type CameraMode, type Cameras, FURTHEST_EYE } from "../render/cameras.ts";
import { byId } from "../render/dom.ts";
import type { Triple } from "../render/model.ts";
import { addNote } from "./notes.ts";
import type { Player } from "./player.ts";
import type { Recording } from "./recording.ts";

/** In milliseconds. Browsers refuse more than a few changes of address a second. */
const UPDATE_INTERVAL = 400;

/** Keeps the page's address and its picture the same. */
export class Address {
  private readonly recording: Recording;
  private readonly player: Player;
  private readonly cameras: Cameras;
  private readonly cars: number;
  private readonly complaints: HTMLElement[] = [];
  private pendingUpdate: ReturnType<typeof setTimeout> | undefined;

  constructor(recording: Recording, player: Player, cameras: Cameras) {
    this.recording = recording;
    this.player = player;
    this.cameras = cameras;
    this.cars = recording.match.soccer?.layout.cars.length ?? 0;
  }

  /** The present moment, with its `#`. */
  get hash(): string {
    const { cameras } = this;
    const parts = [`tick=${this.recording.tickAt(this.player.time)}`, `camera=${cameras.mode}`];
    if (this.cars && (cameras.mode === "ball" || cameras.mode === "chase")) parts.push(`player=${cameras.slot + 1}`);
    if (cameras.mode === "free") parts.push(`view=${[...cameras.view.flat(), cameras.lens.fov].map(Math.round)}`);
    if (this.player.showHitboxes) parts.push("hitboxes=1");
    return `#${parts.join("&")}`;
  }

  /** Brings the address up to date, and gives the whole of it. */
  update(): string {
    history.replaceState(null, "", this.hash);
    return location.href;
  }

  updateSoon(): void {
    this.pendingUpdate ??= setTimeout(() => {
      this.pendingUpdate = undefined;
      this.update();
    }, UPDATE_INTERVAL);
  }

  /** Shows the moment that `hash` names, paused, and says which parts of it make no sense. */
  follow(hash: string): void {
    const { recording, player, cameras } = this;
    const given = new URLSearchParams(hash.slice(1));
    for (const complaint of this.complaints.splice(0)) complaint.remove();
    const read = <Value>(name: string, wanted: string, parse: (text: string) => Value | undefined) => {
      const text = given.get(name);
      const value = text === null ? undefined : parse(text.trim().toLowerCase());
      const complaint = `The link's ${name} is "${text?.slice(0, 40)}", but must be ${wanted}.`;
      if (text !== null && value === undefined) this.complaints.push(addNote(complaint));
      return value;
    };
    /** As a count from `first`. */
    const place = (name: string, first: number, count: number) =>
      read(name, count ? `from ${first} to ${(first + count - 1) >>> 0}` : "left out", (text) => {
        const offset = (Number(text) - first) >>> 0;
        return /^\d{1,10}$/.test(text) && offset < count ? offset : undefined;
      });

    // Players count from 1, as their keys do. `car` is the slot, which counts from 0.
    const slot = place("player", 1, this.cars) ?? place("car", 0, this.cars);
    const modes = [...byId<HTMLSelectElement>("camera").options].map(({ value }) => value as CameraMode);
    const mode = read("camera", `one of ${modes.join(", ")}`, (text) => modes.find((known) => known === text));
    const implied = given.has("view") ? "free" : slot === undefined ? "broadcast" : cameras.following;
    player.watch(mode ?? implied, slot ?? 0);

    const view = read("view", "seven numbers", (text) => {
      const numbers = text.split(",").map(Number);
      const isSound = numbers.every((number) => Math.abs(number) <= FURTHEST_EYE) && numbers[6] > 0 && numbers[6] < 180;
      return numbers.length === 7 && isSound ? numbers : undefined;
    });
    if (view) {
      cameras.view = [view.slice(0, 3), view.slice(3, 6)] as [Triple, Triple];
      cameras.lens.fov = view[6];
    }
    player.showHitboxes = byId<HTMLInputElement>("hitboxes").checked = place("hitboxes", 0, 2) === 1;

    const time = place("tick", recording.match.firstTick, recording.duration + 1);
    player.play(!given.has("tick"));
    player.seek(time ?? 0);
  }
}
