// Shows a game: its pieces as they glide, the marks of a hint, and the reader's way on the map.

import { calm } from "./playback.js";
import { film, mix, setAll, smooth } from "./tracks.js";

const GLIDE_MILLISECONDS = 220;
const TURN_MILLISECONDS = 450;

export class Props {
  elements = [...document.querySelectorAll(".prop")];
  request = 0;

  /**
   * @param {import("./game.js").Game} game
   * @param {import("./picture.js").Picture} picture
   */
  constructor(game, picture) {
    this.game = game;
    this.picture = picture;
    /** The offsets as they are drawn, and as the camera makes room for them. They may lie between squares. */
    this.shown = [...game.offsets];
    this.framed = this.shown;
  }

  /** Glides to the game's position. @param {boolean} atOnce */
  settle(atOnce) {
    const [starts, target, began] = [[this.shown, this.framed], this.game.offsets, performance.now()];
    const length = atOnce || calm.matches ? 0 : this.game.data.pieces[0].axis ? GLIDE_MILLISECONDS : TURN_MILLISECONDS;
    const advance = () => {
      const share = length ? smooth((performance.now() - began) / length) : 1;
      [this.shown, this.framed] = starts.map(start => start.map((from, piece) => mix(from, target[piece], share)));
      this.draw();
      this.aimCamera();
      if (share < 1) this.request = requestAnimationFrame(advance);
    };
    cancelAnimationFrame(this.request);
    advance();
  }

  /** Shows a piece under the reader's finger. @type {(piece: number, by: number) => void} */
  hold(piece, by) {
    cancelAnimationFrame(this.request);
    this.shown = this.game.offsets.map((offset, index) => offset + (index === piece ? by : 0));
    this.draw();
  }

  /** How far a piece is from its start. @type {(offsets: number[], piece: number, further?: number) => number[]} */
  shift(offsets, piece, further = 0) {
    const { data, positions } = this.game;
    return (data.pieces[piece].axis ?? [0, 0]).map(way => way * (offsets[piece] - positions.start[piece] + further));
  }

  draw() {
    const { data, offsets, positions, active } = this.game;
    const isResting = this.shown.every((offset, piece) => offset === offsets[piece]);
    const [[hinted, by], index] = [this.game.hint ?? [-1, 0], positions.find(offsets)];
    data.cues.forEach((cue, prop) => {
      const isHidden =
        (cue.active !== undefined && cue.active !== hinted && cue.active !== active) ||
        (cue.hint && !(cue.hint[0] === hinted && cue.hint[1] === by && isResting)) ||
        (cue.arrival !== undefined && !(cue.arrival === hinted && isResting)) ||
        (cue.at && !(isResting && cue.at.includes(index)));
      this.elements[prop].classList.toggle("off", Boolean(isHidden));
      this.elements[prop].classList.toggle("hinted", cue.active === hinted);
      this.elements[prop].classList.toggle("focused", cue.active === active);
      if (isHidden) return;
      const shift =
        cue.slides === undefined ? [0, 0] : this.shift(this.shown, cue.slides, cue.arrival === undefined ? 0 : by);
      const turn = cue.turns?.reduce((sum, degrees, piece) => sum + degrees * this.shown[piece], 0) ?? 0;
      setAll(this.elements[prop], { transform: `translate(${shift})rotate(${-turn})` });
    });
  }

  aimCamera() {
    const [panel] = this.picture.panels;
    const { first } = film.panels[0].camera;
    const edges = this.game.data.pieces.flatMap(({ bounds: { x, width }, target }, piece) => [
      ...[x, x + width].map(edge => edge + this.shift(this.framed, piece)[0]),
      ...(target ? [target.x, target.x + target.width] : []),
    ]);
    const x = Math.min(first.x, ...edges);
    panel.view = { ...first, x, width: Math.max(first.x + first.width, ...edges) - x };
    panel.aim(0);
  }

  /** @param {number[]} indices The positions that the reader has passed. */
  drawWay(indices) {
    const graph = this.picture.panels[1]?.points;
    if (!graph) return;
    const points = indices.map(index => `${graph.x[index]} ${graph.y[index]}`);
    const head = points[points.length - 1];
    const lines = [points.join("L"), points[0], head, head];
    document.querySelectorAll("#way path").forEach((path, index) => setAll(path, { d: `M${lines[index]}h.01` }));
  }
}
