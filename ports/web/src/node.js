// The package's entry under Node.js, which cannot `fetch` a file. Calling `init` afterwards does no harm.

import { readFileSync } from "node:fs";
import { initSync } from "../pkg/lockball.js";

initSync({ module: readFileSync(new URL("../pkg/lockball_bg.wasm", import.meta.url)) });

export * from "../pkg/lockball.js";
export { default } from "../pkg/lockball.js";
