// The animated SVG, beside the painter's frames.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { addressOf, difference, folder, frames, open, run, write, writeScenes } from "./support.js";

const sample = name => join(import.meta.dirname, "../../tests/data/printed", name);
const viewport = { width: 640, height: 400 };

async function shotAt(page, seconds) {
  await page.evaluate(seconds => {
    for (const animation of document.getAnimations()) {
      animation.pause();
      animation.currentTime = 1000 * seconds;
    }
  }, seconds);
  return page.screenshot();
}

for (const [words, tolerance] of [
  [["rush-hour", "--to", "14"], 0.0015],
  [["compass"], 0.001],
  // The painter slides by whole pixels, and a maze has many edges to be half a pixel off.
  [["laby-box", "--from", "50"], 0.005],
  [["knight"], 0.005],
  [["knight", "1", "3", "scatter", "--theme", "light"], 0.01],
  [["knight", "--camera", "follow"], 0.006],
  [["rush-hour", "--beside", "search"], 0.004],
  [["boards", sample("sokoban.txt")], 0.001],
  [["boards", sample("life.txt")], 0.001],
]) {
  test(`it agrees with the frames, holds and loops: ${words.join(" ")}`, async () => {
    run(...words, "--size", "640x400", "--duration", "10", "--fps", "25", "-o", "a.anim.svg", "-o", "frames/%d.png");
    const page = await open(addressOf("a.anim.svg"), { viewport });
    // The first is in the second round, and the last in the hold.
    const moments = [251, 18, 61, 97, 134, 177, 240];
    let toldApart = 0;
    for (const [index, frame] of moments.entries()) {
      const shot = await shotAt(page, frame / 25 + 0.002);
      const [own, other] = [frame, moments[(index + 3) % 7]].map(it =>
        difference(shot, `frames/${(it % 250) + 1}.png`),
      );
      assert.ok(own < tolerance, `frame ${frame}: ${own}`);
      toldApart += other > tolerance;
    }
    assert.ok(toldApart > 4, "the comparison can't tell frames apart");
  });
}

test("on random scenes it agrees between whole steps", async () => {
  const count = 16;
  writeScenes(`${count}`, "2.4");
  const [page, apart] = [await open("about:blank", { viewport }), []];
  for (let seed = 0; seed < count; seed++) {
    // Those with many cells are too rich for it.
    if (!existsSync(join(folder, `${seed}.anim.svg`))) continue;
    await page.goto(addressOf(`${seed}.anim.svg`));
    apart.push(difference(await shotAt(page, 2.401), `${seed}.png`));
  }
  assert.ok(apart.length > 5 && apart.every(share => share < 0.02), `${apart}`);
});

test("it plays inside <img>, and with --no-loop stays on its last picture", async () => {
  run(
    "compass",
    "--size",
    "640x400",
    "--duration",
    "2",
    "--hold",
    "0.2",
    "--no-loop",
    "--hide",
    "bar",
    "-o",
    "once.anim.svg",
  );
  run("compass", "--size", "640x400", "--step", "end", "-o", "end.png");
  const page = await open(write("readme.html", `<!doctype html><body style="margin: 0"><img src="once.anim.svg">`), {
    viewport,
  });
  await frames(page, 2);
  assert.ok(difference(await page.screenshot(), "end.png") > 0.005);
  const isAtEnd = async () => difference(await page.screenshot(), "end.png") < 0.001;
  for (let attempt = 0; !(await isAtEnd()); attempt++) assert.ok(attempt < 500, "it never ends");
  await frames(page, 60);
  assert.ok(await isAtEnd());
});
