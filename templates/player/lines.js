// Draws a trail or a graph. Mirrors src/stage/lines.rs and src/render/raster/lines.rs.

import { channels, seenIn } from "./tracks.js";

// Drawing pauses after this many milliseconds, so that the page keeps answering. The first picture
// has nothing to stand in for it, and gets longer.
const PATIENCE = 40;
const SNAPSHOT_PIXELS = 3e7;

/** @type {(data: Inked, index: number, view: View) => number} */
export function widthOf({ ink, weight }, index, { camera, unit }) {
  const wanted = weight * camera.scale;
  const settled = Math.min(Math.max(wanted, Math.min(ink.merging * wanted, ink.merged)), ink.widest * unit);
  return Math.max(settled, (ink.opening * unit) / (1 + index / ink.halved_after));
}

/** Lines as a bitmap. While a new one is under way, the one before stands in for it. */
export class LinesLayer {
  /** @param {Lines} lines */
  constructor(lines) {
    this.lines = lines;
    this.colors = Int32Array.from(lines.data.colors.map(channels), ([red, green, blue, alpha]) =>
      faded(red | (green << 8) | (blue << 16) | (255 << 24), alpha),
    );
    this.bitmap = document.createElement("canvas");
    /** @type {View | undefined} */
    this.bitmapView = undefined;
    this.viewKey = "";
    this.image = new ImageData(1, 1);
    /** Premultiplied, as the painter's are. */
    this.pixels = new Int32Array(1);
    this.drawn = 0;
    this.published = -1;
    // Copies at even stages, so that going back never costs more than one stage.
    /** @type {Int32Array[]} */
    this.snapshots = [];
  }

  /**
   * Draws the lines as they are at `step`. False if it needs another call.
   * @type {(context: CanvasRenderingContext2D, view: View, step: number, patient: boolean) => boolean}
   */
  draw(context, view, step, patient) {
    const reached = this.lines.reached(step);
    const done = this.advance(
      view,
      reached,
      patient ? Infinity : performance.now() + PATIENCE * (this.bitmapView ? 1 : 10),
    );
    if (this.published !== this.drawn && (done || !this.bitmapView)) {
      [this.bitmap.width, this.bitmap.height] = [this.image.width, this.image.height];
      straighten(this.pixels, new Int32Array(this.image.data.buffer));
      this.bitmap.getContext("2d")?.putImageData(this.image, 0, 0);
      [this.bitmapView, this.published] = [view, this.drawn];
    }
    const { camera: then, window: area } = this.bitmapView ?? view;
    const { scale, x, y } = view.camera;
    const zoom = scale / then.scale;
    context.drawImage(
      this.bitmap,
      x + (area.x - then.x) * zoom,
      y + (area.y - then.y) * zoom,
      area.width * zoom,
      area.height * zoom,
    );
    return done;
  }

  /** @type {(view: View, reached: number, deadline: number) => boolean} */
  advance(view, reached, deadline) {
    const [{ width, height }, { chunk }] = [view.window, this.lines.data];
    if (this.viewKey !== JSON.stringify(view)) {
      this.viewKey = JSON.stringify(view);
      [this.image, this.drawn, this.published, this.snapshots] = [new ImageData(width, height), 0, -1, []];
      this.pixels = new Int32Array(width * height);
    }
    const stages = Math.min(16, Math.ceil(SNAPSHOT_PIXELS / (width * height)));
    const stage = chunk * Math.max(8, Math.ceil(this.lines.data.count / stages / chunk));
    const kept = Math.min(Math.floor(reached / stage), this.snapshots.length);
    if (reached < this.drawn || kept * stage > this.drawn) {
      if (kept > 0) this.pixels.set(this.snapshots[kept - 1]);
      else this.pixels.fill(0);
      this.drawn = kept * stage;
    }
    const box = seenIn(view, widthOf(this.lines.data, 0, view) + 1);
    while (this.drawn < reached && performance.now() < deadline) {
      const next = Math.min(this.drawn - (this.drawn % chunk) + chunk, reached);
      this.lines.near(this.drawn, next, box, (index, x, y, dx, dy) => this.ink(view, index, x, y, dx, dy));
      this.drawn = next;
      if (next === (this.snapshots.length + 1) * stage) this.snapshots.push(this.pixels.slice());
    }
    return this.drawn === reached;
  }

