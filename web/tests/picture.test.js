import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { PNG } from "pngjs";
import { addressOf, difference, folder, frames, make, open, run, write, writeScenes } from "./support.js";

const sample = name => join(import.meta.dirname, "../../tests/data/printed", name);
const PUZZLES = [["knight"], ["rush-hour"], ["compass"], ["laby-box"]];
const pages = PUZZLES.map(words => make(`${words[0]}.html`, ...words));

for (const [words, step, other] of [
  [["knight"], 700, 900],
  [["knight", "1", "4", "scatter"], 9000, 10000],
  [["knight", "1", "22", "--theme", "light"], 100000, 120000],
  [["knight", "--camera", "follow"], 5, 30],
  [["knight", "--camera", "follow", "--board", "diagonal"], "end", 2401],
  [["rush-hour"], 12, 13],
  [["rush-hour", "--beside", "search"], 30, 31],
  [["knight", "--beside", "plot"], 1240, 1500],
  [["knight", "1", "2-4", "--sheet"], 6000, 9000],
  [["compass"], 3, 6],
  [["laby-box"], 41, 0],
  [["boards", sample("sokoban.txt")], 11, 12],
  [["boards", sample("life.txt")], 5, 6],
  [["path", sample("tour-board.txt")], 44, 50],
]) {
  test(`the page, the SVG and the PNG agree: ${words.join(" ")}`, async () => {
    const picture = at => [...words, "--bare", "--size", "800x600", "--step", `${at}`];
    run(...picture(step), "-o", "a.html", "-o", "a.png", "-o", "a.svg");
    run(...picture(other), "-o", "other.png");
    for (const address of [`${addressOf("a.html")}#step=${step}&controls=0`, addressOf("a.svg")]) {
      const page = await open(address, { viewport: { width: 800, height: 600 } });
      await frames(page, 20);
      const shot = await page.screenshot();
      const tolerance = address.endsWith("svg") && words[0] === "knight" ? 0.01 : 0.0015;
      assert.ok(difference(shot, "a.png") < tolerance, `${address}: ${difference(shot, "a.png")}`);
      assert.ok(difference(shot, "other.png") > tolerance, "the comparison can't tell steps apart");
    }
  });
}

test("on random scenes they agree between whole steps too, fades included", async () => {
  const [count, step] = [24, 2.4];
  writeScenes(`${count}`, `${step}`);
  const page = await open("about:blank", { viewport: { width: 640, height: 400 }, reducedMotion: "reduce" });
  let toldApart = 0;
  for (let seed = 0; seed < count; seed++) {
    for (const address of [`${addressOf(`${seed}.html`)}#controls=0`, addressOf(`${seed}.svg`)]) {
      await page.goto(address);
      await frames(page, 3);
      const shot = await page.screenshot();
      assert.ok(difference(shot, `${seed}.png`) < 0.002, `${address}: ${difference(shot, `${seed}.png`)}`);
      toldApart += difference(shot, `${seed}-whole.png`) > 0.002;
    }
  }
  assert.ok(toldApart > count, "the comparison can't tell a fraction of a step");
});

test("Chinese and Arabic read as the browser sets them", async () => {
  /** The places of the gaps between a title's words, as shares of its width. */
  const gaps = file => {
    const { data, width } = PNG.sync.read(file);
    const inked = [...Array(900).keys()].filter(x => [...Array(70).keys()].some(y => data[4 * (y * width + x)] > 100));
    const span = inked.at(-1) - inked[0];
    return { span, places: inked.filter((x, index) => x - inked[index - 1] > 7).map(x => (x - inked[0]) / span) };
  };
  for (const [title, language] of [
    ["引 航罗盘", "zh-cn"],
    ["حل لغز Rush Hour في 51 خطوة!", "ar"],
  ]) {
    run("compass", "--title", title, "-o", "t.gif");
    // The browser and we may fall back on different fonts, so both are given the same.
    const font = execFileSync("fc-match", ["-f", "%{file}", `:lang=${language}:bold`], { encoding: "utf8" });
    run("compass", "--size", "720p", "--title", title, "--font", font, "-o", "t.html", "-o", "t.svg", "-o", "t.png");
    const painted = gaps(readFileSync(join(folder, "t.png")));
    for (const address of [`${addressOf("t.html")}#step=0&controls=0`, addressOf("t.svg")]) {
      const shown = gaps(await (await open(address)).screenshot());
      assert.ok(painted.places.length > 0 && Math.abs(shown.span / painted.span - 1) < 0.15, address);
      const hasTwin = place => shown.places.some(other => Math.abs(other - place) < 0.04);
      assert.ok(painted.places.every(hasTwin), `${address}: ${JSON.stringify([painted, shown])}`);
    }
  }
});

test("a board of a million cells can be read in the page's zoom", async () => {
  const board = mark => Array.from({ length: 1000 }, (_, row) => (row === 500 ? mark : "A.").repeat(500)).join("\n");
  write("large.txt", `${board("B.")}\n\n${board("CC")}\n`);
  const page = await open(`${make("large.html", "boards", "large.txt")}#step=1&controls=0`);
  for (let press = 0; press < 12; press++) await page.keyboard.press("+");
  await frames(page, 5);
  const centre = await page.evaluate(() =>
    new DOMPoint(500.5, 500.5).matrixTransform(document.querySelector(".camera").getScreenCTM()).toJSON(),
  );
  await page.mouse.move(centre.x, centre.y);
  await page.locator("#tip", { hasText: "Row 501, column 501: C" }).waitFor();
  const { data } = PNG.sync.read(
    await page.screenshot({ clip: { x: centre.x - 14, y: centre.y - 14, width: 24, height: 24 } }),
  );
  const greens = data.filter((_, index) => index % 4 === 1);
  assert.ok(greens.some(green => green < 60) && greens.some(green => green > 180), "no letter on the tile");
});

