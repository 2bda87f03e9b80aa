import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  folder,
  frames,
  make,
  open,
  passes,
  piece,
  placeOf,
  playerIn,
  press,
  run,
  shows,
  statusOf,
  stepOf,
  write,
  waitUntilSettled,
} from "./support.js";

const EASY = "AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.";
const easy = make("easy.html", "rush-hour", EASY, "--play", "--beside", "map");
const card = make("card.html", "rush-hour", "--play");
const laby = make("laby.html", "laby-box", "--play");
const compass = make("compass.html", "compass", "--play");
const KEYS = { left: "ArrowLeft", right: "ArrowRight", up: "ArrowUp", down: "ArrowDown", next: "Enter" };

async function drag(page, label, across, down) {
  const { x, y, side } = await placeOf(page, label);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + across * side, y + down * side, { steps: 2 });
  await page.mouse.up();
}

/** Follows hints by the keys, inside the page for speed. Gives the moves. */
function followHints(page) {
  return page.evaluate(KEYS => {
    const [status, moves] = [document.querySelector("[role=status]"), []];
    while (!status.textContent.startsWith("Solved") && moves.length < 200) {
      document.querySelector("#hint").click();
      const [, label, way, squares = 1] = status.textContent.match(/Hint: (\S+) (\w+) ?(\d+)?/);
      for (let square = 0; square < squares; square++) {
        document
          .querySelector(`[data-piece="${label}"]`)
          .dispatchEvent(new KeyboardEvent("keydown", { key: KEYS[way] }));
      }
      moves.push({ piece: label, by: ["left", "up"].includes(way) ? -squares : +squares });
    }
    return moves;
  }, KEYS);
}

function replay(puzzle, moves) {
  write("moves.csv", `piece,move\n${moves.map(({ piece, by }) => `${piece},${by}\n`).join("")}`);
  return JSON.parse(run(...puzzle, "--replay", "moves.csv", "--json"));
}

test("following hints takes exactly the fewest moves, and they are legal", async () => {
  for (const [address, fewest, puzzle] of [
    [card, 51, ["rush-hour"]],
    [laby, 62, ["laby-box"]],
    [compass, 6],
    [make("two.html", "compass", "1+1,3-1/o,oi", "--play"), 5],
  ]) {
    const page = await open(address);
    const moves = await followHints(page);
    assert.equal(await statusOf(page), `Solved in ${fewest} moves, the fewest possible`);
    assert.equal(puzzle ? replay(puzzle, moves).solved && moves.length : moves.length, fewest);
  }
});

test("nothing shows the solution until the reader asks", async () => {
  for (const [address, giveaway] of [
    [card, /left \d|right \d/],
    [compass, /×\d/],
  ]) {
    const page = await open(address);
    await frames(page, 20);
    assert.doesNotMatch(
      [await page.locator("body").innerText(), ...(await page.locator("text:visible").allTextContents())].join(),
      giveaway,
    );
    assert.match(await statusOf(page), /\. 0 moves made$/);
    assert.equal(await page.locator("nav:visible, .camera:not(.game):visible").count(), 0);
  }
});

test("keys move a piece a square, slides in a row are one move, and Undo and Start over take them back", async () => {
  const page = await open(easy);
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.dataset.piece), "X");
  const start = await placeOf(page, "A");
  for (const [label, key, made] of [
    ["A", "ArrowLeft", 0],
    ["A", "ArrowRight", 1],
    ["A", "ArrowRight", 1],
    ["A", "ArrowDown", 1],
    ["P", "ArrowUp", 2],
    ["P", "ArrowDown", 1],
    ["C", "ArrowLeft", 2],
  ]) {
    await piece(page, label).focus();
    await page.keyboard.press(key);
    assert.match(await statusOf(page), new RegExp(`${made} moves? made`), `${label} ${key}`);
  }
  await shows(page, "2 moves made");
  await press(page, "Undo");
  await waitUntilSettled(page);
  assert.ok(Math.abs((await placeOf(page, "A")).x - start.x - 2 * start.side) < 1);
  assert.equal((await page.locator("#way path").first().getAttribute("d")).split("L").length, 3);
  await press(page, "Start over");
  await waitUntilSettled(page);
  assert.deepEqual(await placeOf(page, "A"), start);
});

