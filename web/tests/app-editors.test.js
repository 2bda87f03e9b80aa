// Each editor of the app, by pointer and by keys.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import {
  FILE_ADDRESS,
  HTTP_ADDRESS,
  dragCells,
  formatFragment,
  locatePoint,
  openApp,
  pressKeys,
  waitForAlert,
  waitForAnswer,
  waitForCommand,
  waitUntilIdle,
} from "./app.js";
import { playerIn, press, shows } from "./support.js";

test("Rush Hour: cars and walls are added, moved and removed, and Undo, Back and a reload lose nothing", async () => {
  const page = await openApp(FILE_ADDRESS);
  await waitForAnswer(page, "Solved in 8 moves");
  await shows(await playerIn(page), "Free the red car X");
  await press(page, "Clear");
  await dragCells(page, [4, 1], [4, 3]);
  await waitForCommand(page, " ..........O..XX.O.....O............. ");
  await waitForAnswer(page, "Solved in 2 moves");
  await dragCells(page, [4, 2], [5, 1]);
  await pressKeys(page, "LLLLLUEREDDDD");
  await waitForCommand(page, " AA...O.....O.XX..O.................. ");
  await press(page, "Wall");
  await dragCells(page, [5, 4], [5, 4]);
  await waitForAnswer(page, "no solution");
  await pressKeys(page, "X");
  await dragCells(page, [5, 0], [6, 0]);
  await waitForCommand(page, " AA...........XX..................... ");
  await press(page, "Undo");
  await waitForAnswer(page, "Solved in 2 moves");
  await page.goBack();
  await waitForAnswer(page, "Solved in 1 move");
  await press(page, "Undo");
  await waitForAnswer(page, "Solved in 2 moves");
  await page.goBack();
  await waitForAnswer(page, "Solved in 1 move");
  await page.reload();
  await waitForCommand(page, " AA...........XX..................... ");

  await page.getByText("Size and exit").click();
  await press(page, "More columns");
  await press(page, "Top");
  await waitForCommand(page, " AA...../......./......./......./...X.../...X... --exit top ");
  await page.getByText("Paste a board").click();
  await page.getByLabel("Board as text").fill("car,orientation,col,row,length\nX,H,1,3,2\nA,V,4,2,2\nB,V,9,9\n");
  await waitForAlert(page, "line 4");
  await page.getByLabel("Board as text").fill("car,orientation,col,row,length\nX,H,1,3,2\nA,V,4,2,2\n");
  await waitForAnswer(page, "Solved in 2 moves");
});

test("the compass is set by tapping on a phone, where its answer is the largest text", async () => {
  const page = await openApp(HTTP_ADDRESS + formatFragment("compass"), { viewport: { width: 360, height: 640 } });
  await waitForAnswer(page, "Press B 5 times, then C once");
  const { x, y } = await locatePoint(page, -141, 0);
  await page.mouse.click(x, y);
  await page.getByRole("slider", { name: "inner" }).press("ArrowLeft");
  assert.deepEqual(await locatePoint(page, -141, 0), { x, y, z: 0, w: 1 }, "the controls moved");
  await press(page, "Fewer inner dots");
  await page.getByRole("group", { name: "Outer ring" }).getByText("clockwise").click();
  await page.getByRole("group", { name: "Group C" }).getByText("outer").click();
  await waitForCommand(
    page,
    "--inner 120 --middle 180 --outer 180 --marks-inner 3 --marks-middle 3 --marks-outer 1 --inner-cw --middle-cw --group-a inner --group-b middle,outer --group-c inner -o",
  );
  await waitForAnswer(page, "the inner ring can never reach");
  const largest = await page.evaluate(() => {
    const getSize = element => parseFloat(getComputedStyle(element).fontSize);
    return [...document.querySelectorAll("#app *")].toSorted((one, two) => getSize(two) - getSize(one))[0].role;
  });
  assert.equal(largest, "status");
  for (const name of ["Rush Hour", "Knight", "Laby Box", "Your solver", "Compass"]) {
    await press(page, name);
    await page.locator("nav [aria-current=true]", { hasText: name }).waitFor();
    await waitUntilIdle(page);
    assert.equal((await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)) <= 0, true, name);
    await page.evaluate(`${axe.source};0`);
    const { violations } = await page.evaluate(() => window.axe.run({ iframes: false }));
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${name} ${id} ${nodes[0].html}`),
      [],
    );
  }
  await waitForCommand(page, "--inner 120");
});

test("the knight and the Laby Box follow their editors", async () => {
  const page = await openApp(FILE_ADDRESS + formatFragment("knight"));
  await waitForAnswer(page, "Trapped on square 2084");
  await dragCells(page, [3, -1], [3, -1]);
  await waitForAnswer(page, "after 3723 squares");
  await pressKeys(page, "UEE");
  await page.getByLabel("Style").selectOption("scatter");
  await press(page, "gold");
  await waitForCommand(page, "knight 2 3 --style scatter --color gold");
  for (const text of ["q", "1"]) await page.getByLabel("Leap X").fill(text);
  await waitForCommand(page, "knight 1 3 --style");
  await page.getByLabel("Start").fill("zero");
  await waitForAlert(page, "--start");

  await press(page, "Laby Box");
  await waitForAnswer(page, "Solved in 62 moves");
  await dragCells(page, [3, 1], [3, 1]);
  await waitForAlert(page, "pin 1 would stand in wood");
  await pressKeys(page, "EE");
  await waitForAnswer(page, "Solved in 62 moves");
  await press(page, "Start");
  await dragCells(page, [9, 1], [9, 3]);
  await waitForCommand(page, "--start 0,0,1,3,1");
  await press(page, "Target");
  await dragCells(page, [30, 10], [31, 10]);
  await waitForCommand(page, "--target=-2,15,1,1,1");
});

test("a solver's text gets a role for each line, an error points at its line, and an array can be dropped", async () => {
  const page = await openApp(HTTP_ADDRESS + formatFragment("boards"));
  const [field, boards] = [page.getByLabel("Solver output"), "Start\n1 2\n0 3\n\n1 2\n3 0\n\n"];
  await field.fill(boards);
  await waitForAnswer(page, "2 boards of 2x2");
  assert.deepEqual((await page.locator(".annotated li").allTextContents()).slice(0, 5), [
    "caption",
    "board 1",
    "board 1",
    "separator",
    "board 2",
  ]);
  await field.fill(`${boards}1 0\n3\n\n${boards}`);
  await waitForAlert(page, "line 8");
  await press(page, "Show line 8");
  assert.equal(await field.evaluate(it => it.value.slice(it.selectionStart, it.selectionEnd)), "1 0");
  const array = [...readFileSync(new URL("../../tests/data/traces/layouts/heat.npy", import.meta.url))];
  await field.evaluate((element, bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "heat.npy"));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, array);
  await waitForAnswer(page, /boards of \d+x\d+$/);
  for (const name of await page.locator(".editor .menu button").allTextContents()) {
    await press(page, "Examples");
    await page.locator(".editor .menu").getByText(name, { exact: true }).click();
    await page.locator(".preview[aria-busy=false] iframe").waitFor();
    assert.equal(await page.getByRole("alert").count(), 0, name);
  }
});
