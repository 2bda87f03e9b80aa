// The positions of a game. They are all that it knows of the rules: a move is legal if it stays among them.

import { summed } from "./tracks.js";

export class Positions {
  /** @param {GameData} game */
  constructor({ pieces, count, start, offsets, to_go }) {
    this.pieces = pieces;
    this.count = count;
    const size = pieces.length;
    this.all = new Int8Array(count * size);
    for (let [end, read] = [size, 0]; end <= this.all.length; end += size) {
      const differing = offsets[read++];
      for (let at = end - size; at < end; at++)
        this.all[at] = at < end - differing ? this.all[at - size] : offsets[read++];
    }
    this.toGo = to_go && summed(to_go);
    this.start = [...this.all.subarray(start * size, (start + 1) * size)];
    /** How many presses lead round to the first position. */
    this.cycle = this.all[this.all.length - 1] + 1;
  }

  /** The index of a position, or -1 if there is none such. @param {number[]} offsets */
  find(offsets) {
    const wanted = offsets.map((offset, piece) => (this.pieces[piece].axis ? offset : offset % this.cycle));
    let [low, high] = [0, this.count];
    while (low < high) {
      const middle = (low + high) >> 1;
      const gap = wanted.reduce((gap, offset, piece) => gap || offset - this.all[middle * wanted.length + piece], 0);
      if (gap === 0) return middle;
      if (gap > 0) low = middle + 1;
      else high = middle;
    }
    return -1;
  }

  /** Every distance that a piece can move, the shortest of each way first. @type {(offsets: number[], piece: number) => number[]} */
  moves(offsets, piece) {
    if (!this.pieces[piece].axis) return [1];
    const moves = [];
    for (const way of [-1, 1]) {
      for (let by = way; this.find(moved(offsets, [piece, by])) >= 0; by += way) moves.push(by);
    }
    return moves;
  }

  /** The fewest moves that solve a position, if any do. @param {number[]} offsets */
  left(offsets) {
    return this.toGo?.[this.find(offsets)];
  }

  /**
   * A first move of a best solution; one of the piece `preferred` if there is such.
   * @type {(offsets: number[], preferred?: number) => Move | undefined}
   */
  best(offsets, preferred) {
    const wanted = (this.left(offsets) ?? NaN) - 1;
    const all = this.pieces.flatMap((_, piece) =>
      this.moves(offsets, piece).map(by => /** @type {Move} */ ([piece, by])),
    );
    const best = all.filter(move => this.left(moved(offsets, move)) === wanted);
    return best.find(([piece]) => piece === preferred) ?? best[0];
  }
}

/** @type {(offsets: number[], move: Move) => number[]} */
export const moved = (offsets, [piece, by]) => offsets.map((offset, index) => offset + (index === piece ? by : 0));
