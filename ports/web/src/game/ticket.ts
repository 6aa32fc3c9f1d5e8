// The ticket with which this browser gets the same car back, in any tab and from any run of `lockball play`.

import { fromHex, type Link } from "../connect/link.ts";
import { recall, remember } from "./preferences.ts";

const TICKET_BYTES = 16;
let secret: string | undefined;

/**
 * A cookie goes to every server on 127.0.0.1, so it holds no ticket, only a secret that is hashed with the link's key.
 * That also keeps one game server from learning the ticket for another.
 */
export async function ticketFor(link: Link): Promise<Uint8Array> {
  if (link.ticket) return link.ticket;
  secret = recall("secret") ?? secret ?? crypto.randomUUID().replaceAll("-", "");
  remember("secret", secret);
  const hash = await crypto.subtle.digest("SHA-256", Uint8Array.of(...fromHex(secret), ...link.key));
  return new Uint8Array(hash, 0, TICKET_BYTES);
}
