// How the netcode is doing, with sliders that make its work harder.

import type { Stats } from "../../pkg/lockball.js";
import type { Impairment } from "../connect/index.ts";
import { byId, write } from "../render/dom.ts";

export function showNetwork(impair: (impairment: Impairment) => void): void {
  const follow = () => {
    const [latency, loss] = ["added-latency", "added-loss"].map((id) => byId<HTMLInputElement>(id).valueAsNumber);
    write(byId("added-latency-text"), `${latency} ms`);
    write(byId("added-loss-text"), `${loss}%`);
    impair({ latency, loss: loss / 100 });
  };
  follow();
  Object.assign(byId("network"), { hidden: false, oninput: follow });
}

export function hideNetwork(): void {
  byId("network").hidden = true;
}

export function showStats(stats: Stats): void {
  const figures = {
    "round-trip": `${stats.roundTripMs.toFixed(0)} ms`,
    loss: `${stats.lossPercent.toFixed(1)}%`,
    rollbacks: stats.rollbacks,
    corrections: stats.corrections,
    "largest-correction": `${stats.largestCorrection.toFixed(0)} uu`,
    "agreed-tick": stats.agreedTick,
    desyncs: stats.desyncs,
  };
  for (const [id, figure] of Object.entries(figures)) write(byId(id), String(figure));
}
