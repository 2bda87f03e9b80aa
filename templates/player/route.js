// A long path. Mirrors src/scene/route.rs.

import { widthOf } from "./lines.js";
import { bytesOf, mix, sample } from "./tracks.js";

export class Route {
  /** @param {Trail} trail */
  constructor(trail) {
    this.data = trail;
    const { steps, count, bits, chunk: length } = trail;
    const bytes = bytesOf(trail.choices);
    // For each point, the step that arrives there. The start's is one more, which goes nowhere.
    this.choices = new (steps.length < 256 ? Uint8Array : Uint32Array)(count).fill(steps.length);
    this.dx = Float64Array.from([...steps, [0, 0]], step => step[0]);
    this.dy = Float64Array.from([...steps, [0, 0]], step => step[1]);
    /** @type {{ x: number, y: number, left: number, top: number, right: number, bottom: number }[]} */
    this.chunks = [];
    let [x, y] = trail.start;
    let [read, pending, pendingBits] = [0, 0, 0];
    for (let first = 0; first < count; first += length) {
      const chunk = { x, y, left: x, top: y, right: x, bottom: y };
      for (let index = Math.max(first, 1); index < Math.min(first + length, count); index++) {
        for (; pendingBits < bits; pendingBits += 8) pending += bytes[read++] * 2 ** pendingBits;
        const choice = (this.choices[index] = pending & ((1 << bits) - 1));
        pending = (pending - choice) / (1 << bits);
        pendingBits -= bits;
        x += this.dx[choice];
        y += this.dy[choice];
        chunk.left = Math.min(chunk.left, x);
        chunk.top = Math.min(chunk.top, y);
        chunk.right = Math.max(chunk.right, x);
        chunk.bottom = Math.max(chunk.bottom, y);
      }
      this.chunks.push(chunk);
    }
  }

  /**
   * Visits the points from `from` up to `to` whose steps may touch `area`, and some more.
   * @param {number} from
   * @param {number} to
   * @param {Rect | undefined} area
   * @param {Visit} visit
   */
  near(from, to, area, visit) {
    const length = this.data.chunk;
    for (let first = from - (from % length); first < to; first += length) {
      const chunk = this.chunks[first / length];
      const isBeside = area && (chunk.left > area.x + area.width || chunk.right < area.x);
      if (isBeside || (area && (chunk.top > area.y + area.height || chunk.bottom < area.y))) continue;
      let { x, y } = chunk;
      for (let index = first; index < Math.min(first + length, to); index++) {
        const choice = this.choices[index];
        x += this.dx[choice];
        y += this.dy[choice];
        if (index >= from) visit(index, x, y, this.dx[choice], this.dy[choice]);
      }
    }
  }

  /**
   * The first point that is nearest to `[x, y]`. The search starts within `radius`.
   * @type {(point: Point, radius: number) => { index: number, x: number, y: number, distance: number }}
   */
  findNearest([x, y], radius) {
    let nearest = { index: 0, x, y, distance: Infinity };
    const area = { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
    this.near(0, this.data.count, area, (index, pointX, pointY) => {
      const distance = Math.hypot(pointX - x, pointY - y);
      if (distance < nearest.distance) nearest = { index, x: pointX, y: pointY, distance };
    });
    return nearest.distance <= radius ? nearest : this.findNearest([x, y], Math.min(nearest.distance, 4 * radius));
  }

  /**
   * The point at a fractional index.
   * @param {number} place
   * @returns {Point}
   */
  point(place) {
    const index = Math.min(Math.floor(place), this.data.count - 1);
    const next = this.choices[index + 1] ?? this.choices[0];
    let [x, y] = [0, 0];
    this.near(index, index + 1, undefined, (_, ...point) => ([x, y] = point));
    return [mix(x, x + this.dx[next], place - index), mix(y, y + this.dy[next], place - index)];
  }

  /** @param {number} step */
  reached(step) {
    return Math.min(Math.floor(sample(this.data.head, step)) + 1, this.data.count);
  }

  /** @param {number} index */
  band(index) {
    return Math.floor((index * this.data.colors.length) / this.data.count);
  }

  /** @type {(context: CanvasRenderingContext2D, view: View, step: number) => void} */
  drawStepUnderWay(context, view, step) {
    const [{ data }, { camera }, reached] = [this, view, this.reached(step)];
    const head = sample(data.head, step);
    if (data.dots || head <= reached - 1 || reached >= data.count) return;
    context.beginPath();
    for (const [x, y] of [this.point(reached - 1), this.point(head)]) {
      context.lineTo(camera.x + x * camera.scale, camera.y + y * camera.scale);
    }
    [context.lineCap, context.lineWidth] = ["round", widthOf(data, reached, view)];
    [context.strokeStyle, context.globalAlpha] = [data.colors[this.band(reached)], view.opacity];
    context.stroke();
    context.globalAlpha = 1;
  }
}