test("it fills any window, with every control in reach and no scroll bars", async () => {
  for (const address of pages) {
    const page = await open(`${address}#step=3`, { deviceScaleFactor: 2 });
    for (const [width, height] of [
      [320, 568],
      [320, 240],
      [568, 320],
      [768, 1024],
      [1920, 1080],
    ]) {
      await page.setViewportSize({ width, height });
      await frames(page, 3);
      const faults = await page.evaluate(() => {
        const root = document.documentElement;
        const outside = [
          ...document.querySelectorAll("#controls > :not([hidden], span), #over .shape:not(.off) text"),
        ].filter(element => {
          const box = element.getBoundingClientRect();
          return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight || box.width === 0;
        });
        const canvas = document.querySelector("canvas");
        const blurred = canvas && canvas.width !== 2 * canvas.clientWidth;
        return [
          root.scrollWidth > innerWidth,
          root.scrollHeight > innerHeight,
          blurred,
          ...outside.map(element => element.outerHTML),
        ].filter(Boolean);
      });
      assert.deepEqual(faults, [], `${address} at ${width}x${height}`);
    }
  }
});

test("with controls=0 and without scripts, only the picture shows", async () => {
  for (const [index, address] of pages.entries()) {
    run(...PUZZLES[index], "-o", "still.png");
    const { width, height } = PNG.sync.read(readFileSync(join(folder, "still.png")));
    const viewport = { width, height };
    const bare = await open(`${address}#controls=0&step=${index ? 0 : 2016}`, { viewport });
    for (const page of [bare, await open(address, { viewport, javaScriptEnabled: false })]) {
      assert.equal(await page.getByRole("button").count(), 0);
      const apart = difference(await page.screenshot(), "still.png");
      assert.ok(apart < 0.02, `${address}: ${apart}`);
    }
  }
});

test("axe finds nothing serious, in either theme or in an index", async () => {
  run("knight", "1-3", "1-3", "html");
  const others = [
    make("light.html", "rush-hour", "--theme", "light"),
    addressOf("out/index.html"),
    `${make("play.html", "rush-hour", "--play")}#mode=play&`,
  ];
  for (const address of [...pages, ...others]) {
    const page = await open(`${address}#step=3`);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run());
    assert.deepEqual(
      violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  }
});

test("a title shows as typed", async () => {
  const title = '</script><b>"{step}" & {{ x }}';
  for (const name of ["typed.html", "typed.svg"]) {
    const page = await open(make(name, "compass", "--size", "720p", "--title", title));
    assert.equal(await page.title(), title);
    assert.equal(await page.locator("b").count(), 0);
    const labels = await page.locator("g[aria-label]").evaluateAll(all => all.map(it => it.ariaLabel));
    assert.ok([...labels, ...(await page.locator("text:visible").allTextContents())].includes(title));
  }
});

test("a page is small", () => {
  make("long.html", "knight", "1", "22");
  const sent = name => gzipSync(readFileSync(join(folder, name))).length;
  for (const [puzzle] of PUZZLES) assert.ok(sent(`${puzzle}.html`) < 30_000, puzzle);
  make("play.html", "rush-hour", "--play");
  assert.ok(sent("play.html") < 35_000);
  assert.ok(sent("long.html") < 100_000);
});

test("an index shows its thumbnails, sorts its table and opens each player", async () => {
  run("knight", "1-3", "1-4", "html", "--out-dir", "a #1 100%");
  const page = await open(addressOf("a #1 100%/index.html"));
  await page.waitForFunction(() => [...document.images].filter(image => image.naturalWidth > 0).length === 5);
  assert.ok((await page.getByRole("group", { name: "Heat map" }).getByRole("link").count()) === 8);
  const lengths = () => page.locator("td:nth-child(3)").allInnerTexts();
  const rising = (await lengths()).sort((one, two) => one - two);
  await page.getByRole("button", { name: "length" }).click();
  assert.deepEqual(await lengths(), rising);
  await page.getByRole("button", { name: "length" }).click();
  assert.deepEqual(await lengths(), rising.reverse());
  await page.locator("li a", { hasText: "Camel (1,3), 3,723 squares" }).click();
  await page.getByRole("slider").waitFor();
  assert.equal(await page.title(), "The (1,3) camel on a spiral");
});

test("a heat map has values and links and sets a free path apart, a bad row says why, and a title keeps each name", async () => {
  run("knight", "1-2", "2-4", "html", "--max-steps", "5000", "--title", "Mine", "--out-dir", "cut");
  const page = await open(addressOf("cut/index.html"));
  const cells = page.getByRole("group", { name: "Heat map" }).getByRole("link");
  assert.deepEqual(await cells.locator("text").allTextContents(), ["2,016", "3,723", "free", "4,634"]);
  assert.equal(await cells.nth(2).locator("rect").getAttribute("fill"), "#232a37");
  await cells.nth(1).click();
  await page.getByRole("slider").waitFor();
  assert.equal(await page.title(), "Mine: Camel (1,3)");

  write("rows.txt", "AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.\n.CC...AAC...........................\n");
  assert.throws(() => run("rush-hour", "rows.txt", "-t", "html", "--out-dir", "rows"), { status: 2 });
  const list = await open(addressOf("rows/index.html"), { viewport: { width: 360, height: 640 } });
  const { x, width } = await list.locator(".fault").boundingBox();
  assert.ok(x + width <= 360, "the reason is out of view");
  assert.match(await list.locator("tbody tr").nth(1).innerText(), /car C is bent/);
});
