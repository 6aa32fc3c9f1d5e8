import type { Session } from "../../pkg/lockball.js";
import { byId, write } from "../render/dom.ts";
import type { Connection } from "./connection.ts";

/** In milliseconds. Figures that change faster cannot be read. */
const REFRESH_INTERVAL = 200;

function bindSlider(id: string, unit: string, apply: (value: number) => void): void {
  const slider = byId<HTMLInputElement>(id);
  const follow = () => {
    apply(slider.valueAsNumber);
    write(byId(`${id}-text`), `${slider.value}${unit}`);
  };
  slider.oninput = follow;
  follow();
}

/** Shows how the netcode is doing, with sliders that make its work harder. */
export function showNetwork(session: Session, connection: Connection): void {
  bindSlider("added-latency", " ms", (milliseconds) => Object.assign(connection, { addedLatency: milliseconds }));
  bindSlider("added-loss", "%", (percent) => Object.assign(connection, { addedLoss: percent / 100 }));
  byId("join").hidden = true;
  byId("network").hidden = false;
  setInterval(() => {
    const stats = session.stats();
    const figures = {
      "round-trip": `${stats.roundTripMs.toFixed(0)} ms`,
      loss: `${stats.lossPercent.toFixed(1)}%`,
      rollbacks: stats.rollbacks,
      corrections: `${stats.corrections}, up to ${stats.largestCorrection.toFixed(0)} uu`,
      "agreed-tick": stats.agreedTick,
      desyncs: stats.desyncs,
    };
    for (const [id, figure] of Object.entries(figures)) write(byId(id), String(figure));
  }, REFRESH_INTERVAL);
}
