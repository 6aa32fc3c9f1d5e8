import { byId, element } from "../render/dom.ts";
import { TICK_RATE } from "../render/model.ts";
import type { Mark, Recording } from "./recording.ts";

/** A click on a goal lands this many ticks before it, to show the build-up. */
const BUILD_UP = 4 * TICK_RATE;

function describe({ kind, car, team, time }: Mark, { match }: Recording): string {
  if (kind === "desync") return `Desync at tick ${(match.firstTick + time) >>> 0}`;
  return `Goal for ${team}${car === null ? "" : `: ${match.names[car]}`}`;
}

/** Puts the match's hits, goals and desync along the slider. */
export function markTimeline(recording: Recording, seek: (time: number) => void): void {
  for (const mark of recording.match.marks) {
    const clickable = mark.kind === "goal" || mark.kind === "desync";
    const marker = element(byId("marks"), clickable ? "button" : "i", `${mark.kind} ${mark.team ?? ""}`);
    marker.style.left = `${(100 * mark.time) / Math.max(recording.duration, 1)}%`;
    if (!clickable) continue;
    marker.title = describe(mark, recording);
    marker.onclick = () => seek(mark.kind === "goal" ? mark.time - BUILD_UP : mark.time);
  }
}