test("a drag keeps with the pointer and stops at what is in the way", async () => {
  const page = await open(easy);
  const { x, y, side } = await placeOf(page, "A");
  await page.mouse.move(Math.round(x), y);
  await page.mouse.down();
  for (const [pulled, reached] of [
    [1.4, 1.4],
    [6, 3],
  ]) {
    await page.mouse.move(Math.round(x + pulled * side), y + 30);
    assert.ok(Math.abs((await placeOf(page, "A")).x - x - reached * side) < 2);
  }
  await page.mouse.up();
  assert.equal(await statusOf(page), "1 move made");
  assert.equal(await page.locator(".zoomed").count(), 0);
});

test("random drags never reach an illegal position, and hints are best from wherever they lead", async () => {
  let seed = 38;
  const random = count => (seed = (seed * 48271) % 2147483647) % count;
  for (const [address, puzzle] of [
    [easy, ["rush-hour", EASY]],
    [laby, ["laby-box"]],
  ]) {
    const page = await open(address, { reducedMotion: "reduce" });
    const labels = await page.locator("[data-piece]").evaluateAll(all => all.map(it => it.dataset.piece));
    const offsetOf = async label => {
      await waitUntilSettled(page);
      const numbers = (await piece(page, label).getAttribute("transform")).match(/-?[\d.]+/g);
      return Math.round(Number(numbers[0]) + Number(numbers[1]));
    };
    const [moves, offsets] = [[], Object.fromEntries(labels.map(label => [label, 0]))];
    for (let turn = 0; turn < 15 || moves.length < 3; turn++) {
      assert.ok(turn < 100, `only ${moves.length} drags moved anything`);
      const label = labels[random(labels.length)];
      // A slider is held by its end, since pins lie over its middle.
      const { x, y, side } = await placeOf(page, label);
      const from = ["upper", "lower"].includes(label) ? x + 10.5 * side : x;
      await page.mouse.move(from, y);
      await page.mouse.down();
      // No distance is near half a square, which browsers round differently.
      const [deltaX, deltaY] = [random(7), random(7)].map(squares => (squares - 3.25) * side);
      await page.mouse.move(Math.min(from + deltaX, 1270), Math.max(y + deltaY, 5));
      await page.mouse.up();
      const by = (await offsetOf(label)) - offsets[label];
      offsets[label] += by;
      if (by) moves.push({ piece: label, by });
    }
    await press(page, "Hint");
    const [made, left] = (await statusOf(page))
      .match(/^(\d+).*it takes (\d+)/)
      .slice(1)
      .map(Number);
    const rest = await followHints(page);
    assert.ok(replay(puzzle, [...moves, ...rest]).solved);
    assert.match(await statusOf(page), new RegExp(`^Solved in ${made + left} moves.*fewest possible`));
  }
});

test("a hint is as short as the solver's answer for the reader's own board", async () => {
  const page = await open(easy);
  await drag(page, "O", 0, 1);
  await drag(page, "R", 1, 0);
  await press(page, "Hint");
  const { moves } = JSON.parse(run("rush-hour", "AA....P..Q.OPXXQ.OP..Q.OB...CCB..RRR", "--json"));
  assert.match(
    await statusOf(page),
    new RegExp(`^2 moves made\\. Hint: \\w \\w+ \\d\\. From here it takes ${moves} moves`),
  );
});

test("a compass is pressed by click and Enter, and plays on by itself from there", async () => {
  const page = await open(compass);
  await piece(page, "B").click();
  await piece(page, "A").press("Enter");
  assert.equal(await statusOf(page), "2 moves made");
  await press(page, "Show me from here");
  await page.getByRole("status").filter({ hasText: "Solved in 7 moves with “Show me”" }).waitFor();
});

test("a reload keeps the reader's place, and the address reaches both modes", async () => {
  const page = await open(easy);
  await drag(page, "A", 2, 0);
  await page.reload();
  assert.equal(await statusOf(page), "1 move made");
  await page.evaluate(() => (location.hash = "mode=watch"));
  await passes(page, 1);
  await press(page, "Try it");
  assert.equal(await statusOf(page), "1 move made");
  const stepped = await open(`${card}#step=12`);
  await frames(stepped, 2);
  await shows(stepped, "Move 12 of 51");
  assert.equal(await stepOf(stepped), 12);
});

test("a puzzle without a solution can be tried too, and the script holds no rule", async () => {
  assert.throws(() => make("stuck.html", "rush-hour", "............AA..BB..................", "--play"), { status: 1 });
  const page = await open(write("copy.html", readFileSync(join(folder, "stuck.html"))));
  await drag(page, "A", 5, 0);
  assert.equal(await statusOf(page), "1 move made. It has no solution");
  const script = name => readFileSync(join(folder, name), "utf8").split("<script>")[1];
  assert.ok(script("card.html") === script("laby.html") && script("card.html") === script("compass.html"));
});

