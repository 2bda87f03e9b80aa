// The text of a page: captions, tooltips, and labels that must not overlap.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOf, make, open, pointOf, press, scaleOf, shows, waitUntilSettled, write } from "./support.js";

const EASY = "AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.";
const PHONE = { viewport: { width: 360, height: 560 } };

/** The tooltip at a point of the scene, with y up. */
async function readTooltip(page, x, y) {
  await waitUntilSettled(page);
  const point = await pointOf(page, x, y);
  await page.mouse.move(point.x, point.y);
  return page.getByRole("tooltip").innerText();
}

/** The visible texts whose boxes overlap another's. */
function listOverlaps(page) {
  return page.evaluate(() => {
    const texts = [...document.querySelectorAll("#over .shape:not(.off) text, .trying #spoken")].map(element => {
      const range = document.createRange();
      range.selectNodeContents(element);
      return [element.textContent, (element.id ? range : element).getBoundingClientRect()];
    });
    const overlaps = (one, two) =>
      Math.min(one.right, two.right) - Math.max(one.left, two.left) > 1 &&
      Math.min(one.bottom, two.bottom) - Math.max(one.top, two.top) > 3;
    return texts.filter(one => texts.some(two => one !== two && overlaps(one[1], two[1]))).map(([text]) => text);
  });
}

test("a paused animation names the next move, a note, and no move after the last", async () => {
  const page = await open(`${make("a.html", "rush-hour", EASY, "--note", "2=Now the truck")}#step=0`);
  await shows(page, "Next: A right 1");
  await press(page, "Next step");
  await shows(page, /^Next: /);
  await press(page, "Next step");
  await shows(page, "Now the truck");
  await page.goto(`${addressOf("a.html")}#step=8`);
  await shows(page, "Solved in 8 moves");
});

test("without scripts, a game shows the still that --step picks, and else no move", async () => {
  const page = await open(make("a.html", "rush-hour", EASY, "--play"), { javaScriptEnabled: false });
  assert.equal(await page.locator("text", { hasText: "Next" }).count(), 0);
  await page.goto(make("b.html", "rush-hour", EASY, "--play", "--step", "end"));
  assert.deepEqual(
    [await page.locator(".game").isVisible(), await page.locator(".camera").first().isVisible()],
    [false, true],
  );
});

test("tooltips name traps, squares counted from 0, every label, and the nearest point", async () => {
  const page = await open(`${make("a.html", "knight", "--escapes", "1")}#step=end`);
  assert.equal(await readTooltip(page, 10, 23), "Square 2084, trap 1, reached from step 2015");
  for (const [command, input, [x, y], expected] of [
    ["path --board spiral", "0 9 2 5 8", [0, 0], "Square 0, step 1"],
    ["path", "0.1,0.2\n30.7,20.3\n60.25,1", [35, 15], "(30.7, 20.3), step 2"],
    ["path", "a1 b3 c1", [1.5, -5.5], "(1, 2), step 2"],
    ["boards", "#####\n#@$.#\n#####\nR", [0.5, -0.5], "Row 1, column 1: #"],
    ["boards", "#####\n#@$.#\n#####\nR", [3.5, -1.5], "Row 2, column 4: *"],
    ["boards", "1 2\n0 3\n\n1 2\n3 0\n", [0.5, -1.5], "Row 2, column 1: 3"],
  ]) {
    write("input.txt", input);
    await page.goto("about:blank");
    await page.goto(`${make("b.html", ...command.split(" "), "input.txt")}#step=end`);
    assert.equal(await readTooltip(page, x, y), expected);
  }
});

test("no text overlaps on a phone, or under a long title", async () => {
  const title = "A very long title that takes all the room that the counter leaves for it";
  const page = await open(make("a.html", "rush-hour", "--play", "--beside", "map", "--title", title), PHONE);
  await press(page, "Hint");
  assert.deepEqual(await listOverlaps(page), []);
  await page.setViewportSize({ width: 1280, height: 720 });
  await waitUntilSettled(page);
  assert.deepEqual(await listOverlaps(page), []);
  await page.goto(make("b.html", "knight", "1", "2-7", "--sheet"));
  await page.setViewportSize(PHONE.viewport);
  await waitUntilSettled(page);
  assert.deepEqual(await listOverlaps(page), []);
});

test("a wide puzzle fills a phone on its side", async () => {
  const page = await open(`${make("a.html", "laby-box")}#step=end&controls=0`, {
    viewport: { width: 800, height: 340 },
  });
  assert.ok((await page.locator(".camera").boundingBox()).width > 600);
});

test("the ending of the follow camera zooms out to the whole path", async () => {
  const page = await open(`${make("a.html", "knight", "--camera", "follow")}#step=end`);
  const closeScale = await scaleOf(page);
  for (let count = 0; count < 8; count++) await press(page, "Zoom out");
  await waitUntilSettled(page);
  assert.ok(57 * (await scaleOf(page)) < 720 && 57 * closeScale > 2000);
});
