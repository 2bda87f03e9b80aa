// The page around the player's frame: a blog, or a reveal.js deck that steps it and shares its keys.

import { clamp, endStep, film } from "./tracks.js";

/** The key codes that reveal.js knows. @type {Record<string, number>} */
const PAGE_KEYS = { PageUp: 33, PageDown: 34, Escape: 27 };
/** @type {Record<string, number>} */
const DECK_KEYS = {
  ...PAGE_KEYS,
  b: 66,
  B: 66,
  ".": 190,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
};
// Of more steps, a clicker stops on the first few and then on each tenth of the rest.
const MOST_STOPS = 200;
const FIRST_STOPS = 10;

export class Host {
  isDeck = false;

  /** @param {{ setInView: (inView: boolean) => void, goTo: (step: number, glides: boolean) => void }} player */
  constructor({ setInView, goTo }) {
    if (parent === window) return;
    for (const element of [document.documentElement, document.body]) element.classList.add("framed");
    const stops = clickerStops();
    let shown = NaN;
    addEventListener("message", ({ source, data }) => {
      const isSlide = data === "slide:start" || data === "slide:stop";
      if (source !== parent || !(isSlide || Number.isInteger(data?.clicks))) return;
      this.isDeck = true;
      // A slide that only fades never leaves the window, but reveal.js tells its frames.
      if (isSlide) return setInView(data === "slide:start");
      const stop = clamp(data.clicks, 0, stops.length - 1);
      if (stop !== shown) goTo(stops[stop], Math.abs(stop - shown) === 1);
      shown = stop;
    });
    parent.postMessage({ puzzlereel: { clicks: stops.length - 1 } }, "*");
  }

  /** Whether the key is the host's, and has been passed to it. @param {KeyboardEvent} event */
  takes(event) {
    const space = document.body.classList.contains("controls") ? {} : { " ": 32 };
    /** @type {Record<string, number | undefined>} */
    const keys = this.isDeck && !event.shiftKey ? { ...DECK_KEYS, ...space } : PAGE_KEYS;
    if (parent === window || !keys[event.key]) return false;
    // In a blog, the key goes on to scroll the post.
    if (this.isDeck) event.preventDefault();
    else if (event.key !== "Escape") releaseScrubber(event.target);
    // From file://, the parent's document is out of reach.
    parent.postMessage(JSON.stringify({ method: "triggerKey", args: [keys[event.key]] }), "*");
    if (document.fullscreenElement) document.exitFullscreen();
    if (this.isDeck) parent.focus();
    return true;
  }
}

/** Keeps the scrubber from taking the current key, which a button leaves to the page. @param {EventTarget | null} target */
function releaseScrubber(target) {
  if (!(target instanceof HTMLInputElement && target.type === "range")) return;
  target.type = "button";
  setTimeout(() => (target.type = "range"));
}

function clickerStops() {
  const [first, last] = film.steps;
  const singly = last - first > MOST_STOPS ? first + FIRST_STOPS : last;
  const stops = Array.from({ length: singly - first + 1 }, (_, index) => first + index);
  for (let tenth = 1; singly < last && tenth <= 10; tenth++)
    stops.push(Math.round(singly + ((last - singly) * tenth) / 10));
  return [...new Set([...stops, ...film.paused_steps, Math.max(endStep, last)])].sort((one, two) => one - two);
}