test("a hint counts a slide that joins the last one as no move", async () => {
  const page = await open(easy);
  await drag(page, "C", -1, 0);
  await press(page, "Hint");
  assert.match(await statusOf(page), /^1 move made. Hint: C left 2. From here it takes 7 moves$/);
});

test("a solved puzzle takes no more moves", async () => {
  const page = await open(easy);
  await followHints(page);
  await drag(page, "X", -1, 0);
  await piece(page, "X").press("ArrowLeft");
  assert.equal(await statusOf(page), "Solved in 8 moves, the fewest possible");
});

test("showing the solution can be stopped, and is not the reader's win", async () => {
  const page = await open(easy);
  await press(page, "Show me from here");
  await press(page, "Stop");
  const status = await statusOf(page);
  await frames(page, 45);
  assert.equal(await statusOf(page), status);
  await press(page, "Show me from here");
  await page.getByRole("status").filter({ hasText: "Solved in 8 moves with “Show me”" }).waitFor();
  await press(page, "Watch");
  await passes(page, 0);
  await press(page, "Try it");
  await press(page, "Start over");
  await followHints(page);
  assert.equal(await statusOf(page), "Solved in 8 moves, the fewest possible");
});

test("the Laby Box shows its target, and the focus shows beside a hint", async () => {
  const page = await open(laby);
  assert.match(await statusOf(page), /^Reach the dashed position -2,14,1,1,1/);
  for (const outline of await page.locator(".game .prop:not(.off) [stroke='#3ddc84']").all()) {
    const { x, width } = await outline.boundingBox();
    assert.ok(x >= 0 && x + width <= 1280);
  }
  await press(page, "Hint");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Tab");
  const [outline, background] = await page.evaluate(() => {
    const { outlineColor, backgroundColor } = getComputedStyle(document.activeElement);
    return [outlineColor, backgroundColor];
  });
  assert.notEqual(outline, background);
  await piece(page, (await statusOf(page)).includes("Hint: upper") ? "lower" : "upper").focus();
  assert.equal(await page.locator(".prop:is(.hinted, .focused):not(.off)").count(), 2);
});

test("saved state belongs to one puzzle and one copy of its page", async () => {
  const page = await open(make("same.html", "compass", "--play"));
  await piece(page, "A").click();
  make("same.html", "compass", "0+1,4-4,0+2/oi,om,mi", "--play");
  await page.reload();
  assert.match(await statusOf(page), /0 moves made/);
  await page.goto(write("copies.html", '<!doctype html><iframe src="same.html" height="400"></iframe>'.repeat(2)));
  await piece(await playerIn(page, 1), "A").press("Enter");
  await page.reload();
  assert.match(await statusOf(await playerIn(page, 0)), /0 moves made/);
  assert.equal(await statusOf(await playerIn(page, 1)), "1 move made");
});

test("in a post, a key across a car's axis scrolls, and scrolling away stops the solution", async () => {
  const page = await open(
    write(
      "post.html",
      '<!doctype html><iframe src="card.html" width="600" height="500"></iframe><div style="height: 5000px"></div>',
    ),
  );
  const player = await playerIn(page);
  await piece(player, "A").focus();
  await page.keyboard.press("ArrowDown");
  await page.waitForFunction(() => scrollY > 10);
  await press(player, "Show me from here");
  await page.evaluate(() => scrollTo(0, 3000));
  await player.waitForFunction(() => document.querySelector("#solve").textContent !== "Stop", null, { polling: 50 });
  assert.doesNotMatch(await statusOf(player), /Solved/);
});

test("the map cannot be dragged out of sight", async () => {
  const page = await open(easy);
  for (let count = 0; count < 3; count++) {
    await page.mouse.move(1100, 300);
    await page.mouse.down();
    await page.mouse.move(5, 300, { steps: 2 });
    await page.mouse.up();
  }
  await waitUntilSettled(page);
  const getMapCamera = () =>
    page
      .locator("#panel1 .camera")
      .first()
      .evaluate(it => it.transform.baseVal[0].matrix.e);
  const dragged = await getMapCamera();
  await press(page, "Fit the map");
  await waitUntilSettled(page);
  const distance = (await getMapCamera()) - dragged;
  assert.ok(distance > 50 && distance < 330, `${distance}`);
});
