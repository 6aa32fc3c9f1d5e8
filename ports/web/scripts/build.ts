// Builds the WebAssembly package into pkg/, and the game's page into dist/ and into the command's assets.

import { execFileSync } from "node:child_process";
import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { buildPage, inPort } from "./page.ts";

const TARGET = "wasm32-unknown-unknown";

function cargo(command: string, ...rest: string[]): void {
  execFileSync("cargo", [command, "--locked", "--target-dir", "target", ...rest], {
    cwd: inPort(""),
    stdio: "inherit",
  });
}

cargo("build", "--release", "--target", TARGET);
cargo("run", "--package", "lockball-bindgen", `target/${TARGET}/release/lockball_wasm.wasm`, "pkg");

for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) await copyFile(inPort(`../../${name}`), inPort(`pkg/${name}`));

const page = await buildPage("game");
await mkdir(inPort("dist"), { recursive: true });
await writeFile(inPort("dist/index.html"), page);
await writeFile(inPort("../../std-shim/assets/game.html"), page);
console.log("Built pkg/ and dist/. The next build of `lockball` will have the game inside it.");
