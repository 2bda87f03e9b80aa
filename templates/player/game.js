// The reader's own attempt: the moves made, hints, and what to say of them.

import { Positions, moved } from "./positions.js";
import { Props } from "./props.js";
import { find, kept, setDisabled } from "./tracks.js";

const SHOWING_MILLISECONDS = 480;

/** @param {number} count */
const movesIn = count => `${count} ${count === 1 ? "move" : "moves"}`;

export class Game {
  /** Slides of one piece in a row are one move. @type {Move[]} */
  moves = [];
  /** @type {Move | undefined} */
  hint = undefined;
  /** The piece that is held or has the focus. */
  active = -1;
  /** Not 0 while the solution is being shown. */
  timer = 0;
  /** How many of the moves are the reader's own, if the solution was shown after those. @type {number | null} */
  ownMoveCount = kept("ownMoveCount");

  /**
   * @param {GameData} data
   * @param {import("./picture.js").Picture} picture
   */
  constructor(data, picture) {
    this.data = data;
    this.picture = picture;
    this.positions = new Positions(data);
    this.offsets = this.positions.start;
    this.props = new Props(this, picture);
    /** @type {Move[]} */
    const made = kept("moves") ?? [];
    made.every(move => data.pieces[move[0]] && this.add(move));
  }

  get isSolved() {
    return this.positions.left(this.offsets) === 0;
  }

  /** The distances that `piece` may move: none once the puzzle is solved. @param {number} piece */
  listDistances(piece) {
    return this.isSolved ? [] : this.positions.moves(this.offsets, piece);
  }

  /** False if it is not legal. @param {Move} move */
  add(move) {
    if (!this.listDistances(move[0]).includes(move[1])) return false;
    this.offsets = moved(this.offsets, move);
    this.appendMove(this.moves, move);
    return true;
  }

  /** Joins a slide to the previous one of the same piece. @type {(moves: Move[], move: Move) => void} */
  appendMove(moves, [piece, by]) {
    const isJoined = this.data.pieces[piece].axis && moves.at(-1)?.[0] === piece;
    const distance = by + (isJoined ? (moves.pop()?.[1] ?? 0) : 0);
    if (distance !== 0) moves.push([piece, distance]);
  }

  /** The number of moves, those made included, if the reader follows every hint. */
  countFinalMoves() {
    const moves = [...this.moves];
    for (let offsets = this.offsets, move; (move = this.positions.best(offsets, moves.at(-1)?.[0]));) {
      offsets = moved(offsets, move);
      this.appendMove(moves, move);
    }
    return moves.length;
  }

  /** @param {Move} move */
  make(move) {
    this.add(move);
    this.update();
  }

  /** Takes back the last `count` moves. @param {number} count */
  undo(count) {
    for (const [piece, by] of this.moves.splice(-count)) this.offsets = moved(this.offsets, [piece, -by]);
    if (this.moves.length <= (this.ownMoveCount ?? 0)) this.ownMoveCount = null;
    this.update();
  }

  /** To go on with the piece that moved last costs no move. */
  best() {
    return this.positions.best(this.offsets, this.moves.at(-1)?.[0]);
  }

  showHint() {
    this.update(this.best());
  }

  /** Plays the best solution from here, until the reader does anything else. */
  solve() {
    const best = this.best();
    this.update(best);
    if (!best) return;
    this.schedule(0.5, () => {
      this.ownMoveCount ??= this.moves.length;
      this.make(best);
      if (!this.isSolved) this.schedule(this.data.pieces[0].axis ? 0.5 : 1, () => this.solve());
    });
  }

  /** Runs `action` after this share of the time of a move. @type {(share: number, action: () => void) => void} */
  schedule(share, action) {
    this.timer = setTimeout(action, share * SHOWING_MILLISECONDS);
    find("#solve", HTMLButtonElement).textContent = "Stop";
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = 0;
    find("#solve", HTMLButtonElement).textContent = "Show me from here";
  }

  /** @type {(hint?: Move, atOnce?: boolean) => void} */
  update(hint, atOnce = false) {
    this.stop();
    this.hint = hint;
    kept("moves", this.moves);
    kept("ownMoveCount", this.ownMoveCount);
    const made = `${movesIn(this.moves.length)} made`;
    find("#spoken", HTMLDivElement).textContent = this.status(made);
    const isOver = !this.positions.left(this.offsets);
    for (const [name, isIdle] of Object.entries({
      undo: !this.moves[0],
      restart: !this.moves[0],
      hint: isOver,
      solve: isOver,
    })) {
      setDisabled(name, isIdle);
    }
    this.picture.showGame(made);
    this.props.settle(atOnce);
    this.props.drawWay(this.way());
  }

  /** @param {string} made */
  status(made) {
    const [left, fewest] = [this.offsets, this.positions.start].map(offsets => this.positions.left(offsets));
    if (left === undefined) return `${made}. It has no solution`;
    if (left === 0 && this.ownMoveCount !== null)
      return `Solved in ${movesIn(this.moves.length)} with “Show me”. Start over to solve it yourself`;
    if (left === 0) {
      const verdict = this.moves.length === fewest ? ", the fewest possible" : `. The fewest possible is ${fewest}`;
      return `Solved in ${movesIn(this.moves.length)}${verdict}`;
    }
    if (!this.hint) return this.moves.length ? made : `${this.data.goal}. ${made}`;
    const [piece, by] = this.hint;
    const { label, axis } = this.data.pieces[piece];
    const way = axis ? `${["left", "right", "up", "down"][2 * axis[1] + Number(by > 0)]} ${Math.abs(by)}` : "next";
    const total = this.countFinalMoves();
    const outlook =
      total > this.moves.length
        ? `From here it takes ${movesIn(total - this.moves.length)}`
        : `That way it ends at ${movesIn(total)}`;
    return `${made}. Hint: ${label} ${way}. ${outlook}`;
  }

  /** The positions passed so far, square by square. */
  way() {
    let offsets = this.positions.start;
    const way = [this.positions.find(offsets)];
    for (const [piece, by] of this.moves) {
      for (let square = 0; square < Math.abs(by); square++) {
        offsets = moved(offsets, [piece, Math.sign(by)]);
        way.push(this.positions.find(offsets));
      }
    }
    return way;
  }
}
