// Opens the built app, and reads what it shows, copies and downloads.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { open } from "./support.js";

const appPath = join(import.meta.dirname, "../dist/index.html");
const server = createServer((_, response) =>
  response.setHeader("Content-Type", "text/html").end(readFileSync(appPath)),
);
await new Promise(resolve => server.listen(0, "127.0.0.1", resolve));
after(() => server.close().closeAllConnections());

export const FILE_ADDRESS = pathToFileURL(appPath).href;
export const HTTP_ADDRESS = `http://127.0.0.1:${server.address().port}/`;

export const formatFragment = commandLine => `#args=${encodeURIComponent(commandLine)}`;

export async function openApp(address, options) {
  const page = await open(address, { reducedMotion: "reduce", ...options });
  page.setDefaultTimeout(90000);
  await waitUntilIdle(page);
  // Playwright can reach neither the clipboard nor a download in Firefox.
  await page.evaluate(() => {
    navigator.clipboard.writeText = async text => void (window.copiedText = text);
    const createObjectURL = URL.createObjectURL;
    URL.createObjectURL = blob => createObjectURL((window.lastBlob = blob));
    HTMLAnchorElement.prototype.click = function () {
      window.download = { name: this.download, blob: window.lastBlob };
    };
  });
  return page;
}

export async function waitUntilIdle(page) {
  await page.locator(".answer[aria-busy=false] :is([role=status]:not(:empty), [role=alert])").first().waitFor();
}

export const waitForAnswer = (page, text) =>
  page.locator(".answer[aria-busy=false]").getByRole("status").filter({ hasText: text }).waitFor();
export const waitForAlert = (page, text) => page.getByRole("alert").filter({ hasText: text }).waitFor();
export const waitForCommand = (page, text) => page.locator("footer code", { hasText: text }).waitFor();

export async function copyText(page, buttonName) {
  await page.evaluate(() => delete window.copiedText);
  await page.getByRole("button", { name: buttonName }).click();
  return (await page.waitForFunction(() => window.copiedText)).jsonValue();
}

/** Waits for the next download, and returns its name and its bytes. */
export async function takeDownload(page) {
  await page.waitForFunction(() => window.download);
  const [name, dataUrl] = await page.evaluate(async () => {
    const [{ name, blob }, reader] = [window.download, new FileReader()];
    delete window.download;
    reader.readAsDataURL(blob);
    await new Promise(resolve => (reader.onload = resolve));
    return [name, reader.result];
  });
  return { name, bytes: Buffer.from(dataUrl.split(",")[1], "base64") };
}

/** Where a point of an editor's SVG is in the window. */
export const locatePoint = (page, x, y) =>
  page
    .locator(".editor svg")
    .evaluate((svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON(), [x, y]);

/** Drags between the centers of two cells, each a column and a row. */
export async function dragCells(page, start, end) {
  const [from, to] = await Promise.all([start, end].map(([x, y]) => locatePoint(page, x + 0.5, y + 0.5)));
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await page.mouse.up();
}

/** Presses keys in an editor. L, R, U and D are the arrows, and E is Enter. */
export async function pressKeys(page, letters) {
  const names = { L: "ArrowLeft", R: "ArrowRight", U: "ArrowUp", D: "ArrowDown", E: "Enter", X: "Delete" };
  await page.getByRole("application").focus();
  for (const letter of letters) await page.keyboard.press(names[letter]);
}
