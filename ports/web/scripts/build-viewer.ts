// The built viewer is committed, so that building the command needs no Node.js. `--check` fails if it is stale.

import { readFile, writeFile } from "node:fs/promises";
import { buildPage, inPort } from "./page.ts";

const target = inPort("../../std-shim/assets/viewer.html");
const page = await buildPage("viewer");
if (!process.argv.includes("--check")) {
  await writeFile(target, page);
} else if (page !== (await readFile(target, "utf8"))) {
  console.error("std-shim/assets/viewer.html is stale: run `npm run build:viewer` in ports/web and commit it");
  process.exitCode = 1;
}
