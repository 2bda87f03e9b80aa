// Many lines between shared points. Mirrors src/scene/graph.rs.

import { sample, summed } from "./tracks.js";

export class Graph {
  /** @param {GraphData} data */
  constructor(data) {
    this.data = data;
    this.x = summed(data.x);
    this.y = summed(data.y);
    this.starts = summed(data.starts);
    this.spans = summed(data.spans);
    this.bands = summed(data.bands);
  }

  /** @type {Lines["near"]} */
  near(from, to, _, visit) {
    const { x, y, starts, spans } = this;
    for (let index = from; index < to; index++) {
      const [start, end] = [starts[index], starts[index] + spans[index]];
      visit(index, x[end], y[end], x[end] - x[start], y[end] - y[start]);
    }
  }

  /** @param {number} step */
  reached(step) {
    return Math.min(Math.floor(sample(this.data.shown, step)), this.data.count);
  }

  /** @param {number} index */
  band(index) {
    return this.bands[index];
  }
}
