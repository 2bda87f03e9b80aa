// Shows the film at a step: SVG for the sprites, a canvas for the cells and the trail.

import { PLAIN, Panel } from "./panel.js";
import { counted, film, find, fitting, progress, sample, setAll, through } from "./tracks.js";

// A layout that is scaled until its unit is less has text that is hard to read.
const LEAST_UNIT = 0.55;

export class Picture {
  element = find("#picture", HTMLDivElement);
  canvas = document.querySelector("canvas");
  panels = film.panels.map((_, index) => new Panel(index));
  /** The groups that change, parents first. */
  live = [...document.querySelectorAll("[data-live]")].map(element => ({
    element,
    motion: film.live[Number(element.getAttribute("data-live"))],
    panel: this.panels.find(panel => panel.element.contains(element)),
    faded: element.parentElement?.closest("[fill-opacity]"),
  }));
  frame = film.frames[0];
  /** From the frame's pixels to the element's. */
  fit = PLAIN;
  step = film.still;
  /** In a game, what stands in for the counter. @type {string | undefined} */
  tally = undefined;

  constructor() {
    find("#ground", SVGGElement).remove();
  }

  /** Takes the frame made for this size, or else the one that shows the puzzle largest, with text that can be read. */
  resize() {
    const [width, height] = [Math.max(this.element.clientWidth, 1), Math.max(this.element.clientHeight, 1)];
    const whole = { x: 0, y: 0, width, height };
    /** @param {Frame} frame */
    const misfit = ({ size: [across, down], panels: [{ viewport, unit }] }) => {
      if (across === width && down === height) return -Infinity;
      const scale = Math.min(width / across, height / down);
      const puzzle = scale * fitting(film.panels[0].camera.first, viewport).scale;
      const [shape, smallness] = [(width * down) / (height * across), LEAST_UNIT / (unit * scale)].map(Math.log);
      return 0.5 * Math.abs(shape) + Math.max(smallness, 0) - Math.log(puzzle);
    };
    const nearest = film.frames.reduce((best, frame) => (misfit(frame) < misfit(best) ? frame : best));
    const size = this.frame.size.join();
    const unit = Math.min(width, height) * film.unit_a_pixel;
    this.frame = film.stretches
      ? { size: [width, height], panels: [{ room: whole, viewport: whole, window: whole, unit }] }
      : nearest;
    for (const panel of this.panels) {
      panel.place = this.frame.panels[panel.index];
      if (size !== this.frame.size.join()) panel.lens = PLAIN;
    }
    this.fit = fitting({ x: 0, y: 0, width: this.frame.size[0], height: this.frame.size[1] }, whole);
    for (const svg of this.element.querySelectorAll("svg")) {
      setAll(svg, { viewBox: `0 0 ${this.frame.size.join(" ")}` });
      svg
        .querySelectorAll(".shape")
        .forEach((shape, index) => shape.classList.toggle("off", film.frames[index] !== nearest));
    }
    this.element.querySelectorAll("text").forEach(squeeze);
  }

  /**
   * False if a trail needs another call to be complete; never so if `patient`.
   * @type {(step: number, patient?: boolean) => boolean}
   */
  show(step, patient = false) {
    // A game stands on the film's opening, which gives nothing away.
    this.step = step = this.tally ? -1 : step;
    for (const panel of this.panels) panel.aim(step);
    this.element.classList.toggle(
      "zoomed",
      this.panels.some(panel => panel.zoomed),
    );
    for (const done of document.querySelectorAll(".bar :last-child"))
      setAll(done, { width: progress(step) * this.frame.size[0] });
    for (const live of this.live) this.move(live);
    const context = this.canvas?.getContext("2d");
    if (!context) return true;
    const { canvas } = context;
    // Setting the size also clears the canvas.
    [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight].map(side =>
      Math.round(side * devicePixelRatio),
    );
    const device = through(this.fit, { ...PLAIN, scale: devicePixelRatio });
    const isDone = this.panels.map(panel => panel.paint(context, device, step, patient)).every(Boolean);
    if (patient || matchMedia("print").matches) {
      // Chromium prints a new drawing by replaying it, and its clearing then erases the background.
      // After a copy and a further operation, it prints the pixels.
      context.drawImage(canvas, 0, 0, 1, 1, 0, 0, 1, 1);
    }
    return isDone;
  }

  /** @param {string} tally */
  showGame(tally) {
    this.tally = tally;
    for (const live of this.live) this.move(live);
  }

  /** @type {(text: string, step: number) => string} */
  filledIn(text, step) {
    const [stepMark, squareMark] = film.marks;
    return text
      .replaceAll(stepMark, counted(step).toLocaleString("en"))
      .replaceAll(squareMark, mark => `${this.panels[0].numberReached(step) ?? mark}`);
  }

  /** @param {number} step */
  caption(step) {
    const words = sample((Number.isInteger(step) && film.paused_caption) || film.caption, step);
    return film.caption_counts ? this.filledIn(words, step) : words;
  }

  /** @param {Picture["live"][0]} live */
  move({ element, motion: { position, turn, opacity, marker, rides, text, caption }, panel, faded }) {
    const [{ step }, route] = [this, panel?.route];
    if (position) {
      const point = rides && route ? route.point(sample(route.data.head, step)) : sample(position, step);
      const scale = marker && panel ? panel.place.unit / panel.camera.scale : 1;
      setAll(element, {
        transform: `translate(${point.join(" ")})rotate(${turn ? -sample(turn, step) : 0})scale(${scale})`,
      });
    }
    if (opacity) {
      // Each shape fades by itself, as the painter's do. A group's own opacity would flatten them first.
      const own = Math.min(Math.max(sample(opacity, step), 0), 1) * Number(faded?.getAttribute("fill-opacity") ?? 1);
      setAll(element, { "fill-opacity": own, "stroke-opacity": own });
    }
    let words = caption ? this.caption(step) : text && this.filledIn(sample(text, step), step);
    if (this.tally && words) words = caption ? "" : this.tally;
    const line = words !== undefined && element.querySelector("text");
    if (line && line.textContent !== words) {
      line.textContent = words ?? "";
      squeeze(line);
    }
  }
}

/** The viewer's font may run wider than ours. @param {SVGTextElement} line */
function squeeze(line) {
  const room = Number(line.dataset.room);
  if (!room) return;
  line.removeAttribute("textLength");
  if (line.getComputedTextLength() > room + 1) setAll(line, { textLength: room, lengthAdjust: "spacingAndGlyphs" });
}
