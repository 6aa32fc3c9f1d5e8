// Usage: npm run picture [-- ADDRESS]. Makes docs/match.png. ADDRESS is what follows the `#`, such as tick=900.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch, lockball, scratch } from "./browser.ts";
import { inPort } from "./page.ts";

/** The match's second goal, just after the shot. Other physics or other bots will need another moment. */
const address = process.argv[2] ?? "tick=11960&camera=ball&player=4";

lockball("match --seconds 120 --seed 1 --json --out match.lockball");
lockball("replay view match.lockball --force");

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
page.setDefaultTimeout(180_000);
await page.goto(`${pathToFileURL(join(scratch, "match.html"))}#${address}`);
await page.waitForSelector("#tick:not(:empty)");
await page.screenshot({ path: inPort("../../docs/match.png") });
await browser.close();
