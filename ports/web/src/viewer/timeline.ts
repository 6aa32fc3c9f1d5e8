import { byId, element } from "../render/dom.ts";
import type { Caption } from "./caption.ts";
import type { Player } from "./player.ts";
import type { Mark, Recording } from "./recording.ts";

/** A click on a mark lands this many seconds before it, to show the build-up. */
const BUILD_UP = { goal: 4, hit: 1, demolition: 1, damage: 2, desync: 0 };
/** A click counts for a mark within this many pixels, which is half a finger. */
const REACH = 22;
const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** These have the strip's upper half. */
const isRare = ({ kind }: Mark) => kind === "goal" || kind === "desync";

/** Puts the match's hits, damage, goals, desyncs and gaps along the slider. */
export function markTimeline(recording: Recording, player: Player, caption: Caption): void {
  const strip = byId("marks");
  const share = (time: number) => time / Math.max(recording.duration, 1);
  const percent = (time: number) => `${100 * share(time)}%`;
  for (const [before, after] of recording.match.gaps) {
    Object.assign(element(strip, "i", "gap").style, { left: percent(before), width: percent(after - before) });
  }

  /** Names a mark while it `isPointedAt`, or until a paused picture has moved on. */
  const preview = (button: HTMLElement, isPointedAt: () => boolean) => {
    const { time } = player;
    caption.say(button.title, () => isPointedAt() && (player.playing || player.time === time));
  };
  const markers = recording.match.marks.map((mark, index) => {
    const button = element(strip, "button", `${mark.kind} ${mark.team ?? ""}`);
    // Tab would take too long through all the hits. From any mark, the arrows reach the rest.
    Object.assign(button, { title: caption.describe([mark]), tabIndex: isRare(mark) || index === 0 ? 0 : -1 });
    button.style.left = percent(mark.time);
    button.onfocus = () => preview(button, () => document.activeElement === button);
    button.onblur = () => caption.update();
    button.onkeydown = ({ key }) => markers[index + ARROWS[key]]?.button.focus();
    button.onclick = (event) => {
      event.stopPropagation();
      if (mark.kind === "desync") player.play(false);
      player.seek(mark.time - BUILD_UP[mark.kind] * recording.match.tickRate);
      const from = player.time;
      caption.say(button.title, () => from <= player.time && player.time <= (player.playing ? mark.time : from));
    };
    return { mark, button };
  });

  /** Within reach, a mark of the row that is pointed at comes before any of the other. */
  const nearest = ({ clientX, clientY }: MouseEvent) => {
    const { left, top, width, height } = strip.getBoundingClientRect();
    const away = ({ time }: Mark) => Math.abs(left + width * share(time) - clientX);
    const rank = (mark: Mark) => away(mark) + (isRare(mark) === clientY < top + height / 2 ? 0 : REACH);
    return markers.filter(({ mark }) => away(mark) <= REACH).sort((a, b) => rank(a.mark) - rank(b.mark))[0]?.button;
  };
  let hovered: HTMLElement | undefined;
  strip.onclick = (event) => nearest(event)?.click();
  strip.onpointermove = strip.onpointerleave = (event) => {
    const button = event.type === "pointermove" ? nearest(event) : undefined;
    hovered = button;
    if (button) preview(button, () => hovered === button);
    else caption.update();
  };
}
