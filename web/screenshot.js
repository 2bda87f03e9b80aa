// `node screenshot.js FILE` saves a picture of the built app for the README.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "./tests/browser.js";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1200, height: 720 }, reducedMotion: "reduce" });
await page.goto(pathToFileURL(join(import.meta.dirname, "dist/index.html")).href);
const preview = page.frameLocator("iframe");
for (let count = 0; count < 2; count++) await preview.getByRole("button", { name: "Next step" }).click();
await preview.getByText("Next: O down 3").locator("visible=true").waitFor();
await page.mouse.move(0, 0);
await page.screenshot({ path: process.argv[2] });
await browser.close();
