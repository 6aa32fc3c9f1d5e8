// Plays against bots, or, with a join link after the `#` of its address, on a server.

import init from "../../pkg/lockball.js";
import moduleBytes from "../../pkg/lockball_bg.wasm?bytes";
import { byId, messageOf } from "../render/dom.ts";
import { createRenderer } from "../render/stage.ts";
import { MatchChooser } from "./chooser.ts";
import { Menu } from "./menu.ts";
import { Screen } from "./screen.ts";
import { loadSetup } from "./setup.ts";

const menu = new Menu();

async function start(): Promise<void> {
  // First, so that a page that cannot draw takes no seat.
  const screen = new Screen(createRenderer(byId("stage")), menu);
  const module = await WebAssembly.compile(moduleBytes);
  await init({ module_or_path: module });
  new MatchChooser(screen, menu, module, await loadSetup()).followAddress();
}

start().catch((error) => {
  byId("side").hidden = true;
  menu.offer(messageOf(error), "Try again", () => location.reload());
});
