import { type Game, type Notice, Session } from "../../pkg/lockball.js";
import { Connection } from "./connection.ts";
import { fromHex, parseLink } from "./link.ts";
import type { Match, Seat } from "./match.ts";
import { showNetwork } from "./overlay.ts";

const SERVER = 0;
/** Inputs leave on their own clock, in milliseconds, so that slow drawing does not make them late. */
const PUMP_INTERVAL = 4;
/** How long the last messages get to reach the server, in milliseconds. */
const FAREWELL = 1000;

/** The same for as long as the tab lives, so that a reload gets the same car back. */
function ticket(): Uint8Array {
  const digits = sessionStorage.getItem("ticket") ?? crypto.randomUUID().replaceAll("-", "");
  sessionStorage.setItem("ticket", digits);
  return fromHex(digits);
}

/** Joins a server. It settles once the server has let this page in, or with the reason that it has not. */
export async function join(game: Game, linkText: string, seat: Seat): Promise<Match> {
  const link = parseLink(linkText);
  const connection = await Connection.open(link);
  const session = Session.client(game, link.key, ticket());

  return new Promise((resolve, reject) => {
    let over = false;
    const end = (trouble?: string) => {
      if (over) return;
      over = true;
      clearInterval(timer);
      setTimeout(() => connection.close(), FAREWELL);
      // This does nothing to a promise that is settled.
      reject(new Error(trouble ?? "The match is already over."));
      seat.end(trouble);
    };
    const advance = () => {
      pump();
      return session.frame();
    };
    const handle = (notice: Notice) => {
      if (notice.kind === "joined") resolve({ layout: session.layout(), slot: session.slot, advance });
      else if (notice.kind === "announced") seat.announce(notice.event, notice.id);
      else if (notice.kind === "withdrawn") seat.withdraw(notice.id);
      else if (notice.kind === "ended") end(notice.finished ? undefined : `Disconnected: ${notice.reason}.`);
    };
    const pump = () => {
      if (over) return;
      const now = performance.now();
      session.setInput(seat.input());
      for (const notice of session.update(now)) handle(notice);
      for (let next = session.pollTransmit(now); next; next = session.pollTransmit(now)) connection.send(next);
    };

    const timer = setInterval(pump, PUMP_INTERVAL);
    connection.listen({
      receive(bytes) {
        session.handleMessage(performance.now(), SERVER, bytes);
        // A hidden tab's timers are slowed to a crawl, but its messages still arrive.
        if (document.hidden) pump();
      },
      lose(reason) {
        // What arrived just before may be the end of the match, or a refusal.
        pump();
        end(`The connection was lost: ${reason}`);
      },
    });
    showNetwork(session, connection);
  });
}
