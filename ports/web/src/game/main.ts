// Plays against bots, or, with a join link after the `#` of its address, on a server.

import init, { Game } from "../../pkg/lockball.js";
import moduleBytes from "../../pkg/lockball_bg.wasm?bytes";
import { parseLink } from "../connect/index.ts";
import { byId, messageOf, write } from "../render/dom.ts";
import { createRenderer } from "../render/stage.ts";
import { LocalMatch } from "./local.ts";
import { Menu } from "./menu.ts";
import { OnlineMatch } from "./online.ts";
import { recall, remember } from "./preferences.ts";
import { Screen } from "./screen.ts";
import { loadSetup } from "./setup.ts";

const menu = new Menu();
const [linkBox, nameBox] = ["link", "name"].map((id) => byId<HTMLInputElement>(id));

/** As much of a name as a server takes: 32 bytes, with no control characters. */
function fitName(typed: string): string {
  const name = typed.replace(/\p{Cc}/gu, "").trim();
  return name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(32)).read);
}

async function start(): Promise<void> {
  // First, so that a page that cannot draw takes no seat.
  const screen = new Screen(createRenderer(byId("stage")), menu);
  const module = await WebAssembly.compile(moduleBytes);
  await init({ module_or_path: module });
  const setup = await loadSetup();
  /** Made when it is first played: the arena of a server need not suit the rules that this page has. */
  let game: Game | undefined;
  /** A join that the server has yet to answer. Any later choice of the player's calls it off. */
  let pending: OnlineMatch | undefined;

  const settle = (hash: string) => {
    history.replaceState(null, "", location.pathname + hash);
    write(byId("join-status"), "");
    (document.activeElement as HTMLElement | null)?.blur();
  };
  const playBots = () => {
    pending?.leave();
    pending = undefined;
    try {
      game ??= new Game(setup.options);
    } catch (error) {
      write(byId("join-status"), `The bots cannot play here: ${messageOf(error)}`);
      return;
    }
    screen.show(new LocalMatch(game, setup, screen), { next: ["Play again", playBots], retry: playBots });
    settle("");
  };
  /** A match that is under way goes on until the server has let the page in. */
  const join = async (text: string) => {
    const report = (words: string) => (screen.isBusy ? write(byId("join-status"), words) : menu.say(words));
    const retry = () => join(text);
    let match: OnlineMatch | undefined;
    pending?.leave();
    pending = undefined;
    try {
      const [link, name] = [parseLink(text), fitName(nameBox.value)];
      remember("name", name);
      report("Joining…");
      pending = match = new OnlineMatch({ module, arena: setup.options.arena, link, name });
      await match.admission;
      if (pending !== match) return;
      pending = undefined;
      // A server with another match to play keeps the page, so one that lets it go has stopped.
      screen.show(match, { next: ["Play the bots", playBots], retry });
      match.seat(screen);
      settle(`#${link.text}`);
    } catch (error) {
      if (pending !== match) return;
      match?.leave();
      byId("menu").hidden = false;
      if (screen.isBusy) report(messageOf(error));
      else menu.offer(messageOf(error), "Try again", retry);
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
