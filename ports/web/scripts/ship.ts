// Both built pages are committed, so that building the command needs no Node.js. `--check` fails if one is stale.

import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { bindgen, cargo, TARGET } from "./cargo.ts";
import { buildPage, inPort } from "./page.ts";

/**
 * WebAssembly differs with the compiler and with the line numbers in its panics. So the game is compared by a hash of
 * the code that it is built from, which has no comments, tests or paths in it.
 */
async function gameStamp(): Promise<string> {
  const crates = cargo("tree", "--edges", "normal", "--target", TARGET, "--prefix", "none", "--format", "{f} {p}");
  const manifest = await readFile(inPort("Cargo.toml"), "utf8");
  const parts = [
    await buildPage("game", ["../../pkg/*"]),
    bindgen("code"),
    await readFile(inPort("wasm/inputs.js"), "utf8"),
    crates.replace(/ \(.*/g, ""),
    manifest.slice(manifest.indexOf("[profile.release]")).replace(/^#.*\n/gm, ""),
  ];
  return `<!-- sources ${createHash("sha256").update(parts.join("\n")).digest("hex")} -->\n`;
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
