// Zoom, pan and what lies under the pointer, for panels with a trail, a graph or cells.

import { PLAIN } from "./panel.js";
import { clamp, find, fitting, setDisabled, through } from "./tracks.js";

// In pixels of a frame 720 high.
const LARGEST_SQUARE = 160;
// In pixels of the window: a finger that strays less than this is tapping.
const TAP = 8;

/**
 * Gives what each key does, and what must follow each new picture.
 * @param {import("./picture.js").Picture} picture
 * @param {() => void} refresh
 * @returns {{ keys: Record<string, () => void>, update: () => void }}
 */
export function explore(picture, refresh) {
  const { element } = picture;
  const zoomable = picture.panels.filter(({ route, cells, graph, data }) => (route || cells || graph) && !data.is_plot);
  /** The one that the pointer was last over. */
  let panel = zoomable[0];
  const tip = find("#tip", HTMLDivElement);
  const alone = parent === window;
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** The pointer's last event over the picture. @type {PointerEvent | undefined} */
  let pointing;
  let isPanning = false;

  /** @type {(event: MouseEvent) => Point} */
  const pointOf = ({ clientX, clientY }) => [
    (clientX - picture.fit.x) / picture.fit.scale,
    (clientY - picture.fit.y) / picture.fit.scale,
  ];

  /**
   * Zooms by `factor`, and brings the point at `from` to `to`.
   * @type {(factor: number, from?: Point, to?: Point) => void}
   */
  function steer(factor, from = centre(), to = from) {
    const { lens, camera, overview, place } = panel;
    const overviewCamera = fitting(overview, place.viewport);
    const maxScale = Math.max((LARGEST_SQUARE * place.unit * lens.scale) / camera.scale, 4);
    // While the camera is close, zooming out goes on to the overview.
    const minScale = Math.min((overviewCamera.scale * lens.scale) / camera.scale, 1);
    const scale = clamp(lens.scale * factor, minScale, maxScale) / lens.scale;
    let next = through(camera, { scale, x: to[0] - from[0] * scale, y: to[1] - from[1] * scale });
    // The center of the viewport stays over the overview, so that it cannot be dragged out of sight.
    const [centerX, centerY] = centre();
    next.x = clamp(next.x, centerX - (overview.x + overview.width) * next.scale, centerX - overview.x * next.scale);
    next.y = clamp(next.y, centerY - (overview.y + overview.height) * next.scale, centerY - overview.y * next.scale);
    const isWidest = factor < 1 && lens.scale * scale < 1.001 * minScale;
    if (isWidest) next = overviewCamera;
    const ratio = next.scale / camera.scale;
    const change = { scale: ratio, x: next.x - camera.x * ratio, y: next.y - camera.y * ratio };
    [panel.lens, panel.camera] = [isWidest && minScale > 0.999 ? PLAIN : through(lens, change), next];
    refresh();
  }

  function fit() {
    for (const each of zoomable) each.lens = PLAIN;
    refresh();
  }

  /** @returns {Point} */
  function centre() {
    const { x, y, width, height } = panel.place.viewport;
    return [x + width / 2, y + height / 2];
  }

  /** Whether the pointer is over a panel that zooms. @param {MouseEvent} event */
  function pick(event) {
    const [left, top] = pointOf(event);
    /** @param {Rect} room */
    const holds = ({ x, y, width, height }) => left >= x && top >= y && left <= x + width && top <= y + height;
    const under = zoomable.find(({ place }) => picture.panels.length === 1 || holds(place.room));
    if (pointers.size === 0) panel = under ?? panel;
    return under;
  }

  function update() {
    const isZoomed = zoomable.some(each => each.zoomed);
    // Inside another page, a finger scrolls that page until the picture is zoomed.
    element.style.touchAction = alone || isZoomed ? "none" : "pan-y";
    setDisabled("fit", !isZoomed);
    const words = pointing && panel.describe(...pointOf(pointing));
    [tip.hidden, tip.textContent] = [!words, words ?? ""];
    if (!pointing) return;
    tip.style.left = `${clamp(pointing.clientX + 14, 0, element.clientWidth - tip.offsetWidth)}px`;
    tip.style.top = `${pointing.clientY + (pointing.clientY > 60 ? -44 : 20)}px`;
  }

  /** @param {PointerEvent} [event] */
  function point(event) {
    pointing = event;
    update();
  }

  element.addEventListener("pointerdown", event => {
    if (event.button !== 0 || event.target instanceof HTMLButtonElement || !pick(event)) return;
    pointers.set(event.pointerId, pointOf(event));
    element.setPointerCapture(event.pointerId);
    isPanning = false;
    point(event);
  });
  element.addEventListener("pointermove", event => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from) return point(pick(event) && event);
    isPanning ||= Math.hypot(to[0] - from[0], to[1] - from[1]) * picture.fit.scale > TAP;
    if (!isPanning) return;
    pointing = undefined;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, to);
    if (other) {
      const [before, now] = [from, to].map(([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1);
      steer(
        now / before,
        [(from[0] + other[0]) / 2, (from[1] + other[1]) / 2],
        [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2],
      );
    } else if (panel.zoomed || event.pointerType !== "touch" || alone) steer(1, from, to);
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(end, event => pointers.delete(event.pointerId));
  }
  element.addEventListener("pointerleave", event => event.pointerType === "touch" || point());
  element.addEventListener("dblclick", fit);
  element.addEventListener(
    "wheel",
    event => {
      // A reader who scrolls past the player must not be caught by it.
      if (!(alone || document.fullscreenElement || event.ctrlKey) || !pick(event)) return;
      event.preventDefault();
      steer(
        Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -300, 300) * (event.ctrlKey ? 0.01 : 0.003)),
        pointOf(event),
      );
    },
    { passive: false },
  );

  /** @type {(dx: number, dy: number) => () => void} */
  const pan = (dx, dy) => () => steer(1, [0, 0], [dx * 60 * panel.place.unit, dy * 60 * panel.place.unit]);
  const [closer, further] = [() => steer(1.5), () => steer(1 / 1.5)];
  const pans = {
    ShiftArrowLeft: pan(1, 0),
    ShiftArrowRight: pan(-1, 0),
    ShiftArrowUp: pan(0, 1),
    ShiftArrowDown: pan(0, -1),
  };
  find("#zoom", HTMLButtonElement).addEventListener("click", closer);
  find("#zoom-out", HTMLButtonElement).addEventListener("click", further);
  for (const button of document.querySelectorAll("#fit, #fit-map")) button.addEventListener("click", fit);
  return { keys: { "+": closer, "=": closer, "-": further, 0: fit, ...pans }, update };
}
