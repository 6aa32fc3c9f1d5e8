// The client and its connection. They have a thread of their own, so that neither a slow frame nor a hidden tab makes
// an input late.

import { Game, initSync, type Notice, Session } from "../../pkg/lockball.js";
import { messageOf } from "../render/dom.ts";
import { Connection } from "./connection.ts";
import type { FromWorker, JoinRequest, ToWorker } from "./messages.ts";

const SERVER = 0;
/** Half a tick, in milliseconds. */
const PUMP_INTERVAL = 4;
/** How long the last messages get to reach the server, in milliseconds. */
const FAREWELL = 1000;

const tell = (message: FromWorker) => postMessage(message);

class Client {
  private readonly session: Session;
  private readonly connection: Connection;
  private readonly timer = setInterval(() => this.pump(), PUMP_INTERVAL);
  private over = false;
  /** From the end of one match until the next begins. */
  private isBetweenMatches = false;

  constructor(session: Session, connection: Connection) {
    this.session = session;
    this.connection = connection;
    connection.listen({
      receive: (bytes) => session.handleMessage(performance.now(), SERVER, bytes),
      lose: (reason) => {
        // What arrived just before may be the end of the match, or a refusal.
        this.pump();
        this.end(`The connection was lost: ${reason}`);
      },
    });
  }

  obey(message: ToWorker): void {
    if (message.kind === "input") this.session.setInput(message.input);
    if (message.kind === "impair") this.connection.impairment = message.impairment;
    this.pump();
    if (message.kind === "want-frame") {
      const [frame, stats, names] = [this.session.frame(), this.session.stats(), this.session.names()];
      tell({ kind: "frame", frame, stats, names, waiting: this.waiting(frame.tick) });
    }
  }

  private waiting(tick: number): string | undefined {
    if (this.isBetweenMatches) return "The match is over. Waiting for the next…";
    if (this.session.paused) return "Paused";
    return tick === 0 ? "Waiting for the other players…" : undefined;
  }

  private pump(): void {
    if (this.over) return;
    const [{ session, connection }, now] = [this, performance.now()];
    for (const notice of session.update(now)) this.pass(notice);
    for (let next = session.pollTransmit(now); next; next = session.pollTransmit(now)) connection.send(next);
  }

  private pass(notice: Notice): void {
    if ("id" in notice) tell(notice);
    if (notice.kind === "joined") tell({ kind: "admitted", layout: this.session.layout(), slot: this.session.slot });
    if (notice.kind === "match-over" || notice.kind === "rematch") this.isBetweenMatches = notice.kind !== "rematch";
    if (notice.kind === "ended")
      this.end(notice.finished || notice.forfeit !== undefined ? undefined : `Disconnected: ${notice.reason}.`);
  }

  private end(trouble: string | undefined): void {
    if (this.over) return;
    this.over = true;
    clearInterval(this.timer);
    setTimeout(() => this.connection.close(), FAREWELL);
    tell({ kind: "over", trouble });
  }
}

let client: Client | undefined;

async function join({ module, options, link, ticket, name }: JoinRequest): Promise<void> {
  initSync({ module });
  client = new Client(
    Session.client(new Game(options), link.key, ticket, { names: [name] }),
    await Connection.open(link),
  );
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "join") join(data).catch((error) => tell({ kind: "over", trouble: messageOf(error) }));
  else client?.obey(data);
});
