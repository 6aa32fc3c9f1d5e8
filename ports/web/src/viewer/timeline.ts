import { byId, element, write } from "../render/dom.ts";
import type { Player } from "./player.ts";
import type { Mark, Recording } from "./recording.ts";

/** A click on a mark lands this many seconds before it, to show the build-up. */
const BUILD_UP = { goal: 4, hit: 1, demolition: 1, damage: 2, desync: 0 };
/** A click counts for a mark within this many pixels, which is half a finger. */
const REACH = 22;
/** Hits are dense, so a rare mark wins against one that is up to this many pixels nearer. */
const RARE_MARK_LEAD = 10;

const isRare = ({ kind }: Mark) => kind === "goal" || kind === "desync";

function describe({ kind, car, team, time }: Mark, recording: Recording): string {
  const name = car === null ? undefined : recording.match.names[car];
  const what = {
    goal: `Goal for ${team}${name === undefined ? "" : ` by ${name}`}`,
    hit: `Hit by ${name}`,
    demolition: `${name} demolished`,
    damage: `Damage to ${team}'s tiles`,
    desync: "Desync",
  };
  return `${what[kind]} at ${recording.clockAt(time)}, tick ${recording.tickAt(time)}`;
}

/** Puts the match's hits, damage, goals, desyncs and gaps along the slider. */
export function markTimeline(recording: Recording, player: Player): void {
  const strip = byId("marks");
  const share = (time: number) => `${(100 * time) / Math.max(recording.duration, 1)}%`;
  for (const [before, after] of recording.match.gaps) {
    Object.assign(element(strip, "i", "gap").style, { left: share(before), width: share(after - before) });
  }
  const markers = recording.match.marks.map((mark) => {
    const button = element(strip, "button", `${mark.kind} ${mark.team ?? ""}`);
    Object.assign(button, { title: describe(mark, recording), tabIndex: isRare(mark) ? 0 : -1 });
    button.style.left = share(mark.time);
    button.onclick = (event) => {
      event.stopPropagation();
      write(byId("caption"), button.title);
      if (mark.kind === "desync") player.play(false);
      player.seek(mark.time - BUILD_UP[mark.kind] * recording.match.tickRate);
    };
    return { mark, button };
  });

  const nearest = ({ clientX }: MouseEvent) => {
    const { left, width } = strip.getBoundingClientRect();
    const away = ({ time }: Mark) => Math.abs(left + (width * time) / Math.max(recording.duration, 1) - clientX);
    const rank = (mark: Mark) => away(mark) - (isRare(mark) ? RARE_MARK_LEAD : 0);
    return markers.filter(({ mark }) => away(mark) <= REACH).sort((a, b) => rank(a.mark) - rank(b.mark))[0]?.button;
  };
  strip.onclick = (event) => nearest(event)?.click();
  strip.onmousemove = (event) => write(byId("caption"), nearest(event)?.title ?? "");
}
