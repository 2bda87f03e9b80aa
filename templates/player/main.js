// Joins the film and the game to their surroundings: the address, the keys, the window and the printer.

import { Controls } from "./controls.js";
import { explore } from "./explore.js";
import { Game } from "./game.js";
import { takeHands } from "./hands.js";
import { Host } from "./host.js";
import { Picture } from "./picture.js";
import { Playback, calm } from "./playback.js";
import { clamp, endStep, film, find, firstStep, kept, lastStep } from "./tracks.js";

const picture = new Picture();
const playback = new Playback(show);
const controls = new Controls(playback, picture);
const lens = picture.canvas && explore(picture, () => playback.refresh());
const game = film.game && new Game(film.game, picture);
const host = new Host({ setInView, goTo });
/** Space presses a control that was reached by Tab, but still plays after a click on one. */
let isTabbing = false;

/** False if it needs another call. */
function show() {
  controls.update();
  const isDone = picture.show(playback.step);
  lens?.update();
  return isDone;
}

/** Shows it now, since out of view a browser gives a frame no animation frames. */
function fitWindow() {
  picture.resize();
  controls.centreMove(playback.current);
  if (!show()) playback.refresh();
}

/** Switches between the game and the film. @param {boolean} isTrying */
function setTrying(isTrying) {
  if (!game) return;
  document.body.classList.toggle("trying", isTrying);
  picture.element.setAttribute("role", isTrying ? "group" : "img");
  game.stop();
  picture.tally = picture.panels[0].view = undefined;
  find("#spoken", HTMLDivElement).textContent = "";
  if (!isTrying) return;
  playback.seek(firstStep);
  game.update(undefined, true);
}

/** @type {(step: number, glides: boolean) => void} */
function goTo(step, glides) {
  if (picture.tally) setTrying(false);
  if (glides) controls.act(() => playback.glideTo(step));
  else playback.seek(step);
  fitWindow();
}

/** @param {boolean} opening */
function followAddress(opening) {
  const options = new URLSearchParams(location.hash.slice(1));
  document.body.classList.toggle("controls", options.get("controls") !== "0");
  if (options.has("loop")) playback.loops = options.get("loop") !== "0";
  const rate = Number(options.get("rate"));
  controls.setRate(rate > 0 ? clamp(rate, 0.01, 100) : playback.rate);
  const number = clamp(Math.round(parseFloat(options.get("step") ?? "")), firstStep, lastStep);
  const step = options.get("step") === "end" ? endStep : number;
  const mode = options.get("mode") ?? (options.has("step") || options.has("autoplay") ? "watch" : "play");
  const starts = opening || Boolean(picture.tally);
  setTrying(mode === "play");
  if (picture.tally) return fitWindow();
  if (!Number.isNaN(step)) return goTo(step, !starts);
  if (options.get("autoplay") === "0") {
    if (starts) playback.seek(firstStep);
    else playback.pause();
  } else if (starts && calm.matches) playback.seek(film.still);
  else if (starts) playback.play();
  fitWindow();
}

function resume() {
  const before = kept("place");
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // To a frame, Chromium tells the reload of its host as a new visit.
  if (before?.hash !== location.hash || (arrival?.type === "navigate" && parent === window)) return;
  setTrying(before.isTrying);
  playback.seek(before.step);
  if (before.playing) playback.play();
  fitWindow();
}

/** @param {boolean} inView */
function setInView(inView) {
  playback.inView = inView;
  if (!inView && game?.timer) game.update();
  controls.update();
  playback.refresh();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  isTabbing ||= key === "Tab";
  const ownsSpace = isTabbing && target instanceof Element && target.matches("select, button");
  const isOwned = (key === " " && ownsSpace) || (target instanceof HTMLInputElement && target.readOnly);
  if (event.ctrlKey || event.metaKey || event.altKey || isOwned || host.takes(event)) return;
  /** @type {Record<string, () => void>} */
  const keys = { ...(!picture.tally && controls.keys), f: controls.keys.f, F: controls.keys.f, ...lens?.keys };
  const action = keys[(event.shiftKey && key.startsWith("Arrow") ? "Shift" : "") + key];
  if (!action) return;
  event.preventDefault();
  controls.act(action);
}

function showForPrint() {
  if (playback.playing) playback.seek(film.still);
  picture.resize();
  picture.show(playback.step, true);
}

if (game) {
  takeHands(game);
  find("#try", HTMLButtonElement).addEventListener("click", () => {
    setTrying(true);
    fitWindow();
    find("#hint", HTMLButtonElement).focus();
  });
  find("#watch", HTMLButtonElement).addEventListener("click", () => {
    setTrying(false);
    playback.play();
    fitWindow();
    find("#play", HTMLButtonElement).focus();
  });
}
followAddress(true);
resume();
addEventListener("hashchange", () => followAddress(false));
addEventListener("pagehide", () => {
  const [{ glide, step, playing }, { hash }] = [playback, location];
  // A slide starts afresh each time that it is shown.
  kept("place", host.isDeck ? null : { hash, step: glide?.to ?? step, playing, isTrying: Boolean(picture.tally) });
});
addEventListener("keydown", onKey);
addEventListener("pointerdown", () => (isTabbing = false), { capture: true });
addEventListener("resize", fitWindow);
new ResizeObserver(fitWindow).observe(picture.element);
new IntersectionObserver(entries => setInView(entries[entries.length - 1].intersectionRatio >= 0.1), {
  threshold: 0.1,
}).observe(picture.element);
addEventListener("beforeprint", showForPrint);
matchMedia("print").addEventListener("change", ({ matches }) => matches && showForPrint());
