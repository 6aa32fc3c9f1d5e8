import type { Match, Player, Situation } from "./match.ts";
import type { FromWorker, JoinRequest, ToWorker } from "./messages.ts";
import { hideNetwork, showNetwork, showStats } from "./overlay.ts";
import { ticketFor } from "./ticket.ts";

/** worker.ts, bundled: see scripts/page.ts. */
declare const WORKER_SOURCE: string;
const WORKER_ADDRESS = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
/** The controls are read this often, in milliseconds, whatever the frame rate. */
const INPUT_INTERVAL = 4;

/** A match on a server. */
export class OnlineMatch implements Match {
  /** It settles once the server has let this page in, or with the reason that it has not. */
  readonly admission: Promise<void>;
  private readonly worker = new Worker(WORKER_ADDRESS, { type: "module" });
  private readonly awaitingFrames: ((situation: Situation) => void)[] = [];
  private player: Player | undefined;
  private inputTimer: ReturnType<typeof setInterval> | undefined;

  constructor(request: Omit<JoinRequest, "kind" | "ticket">) {
    this.admission = new Promise((admit, refuse) => {
      const end = (trouble: string | undefined) => {
        clearInterval(this.inputTimer);
        // This does nothing to a promise that is settled.
        refuse(new Error(trouble ?? "The match is already over."));
        this.player?.end(trouble);
      };
      ticketFor(request.link).then((ticket) => this.tell({ kind: "join", ticket, ...request }), refuse);
      this.worker.onerror = ({ message }) => end(`The client failed: ${message}`);
      this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.kind === "admitted") admit();
        if (data.kind === "announced") this.player?.announce(data);
        if (data.kind === "withdrawn") this.player?.withdraw(data);
        if (data.kind === "over") end(data.trouble);
        if (data.kind === "frame") {
          showStats(data.stats);
          this.awaitingFrames.shift()?.(data.situation);
        }
      };
    });
  }

  /** Until now the player may have been in another match. */
  seat(player: Player): void {
    this.player = player;
    this.inputTimer = setInterval(() => this.tell({ kind: "input", input: player.input() }), INPUT_INTERVAL);
    showNetwork((impairment) => this.tell({ kind: "impair", impairment }));
  }

  advance(): Promise<Situation> {
    this.tell({ kind: "want-frame" });
    return new Promise((resolve) => this.awaitingFrames.push(resolve));
  }

  leave(): void {
    if (this.player) hideNetwork();
    this.player = undefined;
    this.tell({ kind: "leave" });
  }

  private tell(message: ToWorker): void {
    this.worker.postMessage(message);
  }
}
