// What needs Chromium's stand-ins for a finger, a clock, a clipboard or a printer.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import {
  assertStill,
  difference,
  folder,
  frames,
  make,
  open,
  openDeck,
  placeOf,
  playerIn,
  pointOf,
  press,
  reaches,
  scaleOf,
  snippets,
  statusOf,
  stepOf,
  write,
  waitUntilSettled,
} from "./support.js";

const rush = make("rush-hour.html", "rush-hour");
const knight = make("knight.html", "knight");
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

async function touch(page, points) {
  const input = await page.context().newCDPSession(page);
  for (const [index, point] of points.entries()) {
    await input.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints: [point] });
  }
  await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await frames(page, 3);
}

test("the rate comes from the address or the menu", async () => {
  const page = await open(`${rush}#autoplay=0&rate=3`);
  await assertStill(page);
  assert.equal(await page.getByLabel("Speed").inputValue(), "3");
  await page.clock.install();
  for (const [rate, least, most] of [
    ["3", 26, 31],
    ["0.5", 4, 6],
  ]) {
    await page.clock.pauseAt(Date.now() + 1e6 / rate);
    await page.getByLabel("Speed").selectOption(rate);
    await page.evaluate(() => ["Home", " "].forEach(key => dispatchEvent(new KeyboardEvent("keydown", { key }))));
    await page.clock.runFor(4000);
    const step = await stepOf(page);
    assert.ok(step >= least && step <= most, `step ${step} at rate ${rate}`);
  }
});

test("the link holds the step and the other options", async () => {
  const page = await open(`${rush}#step=7&rate=2`, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.keyboard.press("ArrowRight");
  await page.getByRole("button", { name: "Copy a link" }).click();
  await page.locator("#share", { hasText: "Link copied" }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${rush}#step=8&rate=2`);
  await page.keyboard.press("End");
  await page.getByRole("button", { name: "Copy a link" }).click();
  await page.waitForFunction(async () => (await navigator.clipboard.readText()).includes("end"));
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${rush}#step=end&rate=2`);
});

test("under reduced motion the page starts paused, and the animated SVG rests on the still", async () => {
  await assertStill(await open(rush, { reducedMotion: "reduce" }));
  for (const puzzle of ["knight", "compass"]) {
    make("still.png", puzzle);
    const page = await open(make("calm.anim.svg", puzzle), {
      reducedMotion: "reduce",
      viewport: { width: 720, height: 720 },
    });
    await frames(page, 20);
    assert.ok(difference(await page.screenshot(), "still.png") < 0.002, puzzle);
  }
});

test("two fingers zoom", async () => {
  const page = await open(`${knight}#step=2016`, { hasTouch: true });
  const [fit, input] = [await scaleOf(page), await page.context().newCDPSession(page)];
  for (const [type, apart] of [
    ["touchStart", 40],
    ["touchMove", 80],
    ["touchMove", 120],
  ]) {
    await input.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [-1, 1].map(side => ({ x: 640 + side * apart, y: 300 })),
    });
  }
  await frames(page, 3);
  assert.ok(Math.abs((await scaleOf(page)) / fit - 3) < 0.1);
});

test("a finger drags a car and presses a compass's group", async () => {
  const page = await open(make("play.html", "rush-hour", "AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.", "--play"), PHONE);
  const { x, y, side } = await placeOf(page, "A");
  await touch(
    page,
    [0, 0.5, 1.4, 2.1].map(squares => ({ x: x + squares * side, y: y + 5 })),
  );
  await waitUntilSettled(page);
  assert.equal(await statusOf(page), "1 move made");
  assert.ok(Math.abs((await placeOf(page, "A")).x - x - 2 * side) < 1);

  const compass = await open(make("compass.html", "compass", "--play"), PHONE);
  const { x: across, y: down } = await placeOf(compass, "B");
  await touch(compass, [{ x: across, y: down }]);
  assert.equal(await statusOf(compass), "1 move made");
});

test("on a phone every control is 44 pixels, and a tap that strays is no pan", async () => {
  const game = make("play.html", "rush-hour", "--play", "--beside", "map");
  for (const address of [rush, knight, game, `${game}#mode=watch`]) {
    const page = await open(address, { ...PHONE, viewport: { width: 320, height: 568 } });
    const boxes = await page
      .locator("button:visible, select:visible, input:visible")
      .evaluateAll(all => all.map(it => [it.id, it.getBoundingClientRect().toJSON()]));
    const isFit = ([id, { width, height, right }]) => Math.min(width, height) >= 44 && (!id || right <= 320);
    assert.deepEqual(
      boxes.filter(box => !isFit(box)),
      [],
    );
    assert.ok(boxes.length >= 4);
  }
  const page = await open(`${knight}#step=end`, PHONE);
  const { x, y } = await pointOf(page, 0, 0);
  await page.mouse.move(x - 3, y);
  await page.mouse.down();
  await page.mouse.move(x, y);
  await page.mouse.up();
  await touch(page, [
    { x, y },
    { x: x + 2, y },
  ]);
  assert.match(await page.getByRole("tooltip").innerText(), /^Square 1,/);
  assert.equal(await page.locator(".zoomed").count(), 0);
  assert.match(readFileSync(join(folder, "knight.html"), "utf8"), /-webkit-user-select/);
});

