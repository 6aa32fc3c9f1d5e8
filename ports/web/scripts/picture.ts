// Usage: npm run picture [-- ADDRESS]. Makes docs/match.png. ADDRESS is what follows the `#`, such as tick=900.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { jsonLines, launch, lockball, scratch } from "./browser.ts";
import { inPort } from "./page.ts";

/** The ball is still on its way in this many ticks before a goal. */
const BEFORE_GOAL = 70;

lockball("match --seed 1 --json --out match.lockball");
lockball("replay view match.lockball --force");
const events = jsonLines<{ event: string; tick: number; car?: number }>(
  lockball("replay export match.lockball --table events"),
);
const goal = events.findLast(({ event }) => event === "goal");
const address = process.argv[2] ?? `tick=${(goal?.tick ?? 0) - BEFORE_GOAL}&camera=ball&car=${goal?.car ?? 0}`;

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1440, height: 810 } });
await page.goto(`${pathToFileURL(join(scratch, "match.html"))}#${address}`);
await page.waitForSelector("#tick:not(:empty)");
await page.screenshot({ path: inPort("../../docs/match.png"), timeout: 120_000 });
await browser.close();
