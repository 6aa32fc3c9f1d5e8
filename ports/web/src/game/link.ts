/** What `lockball serve` prints: where the server is, how to recognise it, and the key that lets a player in. */
export interface Link {
  url: string;
  host: string;
  certificateHash: Uint8Array<ArrayBuffer>;
  key: Uint8Array<ArrayBuffer>;
}

export function fromHex(digits: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

export function parseLink(text: string): Link {
  const parts = /^lockball:\/\/([\w.:[\]-]+:\d+)\/([0-9a-f]{64})\/([0-9a-f]{32})$/.exec(text.trim().toLowerCase());
  if (!parts) throw new Error("That is not a whole join link. Copy the line that `lockball serve` prints.");
  const [, host, certificate, key] = parts;
  return { url: `https://${host}/${key}`, host, certificateHash: fromHex(certificate), key: fromHex(key) };
}
