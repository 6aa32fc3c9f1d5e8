// What the page remembers. `lockball play` takes another port each time, and only cookies are kept across ports.

const YEAR_IN_SECONDS = 365 * 24 * 60 * 60;

export function recall(name: string): string | undefined {
  return new URLSearchParams(document.cookie.replaceAll("; ", "&")).get(`lockball-${name}`) ?? undefined;
}

export function remember(name: string, value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari has had the newer cookieStore only since 18.4.
  document.cookie = `lockball-${name}=${encodeURIComponent(value)}; max-age=${YEAR_IN_SECONDS}; samesite=strict`;
}
