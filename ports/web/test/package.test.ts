import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { launch, lockball, scratch } from "../scripts/browser.ts";
import { inPort } from "../scripts/page.ts";
import { Running } from "./support.ts";

const folder = join(scratch, "consumer");
const run = (program: string, line: string[], input = "") =>
  execFileSync(program, line, { cwd: folder, input, encoding: "utf8", stdio: "pipe" });

mkdirSync(folder);
writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
const tarball = run("npm", ["pack", "--ignore-scripts", "--silent", inPort("")]).trim();
run("npm", ["install", "--offline", "--no-audit", `./${tarball}`]);

test("the installed package gives the native hashes under node", (t) => {
  lockball("match --team-size 2 --seed 5 --seconds 20 --json --out native.lockball");
  const native = JSON.parse(lockball("replay info native.lockball --json"));
  copyFileSync(inPort("test/consumer.mjs"), join(folder, "consumer.mjs"));
  const inputs = lockball("replay export native.lockball --table inputs");
  const found = JSON.parse(run(process.execPath, ["consumer.mjs"], inputs));

  t.diagnostic(`hash ${found.hash} at tick ${native.last_tick}`);
  assert.equal(found.hash, native.last_hash);
  assert.deepEqual([found.ended, found.lastEvent], [true, { kind: "match-end", tick: native.last_tick }]);
  assert.ok(
    found.peers.agreedTicks > 1000 && found.peers.rollbacks > 0 && found.peers.desyncs === 0,
    JSON.stringify(found),
  );
  assert.deepEqual(found.heights, [44, 32, 44, 32]);
  for (const [index, pattern] of [/gravity/, /teamSize/, /snapshot/, /i8/, /bus/, /on or off/].entries()) {
    assert.match(found.refusals[index], pattern);
  }
});

test("the example in its README passes the type checker and runs", () => {
  const readme = readFileSync(join(folder, "node_modules/lockball/README.md"), "utf8");
  writeFileSync(join(folder, "example.ts"), /```ts\n(.*?)```/s.exec(readme)?.[1] ?? "no example");
  run(inPort("node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", "--target", "esnext", "example.ts"]);
  assert.match(run(process.execPath, ["example.js"]), /^600 [0-9a-f]{16}$/m);
  run(process.execPath, ["--eval", 'require.resolve("lockball/lockball_bg.wasm")', "--input-type=commonjs"]);
});

test("the example in docs/world.md, and the tests of its calls and of sessions, pass the type checker and run", () => {
  const guide = readFileSync(inPort("../../docs/world.md"), "utf8");
  writeFileSync(join(folder, "guide.ts"), /```ts\n(.*?)```/s.exec(guide)?.[1] ?? "no example");
  for (const name of ["world.ts", "sessions.ts"]) copyFileSync(inPort(`test/${name}`), join(folder, name));
  const options = ["--strict", "--module", "nodenext", "--target", "esnext", "--types", "node"];
  const types = ["--typeRoots", inPort("node_modules/@types")];
  run(inPort("node_modules/.bin/tsc"), [...options, ...types, "guide.ts", "world.ts", "sessions.ts"]);
  assert.match(run(process.execPath, ["guide.js"]), /^arena 300$/m);
  run(process.execPath, ["world.js"]);
  run(process.execPath, ["sessions.js"]);
});

test("the page in docs/web.md passes the type checker, and plays on a server", { timeout: 120_000 }, async (t) => {
  const guide = readFileSync(inPort("../../docs/web.md"), "utf8");
  writeFileSync(join(folder, "page.ts"), /```ts\n(.*?)```/s.exec(guide)?.[1] ?? "no example");
  run(inPort("node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", "--target", "esnext", "page.ts"]);
  const bundle = buildSync({ entryPoints: [join(folder, "page.js")], bundle: true, format: "esm", write: false });
  const site = createServer(({ url }, response) => {
    if (url?.endsWith(".wasm")) {
      response.setHeader("content-type", "application/wasm");
      response.end(readFileSync(join(folder, "node_modules/lockball/pkg", url)));
    } else response.end(`<!doctype html><script type="module">${bundle.outputFiles[0].text}</script>`);
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close());
  const browser = await launch();
  t.after(() => browser.close());

  const server = new Running(
    t,
    "serve --listen 127.0.0.1:0 --team-size 1 --seconds 1 --rule overtime-seconds=0 --out page.lockball",
  );
  const page = await browser.newPage();
  const notices: string[] = [];
  page.on("console", (line) => notices.push(line.text()));
  const over = page.waitForEvent("console", { predicate: (line) => line.text() === "ended", timeout: 60_000 });
  await page.goto(`http://127.0.0.1:${(site.address() as AddressInfo).port}/#${await server.firstLine}`);
  await over;
  assert.ok(notices[0] === "joined" && notices.includes("confirmed") && !notices.includes("desync"), String(notices));
});

test("an arena is freed with the last game or session that has it", async () => {
  const { Game, Session, initSync } = await import("../pkg/lockball.js");
  const { memory } = initSync({ module: readFileSync(inPort("pkg/lockball_bg.wasm")) });
  lockball("arena bake --out standard.arena");
  const arena = readFileSync(join(scratch, "standard.arena"));
  const sizes = Array.from({ length: 8 }, () => {
    const game = new Game({ arena });
    const session = Session.peer(game, game.freePlay(1), 0, 1);
    game.free();
    const other = new Game({ arena: Uint8Array.from(arena), rules: { gravity: 1 } });
    for (let now = 0; now < 500; now += 8) session.update(now);
    assert.deepEqual([session.frame().tick > 0, session.rule("gravity"), other.rule("gravity")], [true, "650", "1"]);
    for (const part of [session, other]) part.free();
    return memory.buffer.byteLength;
  });
  assert.ok(sizes[7] - sizes[1] < arena.length, String(sizes));
});

test("the module is under 450 KB gzipped", (t) => {
  const bytes = gzipSync(readFileSync(join(folder, "node_modules/lockball/pkg/lockball_bg.wasm"))).length;
  t.diagnostic(`${bytes} bytes gzipped`);
  assert.ok(bytes < 450_000);
});
