/** What `lockball serve` prints: where the server is, how to recognise it, and the key that lets a player in. */
export interface Link {
  /** The link itself, without what was typed around it. */
  text: string;
  url: string;
  host: string;
  /** Of the certificates that the server may show. There are none if an authority vouches for it. */
  certificateHashes: Uint8Array<ArrayBuffer>[];
  /** For `Session.client`. */
  key: Uint8Array<ArrayBuffer>;
  /** What `lockball play --ticket` adds, as `?ticket=`. */
  ticket: Uint8Array | undefined;
}

export function fromHex(digits: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** Takes a join link, or the address of a page with one after its `#`. Anything else throws. */
export function parseLink(typed: string): Link {
  const text = typed
    .trim()
    .replace(/^.*#/, "")
    .replace(/%(3a|2f|5b|5d)/gi, decodeURIComponent)
    .replace(/\/(?=\?|$)/, "")
    .toLowerCase();
  if (text.startsWith("lockball+")) throw new Error("That link leads through a relay, which a browser cannot use.");
  const [, host, certificates, key, ticket] =
    /^lockball:\/\/([\w.:[\]-]+:\d+)\/(?:([0-9a-f]{64}(?:-[0-9a-f]{64})?)\/)?([0-9a-f]{32})(?:\?ticket=([0-9a-f]{32}))?$/.exec(
      text,
    ) ?? [];
  if (!host) throw new Error("That is not a whole join link. Copy the line that `lockball serve` prints.");
  const url = `https://${host}/${key}`;
  if (!URL.canParse(url)) throw new Error(`The link's ${host} is not a host and a port.`);
  return {
    text,
    url,
    host,
    certificateHashes: certificates?.split("-").map(fromHex) ?? [],
    key: fromHex(key),
    ticket: ticket ? fromHex(ticket) : undefined,
  };
}