  /** @type {(view: View, index: number, pointX: number, pointY: number, stepX: number, stepY: number) => void} */
  ink(view, index, pointX, pointY, stepX, stepY) {
    const { ink, dots } = this.lines.data;
    const thickness = widthOf(this.lines.data, index, view);
    const strength = Math.min(dots ? thickness * thickness : thickness, 1);
    if ((index * ink.golden - Math.floor(index * ink.golden)) * ink.faintest >= strength) return;
    const color = this.colors[this.lines.band(index)];
    const opacity = 255 * Math.max(strength, ink.faintest) * view.opacity;
    const reach = Math.max(thickness, 1) / 2 + 0.5;
    const { scale } = view.camera;
    const dx = dots ? 0 : stepX * scale;
    const dy = dots ? 0 : stepY * scale;
    const fromX = view.camera.x - view.window.x + pointX * scale - dx;
    const fromY = view.camera.y - view.window.y + pointY * scale - dy;
    const { pixels } = this;
    const { width, height } = this.image;
    if (!dots && strength <= ink.hairline) {
      const slanted = faded(color, (0.5 + (opacity * Math.hypot(dx, dy)) / Math.max(Math.abs(dx), Math.abs(dy))) | 0);
      if (Math.abs(dy) > Math.abs(dx)) hairline(pixels, slanted, fromY, fromX, dy, dx, height, width, width, 1);
      else hairline(pixels, slanted, fromX, fromY, dx, dy, width, height, 1, width);
      return;
    }
    const squared = dx * dx + dy * dy || 1;
    const spread = dy ? (reach * Math.sqrt(squared)) / Math.abs(dy) : Infinity;
    const left = Math.max(fromX + Math.min(dx, 0) - reach, 0);
    const right = Math.min(fromX + Math.max(dx, 0) + reach, width);
    const lastRow = Math.min(fromY + Math.max(dy, 0) + reach, height) - 0.5;
    for (let row = Math.max(fromY + Math.min(dy, 0) - reach + 0.5, 0) | 0; row < lastRow; row++) {
      const y = row + 0.5 - fromY;
      const middle = fromX + (dy ? (y * dx) / dy : 0);
      const lastColumn = Math.min(middle + spread, right) - 0.5;
      for (let column = (Math.max(middle - spread, left) + 0.5) | 0; column < lastColumn; column++) {
        const x = column + 0.5 - fromX;
        const along = Math.min(Math.max((x * dx + y * dy) / squared, 0), 1);
        const alpha = opacity * Math.min(reach - Math.sqrt((x - along * dx) ** 2 + (y - along * dy) ** 2), 1);
        if (alpha > 0) layOver(pixels, row * width + column, faded(color, (alpha + 0.5) | 0));
      }
    }
  }
}

/**
 * A line one pixel wide, which goes by `run` from `start` along an axis of `long` pixels that lie
 * `pitch` apart in memory, and by `rise` from `aside` along the other.
 * @type {(pixels: Int32Array, color: number, ...numbers: number[]) => void}
 */
function hairline(pixels, color, start, aside, run, rise, long, short, pitch, sidePitch) {
  const first = Math.max(start + Math.min(run, 0) + 0.5, 0) | 0;
  const end = Math.min(start + Math.max(run, 0) + 0.5, long) | 0;
  const slope = rise / run;
  let middle = aside + (first + 0.5 - start) * slope - 0.5;
  for (let along = first; along < end; along++, middle += slope) {
    // In 256ths of a pixel, and one pixel on, so that it is cut off downward.
    const place = (256 * middle + 256) | 0;
    const near = (place >> 8) - 1;
    const at = along * pitch + near * sidePitch;
    if (near >= 0 && near < short) layOver(pixels, at, faded(color, ~place & 255));
    if (near >= -1 && near + 1 < short) layOver(pixels, at + sidePitch, faded(color, place & 255));
  }
}

/** Multiplies every channel by `share / 255`, two channels at a time. @type {(pixel: number, share: number) => number} */
function faded(pixel, share) {
  const even = (Math.imul(pixel & 0xff00ff, share) + 0x800080) | 0;
  const odd = (Math.imul((pixel >> 8) & 0xff00ff, share) + 0x800080) | 0;
  return (((even + ((even >> 8) & 0xff00ff)) >> 8) & 0xff00ff) | ((odd + ((odd >> 8) & 0xff00ff)) & ~0xff00ff);
}

/** @type {(pixels: Int32Array, at: number, top: number) => void} */
function layOver(pixels, at, top) {
  pixels[at] = top + faded(pixels[at], ~top >>> 24);
}

/** ImageData is not premultiplied. @type {(pixels: Int32Array, straight: Int32Array) => void} */
function straighten(pixels, straight) {
  for (let at = 0; at < pixels.length; at++) {
    const pixel = pixels[at];
    const full = pixel && 255.5 / (pixel >>> 24);
    straight[at] =
      ((pixel & 255) * full) |
      ((((pixel >> 8) & 255) * full) << 8) |
      ((((pixel >> 16) & 255) * full) << 16) |
      (pixel & (255 << 24));
  }
}
