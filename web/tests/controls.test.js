import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertStill,
  frames,
  make,
  open,
  passes,
  pointOf,
  press,
  reaches,
  scaleOf,
  shows,
  stepOf,
  waitUntilSettled,
} from "./support.js";

const rush = make("rush.html", "rush-hour");
const brief = make("brief.html", "compass", "--duration", "1", "--hold", "0.2");
const knight = make("knight.html", "knight");

test("it plays by itself without taking the focus, and pauses by button or Space", async () => {
  const page = await open(rush);
  await passes(page, 0);
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
  await page.getByRole("button", { name: "Pause" }).click();
  await assertStill(page);
  await page.keyboard.press("Space");
  await passes(page, await stepOf(page));
  await page.keyboard.press("Space");
  await assertStill(page);
});

test("buttons, keys, the scrubber and the list all go to their step, and announce it", async () => {
  const page = await open(`${rush}#step=12`);
  await assertStill(page);
  await shows(page, "Move 12 of 51");
  const actions = [
    [() => page.getByRole("button", { name: "Next step" }).click(), 13],
    [() => page.getByRole("button", { name: "Previous step" }).click(), 12],
    [() => page.keyboard.press("ArrowLeft"), 11],
    [() => page.getByRole("slider").fill("30"), 30],
    [() => page.keyboard.press("ArrowRight"), 31],
    [() => page.locator("li button").nth(33).click(), 34],
    [() => page.keyboard.press("End"), 51],
    [() => page.keyboard.press("Home"), 0],
  ];
  for (const [action, step] of actions) {
    await action();
    await shows(page, `Move ${step} of 51`);
    assert.equal(await stepOf(page), step);
    const listed = await page.locator("[aria-current]").allInnerTexts();
    assert.deepEqual(listed.map(parseFloat), step ? [step] : []);
    assert.ok(
      (await page.getByRole("status").innerText()).startsWith(
        `Step ${step} of 51. ${listed[0]?.replace(/^\d+\s*/, "") ?? ""}`,
      ),
    );
  }
});

test("stepping glides, backward too, and so does a change of address", async () => {
  const page = await open(`${rush}#step=12`);
  // Until the page learns that it is in view, it jumps.
  await assertStill(page);
  for (const change of ["ArrowLeft", "#step=10"]) {
    const seen = await page.evaluate(async change => {
      if (change[0] === "#") location.hash = change;
      else dispatchEvent(new KeyboardEvent("keydown", { key: change }));
      const seen = new Set();
      for (let frame = 0; frame < 60; frame++) {
        await new Promise(requestAnimationFrame);
        seen.add(document.querySelector(".camera").innerHTML);
      }
      return seen.size;
    }, change);
    assert.ok(seen > 3, `${change} showed only ${seen} pictures`);
  }
  await reaches(page, 10);
});

test("it loops unless the address, the button or --no-loop says not to", async () => {
  const looping = await open(brief);
  await reaches(looping, 6);
  await reaches(looping, 0);
  await looping.getByRole("button", { name: "Loop" }).click();
  const once = make("once.html", "compass", "--duration", "1", "--no-loop");
  for (const page of [looping, await open(`${brief}#loop=0`), await open(once)]) {
    await reaches(page, 6);
    await assertStill(page);
    assert.equal(await page.getByRole("button", { name: "Loop" }).getAttribute("aria-pressed"), "false");
  }
});

test("f and the button go full screen", async () => {
  const page = await open(`${rush}#autoplay=0`);
  await page.keyboard.press("f");
  await page.waitForFunction(() => document.fullscreenElement);
  await page.getByRole("button", { name: "Full screen" }).click();
  await page.waitForFunction(() => !document.fullscreenElement);
});

test("an address that makes no sense does no harm", async () => {
  assert.equal(await stepOf(await open(`${rush}#step=999&rate=-1`)), 51);
  await passes(await open(`${rush}#step=x&rate=nan&%`), 0);
});

test("a leaper names the square under the pointer, and zooms and pans by mouse and keys", async () => {
  const page = await open(`${knight}#step=2016`);
  const [fit, trap] = [await scaleOf(page), await pointOf(page, 10, 23)];
  await page.mouse.move(trap.x, trap.y);
  assert.equal(await page.getByRole("tooltip").innerText(), "Square 2084, step 2016");
  await page.mouse.wheel(0, -300);
  await page.locator(".zoomed").waitFor();
  assert.ok((await scaleOf(page)) > 2 * fit);
  await page.mouse.down();
  await page.mouse.move(trap.x - 100, trap.y + 50);
  await page.mouse.up();
  await frames(page, 2);
  const moved = await pointOf(page, 10, 23);
  assert.ok(Math.hypot(moved.x - trap.x + 100, moved.y - trap.y - 50) < 4);
  await page.keyboard.press("Shift+ArrowLeft");
  await frames(page, 2);
  assert.ok((await pointOf(page, 10, 23)).x > moved.x + 20);
  for (const [key, ratio] of [
    ["0", 1],
    ["+", 1.5],
    ["-", 1],
  ]) {
    await page.keyboard.press(key);
    await frames(page, 2);
    assert.ok(Math.abs((await scaleOf(page)) / fit - ratio) < 0.01, key);
  }
  assert.equal(await stepOf(page), 2016);
});

