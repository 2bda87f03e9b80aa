// Edits of a Laby Box. The program decides whether a position is legal.

import type { Cell, Drag } from "../../components/GridSurface.tsx";
import { encodeText } from "../../core/bytes.ts";
import { type Command, withOptions } from "../../core/command.ts";

export interface Box {
  /** For the upper and the lower slider: rows of cells, true for wood. */
  wood: boolean[][][];
  /** Their columns. */
  pins: number[];
  /** The two offsets, then the row of each pin. */
  start: number[];
  target: number[];
}

export type Mode = "sliders" | "start" | "target";

export const OPTION_NAMES = ["start", "target", "pins"];

/** `command` with those parts of `edited` that differ from `box`. */
export function writeBox(command: Command, box: Box, edited: Box): Command {
  let next = command;
  for (const name of ["pins", "start", "target"] as const) {
    const isKept = `${edited[name]}` === `${box[name]}` || command.options[name]?.[0] === "free";
    if (!isKept) next = withOptions(next, { [name]: [edited[name].join(",")] });
  }
  if (edited.wood === box.wood) return next;
  const blocks = edited.wood.map(rows =>
    rows.map(row => `${row.map(isWood => (isWood ? "#" : ".")).join("")}\n`).join(""),
  );
  return { ...next, positionals: ["-"], input: encodeText(blocks.join("\n")) };
}

/** The lower slider is drawn one empty row below the upper. */
export const getTopRow = ({ wood }: Box, slider: number): number => slider * (wood[0].length + 1);

/** The slider that a cell of the picture belongs to, and its row there. */
export function locateCell(box: Box, [, y]: Cell): { slider: number; row: number } {
  const slider = Number(y >= getTopRow(box, 1));
  return { slider, row: y - getTopRow(box, slider) };
}

/** Cuts or fills a rectangle of a slider, or moves the pin or the slider at the start of the drag. */
export function applyDrag(box: Box, mode: Mode, { start, end }: Drag): Box {
  const [{ slider, row }, dx, dy] = [locateCell(box, start), end[0] - start[0], end[1] - start[1]];
  const isBetween = (value: number, from: number, distance: number) => (value - from) * (value - from - distance) <= 0;
  if (mode === "sliders") {
    const wasWood = box.wood[slider][row]?.[start[0]];
    if (wasWood === undefined) return box;
    const rows = box.wood[slider].map((cells, y) =>
      cells.map((isWood, x) => (isBetween(x, start[0], dx) && isBetween(y, row, dy) ? !wasWood : isWood)),
    );
    return { ...box, wood: box.wood.with(slider, rows) };
  }
  const position = box[mode];
  // A pin is a small target, so a neighboring cell takes it too.
  const distances = box.pins.map((column, pin) => Math.hypot(column - start[0], position[2 + pin] - row));
  const pin = distances.indexOf(Math.min(...distances, 1.5));
  if (pin < 0) return { ...box, [mode]: position.with(slider, position[slider] + dx) };
  const pinRow = Math.min(Math.max(position[2 + pin] + dy, 0), box.wood[0].length - 1);
  const column = box.pins[pin] + dx;
  const pins = column < 0 || box.pins.includes(column) ? box.pins : box.pins.with(pin, column);
  return { ...box, pins, [mode]: position.with(2 + pin, pinRow) };
}

/** Adds or removes the last column (`axis` 0) or row of both sliders. */
export function resizeSliders(box: Box, axis: number, change: number): Box {
  const resize = <Item>(items: Item[], added: Item): Item[] =>
    change > 0 ? [...items, added] : items.slice(0, Math.max(items.length - 1, 1));
  const wood = box.wood.map(rows =>
    axis === 0
      ? rows.map(row => resize(row, true))
      : resize(
          rows,
          rows[0].map(() => true),
        ),
  );
  return { ...box, wood };
}

export function changePinCount(box: Box, change: number): Box {
  const { pins, start, target } = box;
  if (change < 0)
    return pins.length > 1
      ? { ...box, pins: pins.slice(0, -1), start: start.slice(0, -1), target: target.slice(0, -1) }
      : box;
  return {
    ...box,
    pins: [...pins, Math.max(...pins) + 2],
    start: [...start, start[2]],
    target: [...target, target[2]],
  };
}
