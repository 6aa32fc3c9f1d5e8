// Leaving a server's match in the game's page, and coming back to it.

import assert from "node:assert/strict";
import { after, type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { launch } from "../../scripts/browser.ts";
import { look, message, play } from "../playing.ts";
import { Running, untilAbove } from "../support.ts";

const browser = await launch();
after(() => browser.close());

const serve = (t: TestContext, options = "") => new Running(t, `serve --team-size 1 --json${options}`);
const named = (page: Page, name: string) => page.waitForSelector(`.player:text-is("${name}")`);

test("a player who came by a link can take a name, and gets the car back in any tab", async (t) => {
  const link = await serve(t).firstLine;
  const context = await browser.newContext({ viewport: { width: 640, height: 360 } });
  context.setDefaultTimeout(90_000);
  t.after(() => context.close());
  const inNewTab = async () => {
    const page = await context.newPage();
    await page.goto(await new Running(t, `play ${link}`).firstLine);
    return page;
  };

  const first = await inNewTab();
  const { slot } = await look(first);
  new Running(t, `join ${link} --name Bo --json`);
  await named(first, "Bo");
  await first.click("#menu-switch");
  assert.equal(await first.inputValue("#link"), link);
  await first.fill("#name", "Ada");
  await first.keyboard.press("Enter");
  await named(first, "Ada");
  await first.waitForSelector("#message", { state: "hidden" });
  await first.close();

  const second = await inNewTab();
  await named(second, "Ada");
  assert.equal((await look(second)).slot, slot);
  const third = await inNewTab();
  await message(second, /driven from another tab/);
  assert.equal((await look(third)).slot, slot);
});

test("leaving for the bots asks first, and keeps the link and the ticket", async (t) => {
  const ticket = "cd".repeat(16);
  const link = await serve(t, ` --reserve 1=${ticket}`).firstLine;
  const { page } = await play(t, browser, `${link} --ticket ${ticket}`);
  await untilAbove(page, "agreed-tick", 0);
  await page.click("#menu-switch");
  await page.fill("#link", `${link.slice(0, -32)}${"0".repeat(32)}`);
  await page.keyboard.press("Enter");
  await message(page, /key is wrong/, "join-status");
  await page.keyboard.press("Escape");
  assert.equal(await page.inputValue("#link"), link);
  await page.dblclick("#bots");
  assert.deepEqual([await page.textContent("#bots"), (await look(page)).slot], ["Really leave?", 1]);
  await page.click("#bots");
  assert.equal((await look(page)).frame.cars.length, 6);
  await page.reload();
  assert.equal((await look(page)).frame.cars.length, 6);
  await page.click("#menu-switch");
  assert.equal(await page.inputValue("#link"), link);
  await page.press("#link", "Enter");
  await page.waitForURL(/#lockball/);
  assert.equal((await look(page)).slot, 1);
});

test("Try again takes the link in the box, and a cut link and a stopped series say so", async (t) => {
  const server = serve(
    t,
    " --seconds 8 --rule countdown-seconds=0 --rule overtime-seconds=0 --matches 3 --interval 99 --wait-for 1",
  );
  const link = await server.firstLine;
  const { page, errors } = await play(t, browser, `${link.slice(0, -32)}${"0".repeat(32)}`);
  await message(page, /key is wrong/);
  await page.fill("#link", `${link}/`);
  await page.click("#again");
  await untilAbove(page, "agreed-tick", 60);

  server.process.kill("SIGSTOP");
  await message(page, /Out of touch/);
  server.process.kill("SIGCONT");
  await message(page, /Waiting for the next/);
  server.process.kill("SIGINT");
  await message(page, /^The server stopped the series after match 1 of 3.$/);
  assert.ok(
    errors.every((error) => /WebTransport/.test(error)),
    String(errors),
  );
});
