// Moves a game's pieces by pointer, touch and keys, and joins its buttons.

import { clamp, find } from "./tracks.js";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {import("./game.js").Game} game */
export function takeHands(game) {
  const actions = {
    undo: () => game.undo(1),
    restart: () => game.undo(Infinity),
    hint: () => game.showHint(),
    solve: () => (game.timer ? game.update() : game.solve()),
  };
  for (const [name, action] of Object.entries(actions))
    find(`#${name}`, HTMLButtonElement).addEventListener("click", action);
  /** One finger at a time, since a second could move into the first one's way. */
  let isHolding = false;

  game.data.cues.forEach(({ handle: piece }, prop) => {
    const element = game.props.elements[prop];
    if (piece === undefined || !(element instanceof SVGElement)) return;
    const { label, axis } = game.data.pieces[piece];
    element.setAttribute(
      "aria-label",
      `${label}: ${!axis ? "press it" : axis[0] ? "left and right arrows" : "up and down arrows"}`,
    );
    /** @param {number} active */
    const mark = active => {
      game.active = active;
      game.props.draw();
    };
    element.addEventListener("focus", () => mark(piece));
    element.addEventListener("blur", () => mark(-1));
    // A swipe across the axis scrolls the page. Safari heeds touch-action only on HTML elements.
    element.style.touchAction = !axis ? "manipulation" : axis[0] ? "pan-y" : "pan-x";
    let touchStart = [0, 0];
    element.addEventListener(
      "touchstart",
      ({ targetTouches: [touch] }) => (touchStart = [touch.clientX, touch.clientY]),
      { passive: true },
    );
    element.addEventListener(
      "touchmove",
      event => {
        const [{ clientX, clientY }] = event.targetTouches;
        const isHorizontal = Math.abs(clientX - touchStart[0]) > Math.abs(clientY - touchStart[1]);
        if (axis && event.cancelable && isHorizontal === Boolean(axis[0])) event.preventDefault();
      },
      { passive: false },
    );

    element.addEventListener("keydown", event => {
      const [dx, dy] = ARROWS[event.key] ?? [0, 0];
      const by = axis ? axis[0] * dx + axis[1] * dy : Number(["Enter", " "].includes(event.key));
      if (event.altKey || event.ctrlKey || event.metaKey || !by) return;
      event.preventDefault();
      event.stopPropagation();
      if (!isHolding) game.make([piece, by]);
    });

    element.addEventListener("pointerdown", down => {
      down.stopPropagation();
      if (isHolding || down.button !== 0) return;
      isHolding = true;
      element.setPointerCapture(down.pointerId);
      element.focus({ preventScroll: true });
      game.stop();
      const { fit, panels } = game.picture;
      const [moves, side] = [game.listDistances(piece), fit.scale * panels[0].camera.scale];
      /** @param {PointerEvent} now */
      const squares = now => {
        const pixels = axis ? axis[0] * (now.clientX - down.clientX) + axis[1] * (now.clientY - down.clientY) : 0;
        return clamp(pixels / side, Math.min(0, ...moves), Math.max(0, ...moves));
      };
      const held = new AbortController();
      /** @type {(kind: "pointermove" | "pointerup" | "pointercancel", act: (now: PointerEvent) => void) => void} */
      const on = (kind, act) =>
        element.addEventListener(kind, now => now.pointerId === down.pointerId && act(now), { signal: held.signal });
      /** @param {number} by */
      const release = by => {
        held.abort();
        isHolding = false;
        game.make([piece, by]);
      };
      on("pointermove", now => axis && game.props.hold(piece, squares(now)));
      on("pointerup", now => release(axis ? Math.round(squares(now)) : 1));
      on("pointercancel", () => release(0));
    });
  });
}
