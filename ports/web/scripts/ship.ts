// Both built pages are committed, so that building the command needs no Node.js. `--check` fails if one is stale.

import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { buildPage, inPort } from "./page.ts";

/** Each compiler gives other WebAssembly, so the game is compared by a hash of what it is built from. */
async function gameStamp(): Promise<string> {
  const paths = [
    "Cargo.toml",
    "Cargo.lock",
    "../../core/Cargo.toml",
    "package-lock.json",
    "scripts/build.ts",
    "scripts/page.ts",
  ];
  for (const folder of ["../../core/src", "bindgen", "wasm", "src/game", "src/render"]) {
    const names = (await readdir(inPort(folder), { recursive: true })).map((name) => name.replaceAll("\\", "/"));
    const built = names.filter((name) => /\.(rs|ts|css|html)$/.test(name) && !/^conformance|\btests\b/.test(name));
    paths.push(...built.sort().map((name) => `${folder}/${name}`));
  }
  const hash = createHash("sha256");
  for (const path of paths) hash.update(await readFile(inPort(path)));
  return `<!-- sources ${hash.digest("hex")} -->\n`;
}

const target = (name: string) => inPort(`../../std-shim/assets/${name}.html`);
const [viewer, stamp] = [await buildPage("viewer"), await gameStamp()];
if (process.argv.includes("--check")) {
  const [shippedViewer, shippedGame] = await Promise.all(["viewer", "game"].map((n) => readFile(target(n), "utf8")));
  if (shippedViewer !== viewer || !shippedGame.endsWith(stamp)) {
    console.error("The pages in std-shim/assets are stale: run `npm run ship` in ports/web and commit them");
    process.exitCode = 1;
  }
} else {
  await writeFile(target("viewer"), viewer);
  await writeFile(target("game"), (await buildPage("game")) + stamp);
}
