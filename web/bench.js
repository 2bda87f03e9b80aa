// Prints, in milliseconds: when a page has drawn its last step or its puzzle, and its median and slowest
// frame while it is scrubbed back and forth, or a piece is dragged.

import { pathToFileURL } from "node:url";
import { launch } from "./tests/browser.js";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
await page.addInitScript(() => {
  // The player asks for animation frames for as long as it has more to draw.
  const request = requestAnimationFrame;
  const clock = { request, pending: 0, drawn: 0 };
  Object.assign(window, { clock });
  window.requestAnimationFrame = draw => {
    clock.pending++;
    return request(now => {
      draw(now);
      clock.pending--;
      clock.drawn = performance.now();
    });
  };
});
await page.goto(`${pathToFileURL(process.argv[2])}#step=end&mode=play`);
const piece = page.locator("[data-piece=G]");
const drawn = await page.evaluate(async () => {
  const { clock } = window;
  while (clock.pending || !clock.drawn) await new Promise(done => clock.request.call(window, done));
  return clock.drawn;
});
if (await piece.count()) {
  await piece.hover();
  await page.mouse.down();
}
const figures = await page.evaluate(async () => {
  const { clock } = window;
  const nextFrame = () => new Promise(done => clock.request.call(window, done));
  const [frames, scrubber, piece] = [[], ...["#scrubber", "[data-piece=G]"].map(it => document.querySelector(it))];
  const { top, height } = (piece ?? scrubber).getBoundingClientRect();
  for (let turn = -50; turn < 50; turn++) {
    const started = performance.now();
    scrubber.valueAsNumber = Math.round((scrubber.max * Math.abs(turn)) / 50);
    if (piece)
      piece.dispatchEvent(
        new PointerEvent("pointermove", { pointerId: 1, clientY: top + height / 2 - Math.abs(turn) }),
      );
    else scrubber.dispatchEvent(new Event("input"));
    await nextFrame();
    frames.push(performance.now() - started);
  }
  frames.sort((one, two) => one - two);
  return [frames[50], frames[99]];
});
console.log([drawn, ...figures].map(Math.round).join(" "));
await browser.close();
