import type { Frame, GameOptions } from "../../pkg/lockball.js";
import { fromHex, parseLink } from "./link.ts";
import type { Match, Player } from "./match.ts";
import type { FromWorker, ToWorker } from "./messages.ts";
import { showNetwork, showStats } from "./overlay.ts";

/** worker.ts, bundled: see scripts/page.ts. */
declare const WORKER_SOURCE: string;
/** The controls are read this often, in milliseconds, whatever the frame rate. */
const INPUT_INTERVAL = 4;

/** The same for as long as the tab lives, so that a reload gets the same car back. */
function ticket(): Uint8Array {
  const digits = sessionStorage.getItem("ticket") ?? crypto.randomUUID().replaceAll("-", "");
  sessionStorage.setItem("ticket", digits);
  return fromHex(digits);
}

/** Joins a server. It settles once the server has let this page in, or with the reason that it has not. */
export function join(
  module: WebAssembly.Module,
  options: GameOptions,
  linkText: string,
  player: Player,
): Promise<Match> {
  const link = parseLink(linkText);
  const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  const worker = new Worker(script, { type: "module" });
  const tell = (message: ToWorker) => worker.postMessage(message);
  const awaitingFrames: ((frame: Frame) => void)[] = [];
  const advance = () =>
    new Promise<Frame>((resolve) => {
      awaitingFrames.push(resolve);
      tell({ kind: "want-frame" });
    });

  tell({ kind: "join", module, options, link, ticket: ticket(), name: sessionStorage.getItem("name") ?? "" });
  return new Promise((resolve, reject) => {
    let match: Match | undefined;
    let inputTimer: ReturnType<typeof setInterval> | undefined;
    const end = (trouble: string | undefined) => {
      clearInterval(inputTimer);
      // This does nothing to a promise that is settled.
      reject(new Error(trouble ?? "The match is already over."));
      player.end(trouble);
    };
    worker.onerror = ({ message }) => end(`The client failed: ${message}`);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.kind === "announced") player.announce(data.event, data.id);
      if (data.kind === "withdrawn") player.withdraw(data.id);
      if (data.kind === "over") end(data.trouble);
      if (data.kind === "frame") {
        showStats(data.stats);
        if (match) Object.assign(match, { names: data.names, waiting: data.waiting });
        awaitingFrames.shift()?.(data.frame);
      }
      if (data.kind === "admitted") {
        // After a long absence the server may have given the car away. The scene is built for one car.
        if (inputTimer !== undefined) return end("This page was away for too long to keep its car.");
        inputTimer = setInterval(() => tell({ kind: "input", input: player.input() }), INPUT_INTERVAL);
        showNetwork((impairment) => tell({ kind: "impair", impairment }));
        match = { layout: data.layout, slot: data.slot, advance };
        resolve(match);
      }
    };
  });
}
