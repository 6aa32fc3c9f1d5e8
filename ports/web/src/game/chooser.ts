import { Game } from "../../pkg/lockball.js";
import { type Link, parseLink } from "../connect/index.ts";
import { byId, messageOf, write } from "../render/dom.ts";
import { LocalMatch } from "./local.ts";
import type { Menu } from "./menu.ts";
import { OnlineMatch } from "./online.ts";
import { recall, remember } from "./preferences.ts";
import type { Screen } from "./screen.ts";
import type { Setup } from "./setup.ts";

/** How long the button that leaves a match waits for its second press, in milliseconds. */
const CONFIRM_TIME = 5000;
const BOTS_LABEL = "Play the bots";

const [linkBox, nameBox] = ["link", "name"].map((id) => byId<HTMLInputElement>(id));

/** As much of a name as a server takes: 32 bytes, with no control characters. */
function fitName(typed: string): string {
  const name = typed.replace(/\p{Cc}/gu, "").trim();
  return name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(32)).read);
}

const withoutTicket = (link: Link) => link.text.split("?")[0];

/** What the tab's history holds through a reload. */
interface Kept {
  /** Of the last server that let the page in. */
  link: string;
  /** By their `url`. */
  ticketed: Map<string, Link>;
}

/** Chooses the match: the link, the name, and the ways from one match to another. */
export class MatchChooser {
  private readonly screen: Screen;
  private readonly menu: Menu;
  private readonly module: WebAssembly.Module;
  private readonly setup: Setup;
  /** Made when it is first played: the arena of a server need not suit the rules that this page has. */
  private game: Game | undefined;
  /** A join that the server has yet to answer. Any later choice of the player's calls it off. */
  private pending: OnlineMatch | undefined;
  private readonly kept: Kept = history.state ?? { link: "", ticketed: new Map() };
  private confirmTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(screen: Screen, menu: Menu, module: WebAssembly.Module, setup: Setup) {
    this.screen = screen;
    this.menu = menu;
    this.module = module;
    this.setup = setup;
    linkBox.value = this.kept.link;
    // Keys that were meant for the car may have landed here.
    linkBox.onkeydown = ({ code }) => {
      if (code === "Escape") linkBox.value = this.kept.link || linkBox.value;
    };
    nameBox.value = recall("name") ?? "";
    nameBox.oninput = () => {
      remember("name", fitName(nameBox.value));
      if (screen.isOnline) write(byId("join-status"), "Join again to play on under that name.");
    };
    byId("bots").onclick = ({ detail: clicks }) => {
      if (screen.isOnline && !this.confirmTimer) this.ask();
      // The second half of a double click is no answer.
      else if (clicks < 2) this.playBots();
    };
    byId("join").onsubmit = (event) => {
      event.preventDefault();
      void this.join();
    };
    addEventListener("hashchange", () => this.followAddress());
  }

  followAddress(): void {
    if (!location.hash) {
      this.playBots();
      return;
    }
    linkBox.value = location.hash.slice(1);
    void this.join();
  }

  private ask(): void {
    write(byId("bots"), "Really leave?");
    this.confirmTimer = setTimeout(() => this.stopAsking(), CONFIRM_TIME);
  }

  private stopAsking(): void {
    clearTimeout(this.confirmTimer);
    this.confirmTimer = undefined;
    write(byId("bots"), BOTS_LABEL);
  }

  private playBots(): void {
    const { screen, setup } = this;
    this.callOff();
    try {
      this.game ??= new Game(setup.options);
    } catch (error) {
      write(byId("join-status"), `The bots cannot play here: ${messageOf(error)}`);
      return;
    }
    const again = () => this.playBots();
    screen.show(new LocalMatch(this.game, setup, screen), { next: ["Play again", again], retry: again });
    this.settle("");
  }

  /** Joins by the link in the box. A match that is under way goes on until the server has let the page in. */
  private async join(): Promise<void> {
    const { screen, menu, module } = this;
    const report = (words: string) => (screen.isBusy ? write(byId("join-status"), words) : menu.say(words));
    const retry = () => this.join();
    let match: OnlineMatch | undefined;
    this.callOff();
    try {
      const link = this.readLink();
      report("Joining…");
      match = new OnlineMatch({ module, arena: this.setup.options.arena, link, name: fitName(nameBox.value) });
      this.pending = match;
      await match.admission;
      if (this.pending !== match) return;
      this.pending = undefined;
      // A server with another match to play keeps the page, so one that lets it go has stopped.
      screen.show(match, { next: [BOTS_LABEL, () => this.playBots()], retry });
      match.seat(screen);
      this.kept.link = withoutTicket(link);
      this.settle(`#${link.text}`);
    } catch (error) {
      if (this.pending !== match) return;
      this.callOff();
      menu.open();
      if (screen.isBusy) report(messageOf(error));
      else menu.offer(messageOf(error), "Try again", retry);
    }
  }

  /** A link keeps the ticket that it once came with. The box's link may be passed on, so the ticket stays out of it. */
  private readLink(): Link {
    const typed = parseLink(linkBox.value);
    linkBox.value = withoutTicket(typed);
    if (typed.ticket) this.kept.ticketed.set(typed.url, typed);
    return this.kept.ticketed.get(typed.url) ?? typed;
  }

  private callOff(): void {
    this.pending?.leave();
    this.pending = undefined;
    this.stopAsking();
  }

  /** For a match that has begun. */
  private settle(hash: string): void {
    history.replaceState(this.kept, "", location.pathname + hash);
    write(byId("join-status"), "");
    this.menu.makeWay();
  }
}
