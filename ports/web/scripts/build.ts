// Builds the WebAssembly package into pkg/, and the game's page into dist/.

import { execFileSync } from "node:child_process";
import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { bindgen, cargo, TARGET } from "./cargo.ts";
import { buildPage, inPort } from "./page.ts";

// A panic's message holds its file's path, which is to say nothing of the machine that built it.
const { packages } = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", TARGET));
const homes = new Set<string>(packages.map((crate: { manifest_path: string }) => join(crate.manifest_path, "../..")));
homes.add(execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim());
const flags = [...homes].sort().map((home) => `--remap-path-prefix=${home}=`);

const config = `target.${TARGET}.rustflags=${JSON.stringify(flags)}`;
cargo("build", "--target-dir", "target", "--release", "--target", TARGET, "--config", config);
bindgen("package", `target/${TARGET}/release/lockball_wasm.wasm`);

for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) await copyFile(inPort(`../../${name}`), inPort(`pkg/${name}`));

await mkdir(inPort("dist"), { recursive: true });
await writeFile(inPort("dist/index.html"), await buildPage("game"));
