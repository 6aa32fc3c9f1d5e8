// What the tests of the game share.

import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "playwright-core";
import type { Match } from "../src/game/match.ts";
import { open, Running } from "./support.ts";

declare const match: Match;

/** Runs `lockball play`, and opens the address that it prints. */
export async function play(t: TestContext, browser: Browser, line: string, options?: Parameters<typeof open>[3]) {
  const command = new Running(t, `play ${line}`);
  return open(t, browser, await command.firstLine, options);
}

export async function look(page: Page) {
  await page.waitForFunction(() => "match" in globalThis, undefined, { polling: 100 });
  const { frame, field, slot = -1 } = await page.evaluate(() => match.advance());
  return { frame, field, slot, car: frame.cars[slot] };
}

export async function message(page: Page, pattern: RegExp, id = "message-text"): Promise<void> {
  await page.locator(`#${id}`).filter({ hasText: pattern }).waitFor();
}

/** Freezes the page as a browser does a tab in the background. */
export async function freeze(page: Page, seconds: number): Promise<void> {
  await page.evaluate("globalThis.froze = false, document.onfreeze = () => (froze = true), 0");
  // A page with the focus cannot freeze, and only Playwright's own connection can take back the focus that it fakes.
  const devtools = Reflect.get(page, "_connection").toImpl(page).delegate._mainFrameSession._client;
  await devtools.send("Emulation.setFocusEmulationEnabled", { enabled: false });
  await devtools.send("Page.setWebLifecycleState", { state: "frozen" });
  await sleep(seconds * 1000);
  await devtools.send("Page.setWebLifecycleState", { state: "active" });
  await devtools.send("Emulation.setFocusEmulationEnabled", { enabled: true });
  assert.ok(await page.evaluate("froze"));
}

/** No browser can be given a real gamepad. These follow the Gamepad specification: the second one is the player's. */
export const GAMEPADS = `
  const pad = () => ({ mapping: "standard", axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ value: 0 })) });
  const pads = [pad(), null, pad()];
  navigator.getGamepads = () => pads;
  globalThis.hold = (button, value) => (pads[2].buttons[button].value = value);`;
export const PAD = { a: 0, b: 1, rightTrigger: 7, start: 9, up: 12, down: 13, right: 15 };

export async function tapPad(page: Page, ...buttons: number[]): Promise<void> {
  for (const button of buttons) {
    for (const value of [1, 0])
      await page.evaluate(`hold(${button}, ${value}), new Promise((done) => setTimeout(done, 40))`);
  }
}
