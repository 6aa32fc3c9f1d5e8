// Plays against bots, or, with a join link after the `#` of its address, on a server.

import init, { Game } from "../../pkg/lockball.js";
import moduleBytes from "../../pkg/lockball_bg.wasm?bytes";
import { byId, messageOf, write } from "../render/dom.ts";
import { createRenderer } from "../render/stage.ts";
import { parseLink } from "./link.ts";
import { LocalMatch } from "./local.ts";
import { Menu } from "./menu.ts";
import { OnlineMatch } from "./online.ts";
import { recall, remember } from "./preferences.ts";
import { Screen } from "./screen.ts";
import { loadSetup } from "./setup.ts";

const menu = new Menu();
const [linkBox, nameBox] = ["link", "name"].map((id) => byId<HTMLInputElement>(id));

async function start(): Promise<void> {
  // First, so that a page that cannot draw takes no seat.
  const screen = new Screen(createRenderer(byId("stage")), menu);
  const module = await WebAssembly.compile(moduleBytes);
  await init({ module_or_path: module });
  const setup = await loadSetup();
  const game = new Game(setup.options);
  /** Counts the player's choices, of which only the last one holds. */
  let choices = 0;

  const settle = (hash: string) => {
    history.replaceState(null, "", location.pathname + hash);
    write(byId("join-status"), "");
    (document.activeElement as HTMLElement | null)?.blur();
  };
  const playBots = () => {
    choices++;
    screen.show(new LocalMatch(game, setup, screen), playBots);
    settle("");
  };
  /** A match that is under way goes on until the server has let the page in. */
  const join = async (text: string) => {
    const [choice, name] = [++choices, nameBox.value.trim()];
    const report = (words: string) => (screen.isBusy ? write(byId("join-status"), words) : menu.say(words));
    let match: OnlineMatch | undefined;
    try {
      const link = parseLink(text);
      remember("name", name);
      report("Joining…");
      match = new OnlineMatch({ module, options: setup.options, link, name });
      await match.admission;
      if (choice !== choices) return match.leave();
      screen.show(match, () => join(text));
      match.seat(screen);
      settle(`#${link.text}`);
    } catch (error) {
      match?.leave();
      if (choice !== choices) return;
      byId("menu").hidden = false;
      if (screen.isBusy) report(messageOf(error));
      else menu.offer(messageOf(error), "Try again", () => join(text));
    }
  };
  const followAddress = () => (location.hash ? join(location.hash) : playBots());

  nameBox.value = recall("name") ?? "";
  byId("bots").onclick = playBots;
  byId("join").onsubmit = (event) => {
    event.preventDefault();
    void join(linkBox.value);
  };
  addEventListener("hashchange", followAddress);
  await followAddress();
}

start().catch((error) => {
  byId("side").hidden = true;
  menu.offer(messageOf(error), "Try again", () => location.reload());
});
