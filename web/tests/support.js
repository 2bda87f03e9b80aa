// Makes pages with the built program, and opens them in the system's browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { launch } from "./browser.js";
import { buildDirectory, program } from "./program.js";

export const folder = mkdtempSync(join(tmpdir(), "puzzlereel-page-"));

const browser = await launch();
const faults = [];

afterEach(async () => {
  await Promise.all(browser.contexts().map(context => context.close()));
  assert.deepEqual(faults.splice(0), []);
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const run = (...words) => execFileSync(program, [...words, "-q"], { cwd: folder, encoding: "utf8" });
/** Writes the random scenes of `tests/support/random_scenes.rs` into the folder. */
export const writeScenes = (...words) =>
  execFileSync(join(buildDirectory, "debug/examples/random_scenes"), words, { cwd: folder });
export const addressOf = name => pathToFileURL(join(folder, name)).href;

export function make(name, ...words) {
  run(...words, "-o", name);
  return addressOf(name);
}

export function write(name, content) {
  writeFileSync(join(folder, name), content);
  return addressOf(name);
}

/** Any console error or request that leaves the machine's files fails the test. */
export async function open(address, options = {}) {
  const page = await (await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options })).newPage();
  page.setDefaultTimeout(15000);
  page.on("console", message => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  page.on("pageerror", error => faults.push(error.stack));
  const isLocal = url => /^(file|data|blob|about):/.test(url) || url.split("#")[0] === address.split("#")[0];
  page.on("request", request => isLocal(request.url()) || faults.push(request.url()));
  await page.goto(address);
  return page;
}

/** The share of 4x4 blocks whose mean colour differs plainly. Anti-aliasing averages out. */
export function difference(shot, name) {
  const [one, two] = [shot, readFileSync(join(folder, name))].map(file => PNG.sync.read(file));
  assert.deepEqual([one.width, one.height], [two.width, two.height]);
  const blocks = new Float64Array((one.width * one.height) / 4);
  one.data.forEach((value, index) => {
    const [x, y] = [(index >> 2) % one.width, Math.floor(index / 4 / one.width)];
    blocks[4 * ((y >> 2) * (one.width >> 2) + (x >> 2)) + (index & 3)] += (value - two.data[index]) / 16;
  });
  return blocks.filter(mean => Math.abs(mean) > 32).length / blocks.length;
}

export const stepOf = async page => Number(await page.locator("#scrubber").inputValue());
export const reaches = (page, step) =>
  page.waitForFunction(step => document.querySelector("#scrubber").value === `${step}`, step);
export const passes = (page, step) =>
  page.waitForFunction(step => Number(document.querySelector("#scrubber").value) > step, step);
export const shows = (page, words) => page.locator("#over .shape:not(.off) text", { hasText: words }).waitFor();

export const scaleOf = page => page.evaluate(() => document.querySelector(".camera").getScreenCTM().a);
/** Where a square of a leaper's board is in the window. */
export const pointOf = (page, x, y) =>
  page.evaluate(
    ([x, y]) => new DOMPoint(x, -y).matrixTransform(document.querySelector(".camera").getScreenCTM()).toJSON(),
    [x, y],
  );

export const statusOf = page => page.getByRole("status").innerText();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const piece = (page, label) => page.locator(`[data-piece="${label}"]`);
/** The middle of a piece in the window, and the side of a square. */
export async function placeOf(page, label) {
  const { x, y, width, height } = await piece(page, label).boundingBox();
  const side = await page.evaluate(() => document.querySelector(".game").getScreenCTM().a);
  return { x: x + width / 2, y: y + height / 2, side };
}

export const snippets = Object.fromEntries(
  [...readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8").matchAll(/```html\n(.*?)```/gs)].map(
    (match, index) => [["blog", "video", "slide", "stepped", "media"][index], match[1]],
  ),
);

export async function openDeck(slides, { settings = "{}", query = "" } = {}) {
  const reveal = pathToFileURL(resolve(import.meta.dirname, "../node_modules/reveal.js/dist")).href;
  const deck = `<!doctype html><link rel="stylesheet" href="${reveal}/reveal.css"><script src="${reveal}/reveal.js"></script>
    <div class="reveal"><div class="slides"><section>First</section>${slides}<section>Last</section></div></div>
    <script>Reveal.initialize(${settings})</script>`;
  const page = await open(write("deck.html", deck) + query);
  await page.locator(".reveal.ready").waitFor({ state: "attached" });
  return page;
}

export const playerIn = async (page, index = 0) =>
  (await page.locator("iframe").nth(index).elementHandle()).contentFrame();

/** Lets the page draw this many frames. */
export function frames(page, count) {
  return page.evaluate(async count => {
    while (count-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

/** Waits until the picture has not changed for a few frames. */
export function waitUntilSettled(page) {
  return page.evaluate(async () => {
    for (let previous, stillCount = 0; stillCount < 3;) {
      await new Promise(requestAnimationFrame);
      const markup = document.querySelector("#over").innerHTML;
      [previous, stillCount] = [markup, markup === previous ? stillCount + 1 : 0];
    }
  });
}

export async function assertStill(page) {
  await page.locator("#play[aria-label=Play]").waitFor({ state: "attached" });
  const before = await stepOf(page);
  // An iframe that is out of view gets no animation frames.
  await frames(page.page?.() ?? page, 20);
  assert.equal(await stepOf(page), before);
}