const printed = async (page, options) => {
  await page.pdf({ path: join(folder, "printed.pdf"), ...options });
  const pages = execFileSync("pdftotext", ["printed.pdf", "-"], { cwd: folder, encoding: "utf8" });
  return pages.split("\f").slice(0, -1);
};

test("without backgrounds it prints dark on white, with its moves, unless those are to be found", async () => {
  const [text] = await printed(await open(rush), { printBackground: false });
  assert.ok(
    ["Rush Hour", "Move 0 of 51", "H left 3"].every(words => text.includes(words)),
    text,
  );
  const { data, width } = PNG.sync.read(execFileSync("pdftoppm", ["-png", "-r", "50", "printed.pdf"], { cwd: folder }));
  const heading = data.subarray(0, 4 * width * 28).filter((_, index) => index % 4 === 1);
  assert.ok(
    heading.filter(green => green < 90).length > 30 &&
      heading.filter(green => green > 250).length > 0.8 * heading.length,
  );
  const [game] = await printed(await open(make("play.html", "rush-hour", "--play")));
  assert.ok(game.includes("0 moves made") && !game.includes("left 3"), game);
});

test("?print-pdf gives the picture of a slide, and a page for each step of a stepped one", async () => {
  make("compass.html", "compass");
  const page = await openDeck(snippets.slide + snippets.stepped.replace("rush-hour.html", "compass.html"), {
    query: "?print-pdf",
  });
  await page.waitForFunction(() => document.querySelectorAll(".pdf-page").length === 11);
  for (const [index, step] of [0, 1, 2, 3, 4, 5, 6, 6].entries()) {
    await reaches(
      await (
        await page
          .locator("iframe")
          .nth(index + 1)
          .elementHandle()
      ).contentFrame(),
      step,
    );
  }
  const pages = await printed(page, { preferCSSPageSize: true, printBackground: true });
  assert.match(pages[1], /Move \d+ of 51/);
  assert.deepEqual(
    pages
      .slice(2, 10)
      .map(text => text.match(/Press (\d)/)?.[1])
      .join(""),
    "01234566",
  );
  assert.match(pages[9], /Lined up in 6/);
});

test("?print-pdf keeps the background of a slide that has a canvas", async () => {
  const page = await openDeck(snippets.stepped.replace("rush-hour.html", "knight.html"), {
    query: "?print-pdf",
    settings: "{ pdfSeparateFragments: false }",
  });
  await page.waitForFunction(() => document.querySelectorAll(".pdf-page").length === 3);
  await reaches(await playerIn(page), 2016);
  await printed(page, { preferCSSPageSize: true, printBackground: true });
  const { data, width, height } = PNG.sync.read(
    execFileSync("pdftoppm", ["-png", "-r", "20", "-f", "2", "-l", "2", "printed.pdf"], { cwd: folder }),
  );
  assert.ok(data[4 * (width * (height >> 1) + (width >> 3))] < 40);
});

test("a swipe across a car's axis scrolls the post", async () => {
  make("game.html", "rush-hour", "--play");
  const post = `<!doctype html><meta name="viewport" content="width=device-width">${snippets.blog.replace("rush-hour.html", "game.html")}`;
  const page = await open(write("post.html", `${post}<div style="height: 5000px"></div>`), PHONE);
  const { x, y } = await placeOf(await playerIn(page), "H");
  await touch(
    page,
    [0, 30, 60, 90, 120].map(distance => ({ x, y: y - distance })),
  );
  await page.waitForFunction(() => scrollY > 30);
});

test("it runs under the content security policy that the manual gives", async () => {
  const manual = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8");
  const policy = manual.match(/`(default-src 'none'.*?)`/)[1];
  const guard = `<head><meta http-equiv="Content-Security-Policy" content="${policy}">`;
  make("long.html", "knight", "1", "22");
  const page = await open(
    `${write("guarded.html", readFileSync(join(folder, "long.html"), "utf8").replace("<head>", guard))}#step=5`,
  );
  await press(page, "Next step");
  await reaches(page, 6);
});
