// Numbered squares. Mirrors src/scene/numbering.rs and src/stage/squares.rs.

import { channels, film, mix, sample, seenIn, smooth } from "./tracks.js";

/** For a square of the scene, whose y runs down. @type {(trail: Trail, x: number, down: number) => number | undefined} */
export function numberOf({ numbering, is_zero_based }, x, down) {
  const y = -down;
  const region = numbering?.find(({ bounds }) => bounds.every(([a, b, c]) => a * x + b * y + c >= 0));
  return (
    region &&
    [x * x, x * y, y * y, x, y, 1].reduce((sum, power, term) => sum + power * region.terms[term], -is_zero_based)
  );
}

/** @type {(from: string, to: string, share: number) => string} */
function mixed(from, to, share) {
  const [one, two] = [from, to].map(channels);
  return `rgb(${[0, 1, 2].map(channel => mix(one[channel], two[channel], share))})`;
}

/**
 * Draws the squares, and gives what draws their numbers, which lie over the trail.
 * @type {(context: CanvasRenderingContext2D, view: View, route: import("./route.js").Route, step: number, zoomed: boolean) => (() => void)[]}
 */
export function drawSquares(context, view, route, step, zoomed) {
  const [{ theme }, { data: trail }, { camera, window: area }] = [film, route, view];
  const [shown, unnumbered] = [zoomed ? 1 : sample(trail.squares_shown, step), sample(trail.unnumbered, step)];
  const numbers = [];
  const [look, side] = [trail.squares, camera.scale];
  const [opacity, numberOpacity] = [look.squares_appear, look.numbers_appear].map(
    ([unseen, seen]) => shown * smooth((side / view.unit - unseen) / (seen - unseen)),
  );
  if (!trail.numbering || opacity === 0) return [];
  const seen = seenIn(view, side);
  /** @type {Map<string, number>} */
  const visited = new Map();
  route.near(0, route.reached(step), seen, (index, x, y) => {
    if (x >= seen.x && x <= seen.x + seen.width && y >= seen.y && y <= seen.y + seen.height)
      visited.set(`${Math.round(x)},${Math.round(y)}`, index);
  });
  const length = look.side * side;
  for (let y = Math.ceil(seen.y); y <= seen.y + seen.height; y++) {
    for (let x = Math.ceil(seen.x); x <= seen.x + seen.width; x++) {
      const text = numberOf(trail, x, y)?.toString();
      if (!text) continue;
      const [left, top] = [camera.x + x * side - length / 2, camera.y + y * side - length / 2];
      const [right, bottom] = [left + length - area.width, top + length - area.height];
      const overhang = Math.max(area.x - left, area.y - top, right - area.x, bottom - area.y);
      const whole = smooth(1 - overhang / (look.overhang * side));
      const index = visited.get(`${x},${y}`);
      const tint = mixed(theme.panel, trail.colors[route.band(index ?? 0)], look.tint * Math.sqrt(view.opacity));
      context.globalAlpha = opacity * whole;
      const color = (context.fillStyle = index !== undefined ? tint : (x + y) % 2 ? theme.panel : theme.cell);
      context.beginPath();
      context.roundRect(left, top, length, length, look.radius * side);
      context.fill();
      /** @param {Rect} it */
      const holds = it => x >= it.x && y >= it.y && x <= it.x + it.width && y <= it.y + it.height;
      if (numberOpacity === 0 || unnumbered.some(holds)) continue;
      numbers.push(() => {
        const size = side * Math.min(look.number_room / text.length, look.largest_number);
        const [margin, height] = [look.patch * size, film.cap_height * size];
        const [start, base] = [left + look.number_at[0] * side, top + look.number_at[1] * side + height / 2];
        [context.globalAlpha, context.fillStyle] = [numberOpacity * whole, color];
        context.font = `500 ${size}px ${film.font}`;
        const { width } = context.measureText(text);
        context.beginPath();
        context.roundRect(start - margin, base - height - margin, width + 2 * margin, height + 2 * margin, margin);
        context.fill();
        context.fillStyle = index === undefined ? theme.muted : mixed(theme.muted, theme.text, view.opacity ** 2);
        context.fillText(text, start, base);
      });
    }
  }
  context.globalAlpha = 1;
  return numbers;
}
