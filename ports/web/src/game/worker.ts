// The client and its connection. They have a thread of their own, so that neither a slow frame nor a hidden tab makes
// an input late.

import { Game, initSync, type Notice, Session } from "../../pkg/lockball.js";
import { Connection, type Impairment } from "../connect/index.ts";
import { messageOf } from "../render/dom.ts";
import { type Field, fieldOf } from "./match.ts";
import type { FromWorker, JoinRequest, ToWorker } from "./messages.ts";

const SERVER = 0;
/** Half a tick, in milliseconds. */
const PUMP_INTERVAL = 4;
/** How long the last messages get to reach the server, in milliseconds. */
const FAREWELL = 1000;
/** With no pump for this many milliseconds, the server's silence may be this thread's own. */
const ASLEEP = 3000;
/** A browser closes the connections of a tab that it freezes, and may do so to the first new one too. */
const REJOIN_TRIES = 2;
/** Between those tries, in milliseconds: a computer that has just woken may have no network yet. */
const REJOIN_PAUSE = 2000;
/** The one reason for an ending that a new connection may cure. */
const SILENCE = /not answer/;
const [REPLACED, STOPPED] = [/same ticket/, /was stopped/];

const tell = (message: FromWorker) => postMessage(message);

/** Why a session has ended, unless all its matches were played. */
function troubleOf({ finished, forfeit, reason }: Extract<Notice, { reason: string }>, session: Session) {
  const { matchNumber, plannedMatches = 1 } = session;
  const isPlayed = finished || forfeit !== undefined;
  if (isPlayed && matchNumber >= plannedMatches) return undefined;
  if (REPLACED.test(reason)) return "Your car is now driven from another tab, or by whoever has its ticket.";
  if (plannedMatches === 1 || !(isPlayed || STOPPED.test(reason))) return `Disconnected: ${reason}.`;
  const when = session.frame().phase === "ended" ? "after" : "in";
  return `The server stopped the series ${when} match ${matchNumber} of ${plannedMatches}.`;
}

/** One connection, with its session. */
interface Line {
  session: Session;
  connection: Connection;
}

class Client {
  private readonly request: JoinRequest;
  private readonly game: Game;
  private readonly timer = setInterval(() => this.pump(), PUMP_INTERVAL);
  private line: Line | undefined;
  /** The latest session that the server let in. */
  private shown: { session: Session; field: Field } | undefined;
  private impairment: Impairment = { latency: 0, loss: 0 };
  private lastPumped = performance.now();
  private triesLeft = 0;
  private isOver = false;
  /** From the end of one match until the next begins. */
  private isBetweenMatches = false;
  /** While the server is silent, and the session has not yet given it up. */
  private isOut = false;

  constructor(request: JoinRequest) {
    initSync({ module: request.module });
    this.request = request;
    this.game = Game.forJoining(request.arena);
    void this.connect();
  }

  obey(message: ToWorker): void {
    if (message.kind === "input") this.line?.session.setInput(message.input);
    if (message.kind === "impair") Object.assign(this.impairment, message.impairment);
    if (message.kind === "leave") this.line?.session.leaveNow();
    this.pump();
    if (message.kind === "want-frame" && this.shown) {
      const { session, field } = this.shown;
      const frame = session.frame();
      const situation = { frame, field, slot: session.slot, names: session.names(), waiting: this.waiting(frame.tick) };
      tell({ kind: "frame", situation, stats: session.stats() });
    }
    if (message.kind === "leave") {
      this.end(undefined);
      setTimeout(close, 2 * FAREWELL);
    }
  }

  private async connect(): Promise<void> {
    const { link, ticket, name } = this.request;
    try {
      const session = Session.client(this.game, link.key, ticket, { names: [name] });
      const connection = await Connection.open(link);
      if (this.isOver) return connection.close();
      const line = { session, connection };
      this.line = line;
      connection.impairment = this.impairment;
      connection.listen({
        receive: (bytes) => session.handleMessage(performance.now(), SERVER, bytes),
        lose: (reason) => {
          // What arrived just before may be the end of the match, or a refusal.
          this.pump();
          if (this.line === line) this.rejoin(`The connection was lost: ${reason}`);
        },
      });
    } catch (error) {
      if (this.triesLeft > 0) await new Promise((done) => setTimeout(done, REJOIN_PAUSE));
      this.rejoin(this.shown ? `The connection was lost. ${messageOf(error)}` : messageOf(error));
    }
  }

  /** The ticket gets the same car back. */
  private rejoin(trouble: string): void {
    if (this.isOver || this.triesLeft-- <= 0) {
      this.end(trouble);
      return;
    }
    this.line?.connection.close();
    this.line = undefined;
    void this.connect();
  }

  private waiting(tick: number): string | undefined {
    if (this.shown?.session !== this.line?.session) return "Joining again…";
    if (this.isOut) return "Out of touch with the server. Trying to get back…";
    if (this.isBetweenMatches) return "The match is over. Waiting for the next…";
    if (this.shown?.session.paused) return "Paused";
    return tick === 0 ? "Waiting for the other players…" : undefined;
  }

  private pump(): void {
    const now = performance.now();
    const hasSlept = now - this.lastPumped > ASLEEP;
    this.lastPumped = now;
    if (this.isOver || !this.line) return;
    if (hasSlept && this.shown) {
      this.triesLeft = REJOIN_TRIES + 1;
      this.rejoin("");
      return;
    }
    const { session, connection } = this.line;
    for (const notice of session.update(now)) this.pass(notice, session);
    for (let next = session.pollTransmit(now); next; next = session.pollTransmit(now)) connection.send(next);
  }

  private pass(notice: Notice, session: Session): void {
    if ("id" in notice) tell(notice);
    if (notice.kind === "joined" || notice.kind === "rematch") {
      this.shown = { session, field: fieldOf(session.layout(), session) };
      [this.isBetweenMatches, this.triesLeft] = [session.frame().phase === "ended", REJOIN_TRIES];
      tell({ kind: "admitted" });
    }
    if (["out", "back", "joined"].includes(notice.kind)) this.isOut = notice.kind === "out";
    if (notice.kind === "match-over") this.isBetweenMatches = true;
    if (notice.kind !== "ended") return;
    if (SILENCE.test(notice.reason)) this.rejoin(`The connection was lost: ${notice.reason}.`);
    else this.end(troubleOf(notice, session));
  }

  private end(trouble: string | undefined): void {
    if (this.isOver) return;
    this.isOver = true;
    clearInterval(this.timer);
    setTimeout(() => this.line?.connection.close(), FAREWELL);
    tell({ kind: "over", trouble });
  }
}

let client: Client | undefined;

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "join") client = new Client(data);
  else if (client) client.obey(data);
  // The page has called the join off while it made the ticket.
  else close();
});
