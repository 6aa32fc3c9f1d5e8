// The package's `lockball/connect`, which takes a page to `lockball serve`.

export { Connection, type Impairment, type Listener } from "./connection.ts";
export { type Link, parseLink } from "./link.ts";
