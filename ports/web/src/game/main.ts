// Plays against bots, or, with a join link after the `#` of its address, on a server.

import init, { Game } from "../../pkg/lockball.js";
import moduleBytes from "../../pkg/lockball_bg.wasm?bytes";
import { byId, messageOf } from "../render/dom.ts";
import type { Scenery } from "../render/model.ts";
import { LocalMatch } from "./local.ts";
import { join } from "./online.ts";
import { Screen, say } from "./screen.ts";

/** What `lockball play` serves beside this page: see std-shim/src/bin/lockball/play.rs. */
interface Setup {
  teamSize: number;
  presets: string[];
  seed: number | null;
  rules: number[];
  arena: number[] | null;
  scenery: Scenery;
}

async function start(): Promise<void> {
  const module = await WebAssembly.compile(moduleBytes);
  await init({ module_or_path: module });
  const setup: Setup = await (await fetch("setup.json")).json();
  const arena = setup.arena ? Uint8Array.from(setup.arena) : undefined;
  const options = { encodedRules: Uint8Array.from(setup.rules), arena };
  const [screen, link] = [new Screen(), decodeURIComponent(location.hash.slice(1))];
  if (link) {
    say("Joining…");
    screen.show(await join(module, options, link, screen), setup.scenery);
  } else {
    const seed = setup.seed ?? crypto.getRandomValues(new Uint32Array(1))[0];
    const game = new Game(options);
    screen.show(new LocalMatch(game, game.kickoff(setup.teamSize, seed, setup.presets), seed, screen), setup.scenery);
  }
}

byId("join").onsubmit = (event) => {
  event.preventDefault();
  sessionStorage.setItem("name", byId<HTMLInputElement>("name").value.trim());
  location.hash = encodeURIComponent(byId<HTMLInputElement>("link").value.trim());
};
addEventListener("hashchange", () => location.reload());
start().catch((error) => say(messageOf(error), "Try again"));
