// `node bench-app.js PROGRAM DIRECTORY` prints table rows for the built app in Chromium: each puzzle's GIF against
// the native PROGRAM on one thread and against gifenc on ready frames, then the time from an edit to its preview.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import gifenc from "gifenc";
import { PNG } from "pngjs";
import { launch } from "./tests/browser.js";

const RUN_COUNT = 15;
const [program, directory] = process.argv.slice(2);
const appPath = join(import.meta.dirname, "dist/index.html");
const runProgram = args => execFileSync(program, [...args, "-q"], { cwd: directory });
const printRow = cells => console.log(`| ${cells.join(" | ")} |`);
const formatTime = milliseconds => `${(milliseconds / 1000).toPrecision(2)} s`;

async function measureMedian(measure) {
  const times = [];
  while (times.length < RUN_COUNT) times.push(await measure(times.length));
  return times.toSorted((one, two) => one - two)[RUN_COUNT >> 1];
}

function measureCall(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

function measureGifenc(frameDirectory) {
  const encoder = gifenc.GIFEncoder();
  const times = readdirSync(frameDirectory).map(name => {
    const { data, width, height } = PNG.sync.read(readFileSync(join(frameDirectory, name)));
    const pixels = new Uint8Array(data);
    return measureCall(() => {
      const palette = gifenc.quantize(pixels, 256);
      encoder.writeFrame(gifenc.applyPalette(pixels, palette), width, height, { palette });
    });
  });
  return times.reduce((sum, time) => sum + time);
}

const browser = await launch();
const page = await browser.newPage({ reducedMotion: "reduce" });

async function openCommand(commandLine) {
  await page.goto("about:blank");
  await page.goto(`${pathToFileURL(appPath)}#args=${encodeURIComponent(commandLine)}`);
  await page.frameLocator("iframe").locator("#picture").waitFor();
}

const measureDownload = () =>
  page.evaluate(async () => {
    const start = performance.now();
    document.querySelector(".primary").click();
    HTMLAnchorElement.prototype.click = () => {};
    window.blob = await new Promise(resolve => (URL.createObjectURL = blob => resolve(blob)));
    return performance.now() - start;
  });

/** Until the answer and the preview's first frame, after a car is removed or put back. */
const measureEdit = index =>
  page.evaluate(async index => {
    const [start, board] = [performance.now(), document.querySelector("[role=application]")];
    board.dispatchEvent(
      new KeyboardEvent("keydown", index % 2 ? { key: "z", ctrlKey: true, bubbles: true } : { key: "Delete" }),
    );
    await new Promise(resolve => addEventListener("message", resolve, { once: true }));
    return performance.now() - start;
  }, index);

for (const puzzle of ["knight", "knight 1 22", "compass", "laby-box", "rush-hour"]) {
  const args = puzzle.split(" ");
  const native = await measureMedian(() => measureCall(() => runProgram([...args, "-j", "1", "-o", "native.gif"])));
  runProgram([...args, "--fps", "25", "--hold", "0", "-o", `${puzzle}/%04d.png`]);
  const baseline = measureGifenc(join(directory, puzzle));
  await openCommand(puzzle);
  const app = await measureMedian(measureDownload);
  const digest = await page.evaluate(async () => [
    ...new Uint8Array(await crypto.subtle.digest("SHA-256", await window.blob.arrayBuffer())),
  ]);
  assert.deepEqual(digest, [
    ...new Uint8Array(await crypto.subtle.digest("SHA-256", readFileSync(join(directory, "native.gif")))),
  ]);
  const ratios = [app / native, baseline / app].map(ratio => `${ratio.toPrecision(2)}x`);
  printRow([`\`${puzzle}\``, formatTime(app), formatTime(native), ratios[0], formatTime(baseline), ratios[1]]);
}
const [download, edit] = [await measureMedian(measureDownload), await measureMedian(measureEdit)];
console.log(
  `\nAn edit of card 38 shows after ${formatTime(edit)}, which is ${(edit / download).toFixed(2)} of its GIF export.`,
);
console.log(`The file has ${(statSync(appPath).size / 1e6).toFixed(2)} MB.`);
await browser.close();