test("two million leaps can be scrubbed and explored", async () => {
  const page = await open(`${make("long.html", "knight", "8", "71")}#step=2400006`);
  await page.getByRole("slider").fill("1200000");
  await shows(page, "Step 1,200,000");
  const start = await pointOf(page, 0, 0);
  await page.mouse.move(start.x, start.y);
  for (let turn = 0; turn < 6; turn++) await page.mouse.wheel(0, -300);
  await frames(page, 5);
  const zoomed = await pointOf(page, 0, 0);
  await page.mouse.move(zoomed.x + 1, zoomed.y);
  assert.equal(await page.getByRole("tooltip").innerText(), "Square 1, step 1");
});

test("Pause comes to rest on a move, and Next then makes one", async () => {
  const [page, still] = [await open(`${rush}#rate=0.3`), await open(`${rush}#step=1`)];
  const picture = page => page.locator(".camera").innerHTML();
  await page.bringToFront();
  await reaches(page, 1);
  await page.keyboard.press("Space");
  await page.locator("#play[aria-label=Play]").waitFor();
  await page.waitForFunction(
    expected => document.querySelector(".camera").innerHTML === expected,
    await picture(still),
  );
  await waitUntilSettled(page);
  assert.equal(await picture(page), await picture(still));
  await press(page, "Next step");
  await shows(page, "Move 2 of 51");
});

test("Space plays after a click in the list or on the speed, and presses a button reached by Tab", async () => {
  const page = await open(`${rush}#step=3`);
  const choose = async () => {
    await page.getByLabel("Speed").focus();
    await page.getByLabel("Speed").dispatchEvent("pointerdown");
    await page.getByLabel("Speed").selectOption("2");
  };
  for (const click of [() => page.locator("li button").nth(5).click(), choose]) {
    await click();
    await page.keyboard.press("Space");
    await passes(page, (await stepOf(page)) + 1);
    await page.keyboard.press("Space");
    await assertStill(page);
  }
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await page.locator("#loop[aria-pressed=false]").waitFor();
});

test("the step outlasts a resize and a reload", async () => {
  const page = await open(`${rush}#step=39`);
  await page.keyboard.press("ArrowRight");
  await reaches(page, 40);
  await page.setViewportSize({ width: 500, height: 700 });
  await frames(page, 3);
  const { x, width } = await page.locator("[aria-current]").boundingBox();
  assert.ok(x > 0 && x + width < 500, `the current move is at ${x}`);
  await page.reload();
  await assertStill(page);
  assert.equal(await stepOf(page), 40);
});

test("buttons zoom and fit, the tip follows the camera, and the film's camera takes over from a zoom", async () => {
  const follow = make("follow.html", "knight", "--camera", "follow");
  const [ending, page] = [await open(`${follow}#step=end`), await open(`${follow}#step=2`)];
  const [fit, square] = [await scaleOf(page), await pointOf(page, 3, 0)];
  await press(page, "Zoom in");
  await page.locator(".zoomed").waitFor();
  await press(page, "Fit");
  await frames(page, 2);
  assert.equal(await scaleOf(page), fit);
  await page.mouse.move(square.x, square.y);
  await page.locator("#tip", { hasText: "Square 28," }).waitFor();
  await page.keyboard.press("+");
  await page.keyboard.press("End");
  await page.locator("#tip", { hasText: /Square \d{4}/ }).waitFor();
  assert.equal(await scaleOf(page), await scaleOf(ending));
});

test("a map zooms by itself", async () => {
  const page = await open(`${make("map.html", "rush-hour", "--beside", "map")}#step=20`);
  const scales = () => page.locator(".camera").evaluateAll(all => all.map(it => it.getScreenCTM().a));
  const before = await scales();
  await page.mouse.move(760, 330);
  await page.mouse.wheel(0, -300);
  await page.locator(".zoomed").waitFor();
  const after = await scales();
  assert.ok(after[0] === before[0] && after[1] > 1.5 * before[1], `${before} became ${after}`);
});

test("a part of a film stays within its steps", async () => {
  const page = await open(`${make("part.html", "rush-hour", "--from", "10", "--to", "12")}#step=0`);
  await shows(page, "Move 10 of 51");
  for (let press = 0; press < 4; press++) await page.keyboard.press("ArrowRight");
  await shows(page, "Move 12 of 51");
  await assertStill(page);
  assert.deepEqual((await page.locator("li:visible").allInnerTexts()).map(parseFloat), [10, 11, 12]);
});
