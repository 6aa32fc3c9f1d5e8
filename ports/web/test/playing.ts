// What the tests of the game share.

import type { TestContext } from "node:test";
import type { Browser, Page } from "playwright-core";
import type { Match } from "../src/game/match.ts";
import { open, Running } from "./support.ts";

declare const match: Match;

/** Runs `lockball play`, and opens the address that it prints. */
export async function play(t: TestContext, browser: Browser, line: string, options?: Parameters<typeof open>[3]) {
  const folder = process.env.WEB_DIR ? `--web-dir ${process.env.WEB_DIR}` : "";
  const command = new Running(t, ["play", folder, line].filter(Boolean).join(" "));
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
