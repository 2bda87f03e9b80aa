// One panel of the picture: its camera, the reader's zoom, and the layers that a canvas draws.

import { CellsLayer } from "./cells.js";
import { Graph } from "./graph.js";
import { LinesLayer } from "./lines.js";
import { Route } from "./route.js";
import { drawSquares, numberOf } from "./squares.js";
import { film, find, fitting, sample, setAll, through } from "./tracks.js";

export const PLAIN = { scale: 1, x: 0, y: 0 };
const SEARCH_PIXELS = 16;

export class Panel {
  /** The reader's zoom and pan, in the frame's pixels. */
  lens = PLAIN;
  /** From the scene to the frame's pixels, the lens included. */
  camera = PLAIN;
  /** What a game keeps in view, in place of the film's camera. @type {Rect | undefined} */
  view = undefined;
  /** The view that the lens was set on. */
  aimedAt = "";

  /** @param {number} index */
  constructor(index) {
    this.index = index;
    this.data = film.panels[index];
    this.place = film.frames[0].panels[index];
    this.element = find(`#panel${index}`, SVGGElement);
    const { first, keys = [] } = this.data.camera;
    /** The widest view of the animation's camera. */
    this.overview = keys.reduce((widest, [, view]) => (view.width > widest.width ? view : widest), first);
    this.route = this.data.trail && new Route(this.data.trail);
    this.trail = this.route && new LinesLayer(this.route);
    this.points = this.data.graph && new Graph(this.data.graph);
    this.graph = this.points && new LinesLayer(this.points);
    this.cells = this.data.cells && new CellsLayer(this.data.cells);
  }

  get zoomed() {
    return this.lens.scale !== 1 || this.lens.x !== 0 || this.lens.y !== 0;
  }

  /** What the layers are cut off at. */
  get window() {
    return this.zoomed ? this.place.room : this.place.window;
  }

  /** @param {number} step */
  aim(step) {
    const view = this.view ?? sample(this.data.camera, step);
    // When the film's camera moves it takes over, or the reader would lose what it goes to show.
    if (this.aimedAt !== JSON.stringify(view)) [this.aimedAt, this.lens] = [JSON.stringify(view), PLAIN];
    this.camera = through(fitting(view, this.place.viewport), this.lens);
    const [{ scale, x, y }, { index }] = [this.camera, this];
    setAll(this.element, { "clip-path": this.data.clips || this.zoomed ? `url(#window${index})` : "none" });
    setAll(find(`#window${index} rect`, SVGRectElement), this.window);
    for (const camera of this.element.children) setAll(camera, { transform: `translate(${x} ${y})scale(${scale})` });
    for (const axes of document.querySelectorAll(`.axes:nth-child(${index + 1})`))
      axes.classList.toggle("off", this.zoomed);
  }

  /**
   * False if the trail needs another call to be complete; never so if `patient`.
   * @type {(context: CanvasRenderingContext2D, device: Camera, step: number, patient: boolean) => boolean}
   */
  paint(context, device, step, patient) {
    const corner = through({ scale: 1, x: this.window.x, y: this.window.y }, device);
    const [width, height] = [this.window.width, this.window.height].map(side =>
      Math.max(Math.round(side * device.scale), 1),
    );
    const area = { x: Math.round(corner.x), y: Math.round(corner.y), width, height };
    const view = {
      camera: through(this.camera, device),
      unit: this.place.unit * device.scale,
      window: area,
      opacity: 1,
    };
    context.save();
    context.beginPath();
    context.rect(area.x, area.y, width, height);
    context.clip();
    this.cells?.draw(context, view, step);
    let done = this.graph?.draw(context, view, step, patient) ?? true;
    if (this.route && this.trail) {
      const faded = { ...view, opacity: this.lens.scale < 1 ? 1 : sample(this.route.data.opacity, step) };
      const numbers = drawSquares(context, faded, this.route, step, this.zoomed);
      done = this.trail.draw(context, faded, step, patient) && done;
      this.route.drawStepUnderWay(context, faded, step);
      for (const draw of numbers) draw();
    }
    context.restore();
    return done;
  }

  /** The number of the last square that the trail has reached. @param {number} step */
  numberReached(step) {
    return this.route && numberOf(this.route.data, ...this.route.point(this.route.reached(step) - 1));
  }

  /**
   * What lies at a point of the frame, in words.
   * @type {(left: number, top: number) => string | undefined}
   */
  describe(left, top) {
    const [{ camera, route }, area] = [this, this.window];
    if (left < area.x || top < area.y || left > area.x + area.width || top > area.y + area.height) return undefined;
    const point = [(left - camera.x) / camera.scale, (top - camera.y) / camera.scale];
    if (!route || this.graph) return this.cells?.describe(point[0], point[1]);
    const { origin, square_notes } = route.data;
    const [x, y] = point.map(Math.round);
    const number = numberOf(route.data, x, y);
    if (number === undefined) {
      const nearest = route.findNearest([point[0], point[1]], SEARCH_PIXELS / camera.scale);
      // Adding up steps leaves rounding errors in the last digits.
      const coordinates = [nearest.x + origin[0], -nearest.y - origin[1]].map(it => +(+it.toFixed(12)).toPrecision(11));
      return `(${coordinates.join(", ")}), step ${nearest.index + film.counter.first}`;
    }
    let visit = square_notes.find(([square]) => square[0] === x && square[1] === y)?.[1];
    route.near(0, route.data.count, { x, y, width: 0, height: 0 }, (index, pointX, pointY) => {
      if (pointX === x && pointY === y) visit ??= `step ${index + film.counter.first}`;
    });
    return `Square ${number}, ${visit ?? "never visited"}`;
  }
}
