// Usage: npm run bench. Times a 3v3 tick in the package and in a native build, which take turns at playing the inputs of
// one bot match. The package's time is that of a whole call of `game.step` from JavaScript.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Bot, Game, type Input, initSync, type World } from "../pkg/lockball.js";
import { cargo } from "../scripts/cargo.ts";
import { inPort } from "../scripts/page.ts";

const [SEED, ROUNDS] = [1, 41];
const NATIVE = "lockball-native-tick";

cargo("build", "--target-dir", "target", "--release", "--config", "profile.release.opt-level=3", "--package", NATIVE);
const native = spawn(inPort(`target/release/${NATIVE}`), { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface(native.stdout);

initSync({ module: readFileSync(inPort("pkg/lockball_bg.wasm")) });
const game = new Game();
const bots = Array.from({ length: 6 }, (_, slot) => new Bot(slot, SEED));
const script: Input[][] = [];
for (const world = game.kickoff(3, SEED); !world.ended; ) {
  const inputs = bots.map((bot) => bot.play(game, world));
  game.step(world, inputs);
  script.push(inputs);
}

/** In ns a tick. */
function timed(world: World): number {
  const began = performance.now();
  for (const inputs of script) game.step(world, inputs);
  return ((performance.now() - began) * 1e6) / script.length;
}

const rounds: { native: number; wasm: number; call: number }[] = [];
while (rounds.length < ROUNDS) {
  native.stdin.write("\n");
  const [time, hash] = String(await once(answers, "line")).split(" ");
  const world = game.kickoff(3, SEED);
  const wasm = timed(world);
  assert.equal(world.hash(), hash);
  // A match that has ended is not simulated, which leaves the cost of the call.
  rounds.push({ native: Number(time), wasm, call: timed(world) });
}
native.stdin.end();

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];
console.log(`a 3v3 tick, as the median of ${ROUNDS} rounds of ${script.length} ticks, in Node.js ${process.version}`);
console.log(`native       ${median(rounds.map(({ native }) => native)).toFixed(0)} ns`);
console.log(`WebAssembly  ${median(rounds.map(({ wasm }) => wasm)).toFixed(0)} ns`);
console.log(`  the call   ${median(rounds.map(({ call }) => call)).toFixed(0)} ns of those`);
console.log(`ratio        ${median(rounds.map(({ native, wasm }) => wasm / native)).toFixed(2)}`);
