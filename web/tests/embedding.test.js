// Runs the snippets of docs/embedding.md, from file://.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import {
  assertStill,
  make,
  open,
  openDeck,
  passes,
  piece,
  playerIn,
  press,
  reaches,
  shows,
  snippets,
  statusOf,
  stepOf,
  write,
  frames,
} from "./support.js";

const { blog, video, slide, stepped } = snippets;
make("rush-hour.html", "rush-hour");
make("knight.html", "knight");
make("compass.html", "compass", "--play");

const onSlide = (page, index) => page.waitForFunction(index => window.Reveal.getIndices().h === index, index);
const scrollsPast = (page, top) => page.waitForFunction(top => scrollY > top, top);

/** Playwright can't aim into a scaled frame in Firefox. */
async function clickOnSlide(page, target) {
  await page.waitForFunction(() => document.getAnimations().every(it => !(it instanceof CSSTransition)));
  const boxOf = locator => locator.evaluate(element => element.getBoundingClientRect().toJSON());
  const [frame, box] = [await boxOf(page.locator("iframe")), await boxOf(target)];
  const scale = frame.width / 960;
  await page.mouse.click(frame.x + scale * (box.x + box.width / 2), frame.y + scale * (box.y + box.height / 2));
  await page.waitForFunction(() => document.activeElement.tagName === "IFRAME");
}

test("in a blog it plays only while it is in view", async () => {
  const page = await open(write("blog.html", `<!doctype html><div style="height: 1100px"></div>${blog}`));
  const player = await playerIn(page);
  await frames(page, 70);
  assert.equal(await stepOf(player), 0);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  await passes(player, 1);
  await page.evaluate(() => scrollTo(0, 0));
  await assertStill(player);
  assert.equal(await page.evaluate(() => scrollY), 0);
  const step = await stepOf(player);
  await page.reload();
  await reaches(await playerIn(page), step);
});

for (const transition of ["slide", "fade"]) {
  test(`in a deck (${transition}) it starts with its slide, and gives the clicker back after a click`, async () => {
    const page = await openDeck(slide, { settings: `{ transition: "${transition}" }` });
    await page.keyboard.press("PageDown");
    const player = await playerIn(page);
    await passes(player, 1);
    assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
    await clickOnSlide(page, player.locator("#picture"));
    await page.keyboard.press("ArrowLeft");
    await onSlide(page, 0);
    await page.keyboard.press("PageDown");
    await onSlide(page, 1);
    await clickOnSlide(page, player.locator("#picture"));
    await page.keyboard.press("PageDown");
    await onSlide(page, 2);
    await page.keyboard.press("ArrowLeft");
    await onSlide(page, 1);
    await clickOnSlide(page, player.locator("#picture"));
    await page.keyboard.press("Escape");
    await page.locator(".reveal.overview").waitFor();
  });

  test(`in a deck (${transition}) a preloaded player pauses when its slide leaves`, async () => {
    const page = await openDeck(slide.replace("data-src", "src"), { settings: `{ transition: "${transition}" }` });
    await page.keyboard.press("PageDown");
    const player = await playerIn(page);
    await passes(player, 1);
    await page.keyboard.press("PageDown");
    await assertStill(player);
  });
}

test("a clicker steps a slide move by move, without a reload", async () => {
  const page = await openDeck(stepped);
  await page.keyboard.press("PageDown");
  const player = await playerIn(page);
  await player.evaluate(() => (window.sameDocument = true));
  for (const [key, step] of [
    ["PageDown", 1],
    ["PageDown", 2],
    ["PageDown", 3],
    ["PageUp", 2],
  ]) {
    await page.keyboard.press(key);
    await reaches(player, step);
  }
  await clickOnSlide(page, player.locator("#picture"));
  await page.keyboard.press("ArrowRight");
  await reaches(player, 3);
  assert.equal(await page.locator(".fragment.visible").count(), 3);
  assert.equal(await player.evaluate(() => window.sameDocument), true);
});

test("the video plays, and fits a phone", async () => {
  make("rush-hour.mp4", "rush-hour", "--size", "640");
  const page = await open(write("video.html", `<!doctype html>${video}`), { viewport: { width: 360, height: 640 } });
  assert.ok((await page.locator("video").boundingBox()).width <= 360);
  await page.waitForFunction(() => document.querySelector("video").currentTime > 0.2);
});

test("the post scrolls on over the list, over a paused knight, and by Page Down after a click", async () => {
  for (const [name, part] of [
    ["rush-hour.html", "li button"],
    ["knight.html", "#picture"],
  ]) {
    const page = await open(
      write(
        "post.html",
        `<!doctype html><div style="width: 800px">${blog.replace("rush-hour.html", name)}</div><div style="height: 5000px"></div>`,
      ),
    );
    const player = await playerIn(page);
    await press(player, "Pause");
    await player.locator(part).first().hover();
    await page.mouse.wheel(0, 40);
    await scrollsPast(page, 20);
    await frames(page, 18);
    await press(player, "Next step");
    await page.keyboard.press("PageDown");
    await scrollsPast(page, 300);
  }
});

test("a transparent page is clear in a dark host, and has its background in full screen", async () => {
  make("clear.html", "compass", "--background", "transparent", "--theme", "light");
  const host = `<!doctype html><html style="color-scheme: dark; background: #008000"><body style="margin: 0; width: 800px">`;
  const page = await open(write("dark.html", host + blog.replace("rush-hour.html", "clear.html")));
  const { data } = PNG.sync.read(await page.screenshot({ clip: { x: 2, y: 200, width: 1, height: 1 } }));
  assert.deepEqual([...data.subarray(0, 3)], [0, 128, 0]);
  const player = await playerIn(page);
  await press(player, "Full screen");
  await player.waitForFunction(
    () => getComputedStyle(document.querySelector("main")).backgroundColor === "rgb(251, 252, 254)",
  );
});

test("the stepped slide can be pasted twice, counts for itself, shows the ending, and is entered without a race", async () => {
  const page = await openDeck(
    ["compass.html", "knight.html"].map(name => stepped.replace("rush-hour.html", name)).join(""),
  );
  const [compass, knight] = [await playerIn(page, 0), await playerIn(page, 1)];
  await page.locator("section:nth-child(3) .fragment").first().waitFor({ state: "attached" });
  for (let click = 0; click < 8; click++) await page.keyboard.press("PageDown");
  await shows(compass, "Lined up in 6 presses");
  for (const step of [1, 2, 3]) {
    await page.keyboard.press("PageDown");
    await onSlide(page, 2);
    await reaches(knight, step);
  }
  // The picture may still be gliding there.
  await shows(knight, "Step 3");
  await knight.evaluate(() => {
    window.seen = new Set();
    const counter = document.querySelector("#over .shape:not(.off) .tabular");
    new MutationObserver(() => window.seen.add(counter.textContent)).observe(counter, {
      subtree: true,
      childList: true,
    });
  });
  await page.evaluate(() => [3, 2].forEach(index => window.Reveal.slide(index)));
  await shows(knight, "Trapped on square 2084");
  await frames(page, 20);
  assert.deepEqual(await knight.evaluate(() => [...window.seen]), ["Step 2,016"]);
});

test("a game on a slide keeps the keys of its pieces, and gives the deck the clicker", async () => {
  make("game.html", "rush-hour", "AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.", "--play");
  const page = await openDeck(slide.replace("rush-hour.html", "game.html"), { settings: '{ transition: "none" }' });
  await page.keyboard.press("PageDown");
  const player = await playerIn(page);
  await clickOnSlide(page, piece(player, "A"));
  await page.keyboard.press("ArrowRight");
  assert.equal(await statusOf(player), "1 move made");
  await page.keyboard.press("PageDown");
  await onSlide(page, 2);
});

test("a stepped slide keeps its move over a reload and in a vertical stack, and its own fragment comes last", async () => {
  const slideWithFragment = stepped
    .replace("rush-hour.html", "compass.html")
    .replace("</section>", '<p class="fragment">Done</p></section>');
  const page = await openDeck(`<section>${slideWithFragment}<section>Below</section></section>`, {
    settings: '{ hash: true, transition: "none" }',
    query: "#/1/0/3",
  });
  await reaches(await playerIn(page), 4);
  for (let click = 0; click < 3; click++) await page.keyboard.press("PageDown");
  await shows(await playerIn(page), "Lined up in 6");
  assert.equal(await page.locator("p.visible").count(), 0);
  await page.keyboard.press("PageDown");
  await page.locator("p.visible").waitFor({ state: "attached" });

  await page.goto(page.url().replace(/#.*/, "#/2"));
  await page.reload();
  await page.locator(".click").first().waitFor({ state: "attached" });
  await page.keyboard.press("ArrowLeft");
  await onSlide(page, 1);
  await reaches(await playerIn(page), 6);
  await frames(page, 10);
  await clickOnSlide(page, (await playerIn(page)).locator("#picture"));
  for (const [key, state] of [
    ["b", "attached"],
    [".", "detached"],
  ]) {
    await page.keyboard.press(key);
    await page.locator(".reveal.paused").waitFor({ state });
  }
});

test("Page Down on the scrubber scrolls the post, and alone it steps forward", async () => {
  const page = await open(
    write(
      "post.html",
      `<!doctype html><div style="width: 800px">${blog.replace(".html", ".html#step=20")}</div><div style="height: 5000px"></div>`,
    ),
  );
  const player = await playerIn(page);
  await player.locator("#scrubber").focus();
  await page.keyboard.press("PageDown");
  await scrollsPast(page, 300);
  assert.equal(await stepOf(player), 20);
  await page.goto(player.url());
  await page.locator("#scrubber").press("PageDown");
  await reaches(page, 21);
});

test("the GIF and the WebM show on their slides", async () => {
  make("rush-hour.gif", "compass", "--size", "64");
  make("rush-hour.webm", "compass", "--size", "64x64", "--background", "transparent");
  const page = await openDeck(snippets.media, { query: "#/1" });
  await page.waitForFunction(() => document.querySelector("img").naturalWidth === 64);
  await page.keyboard.press("PageDown");
  await page.waitForFunction(() => document.querySelector("video").currentTime > 0.2);
});
