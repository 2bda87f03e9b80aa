// An SVG of unit squares that takes drags from a pointer or from the keys.

import type { ComponentChildren, TargetedPointerEvent } from "preact";
import { useState } from "preact/hooks";

/** A column and a row. */
export type Cell = [number, number];

export interface Drag {
  start: Cell;
  end: Cell;
}

export const KEY_HELP = "Keys: arrows move, Enter starts and ends a drag";
const ARROWS: Record<string, Cell | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const isSameCell = (one: Cell, two: Cell): boolean => one[0] === two[0] && one[1] === two[1];

interface Props {
  label: string;
  /** The first and the last cell that the keys can reach. */
  corners: [Cell, Cell];
  /** Around those cells, in squares. */
  margin: number;
  describeCell(cell: Cell): string;
  onDrag(drag: Drag): void;
  onDelete?(cell: Cell): void;
  /** Draws the content, with the drag that is under way. */
  children(drag: Drag | undefined): ComponentChildren;
}

export function GridSurface({
  label,
  corners: [first, last],
  margin,
  describeCell,
  onDrag,
  onDelete,
  children,
}: Props) {
  const [position, setPosition] = useState<Cell>([0, 0]);
  const [drag, setDrag] = useState<Drag>();
  const clampCell = (cell: Cell) =>
    cell.map((value, axis) => Math.min(Math.max(value, first[axis]), last[axis])) as Cell;
  const cursor = clampCell(position);
  const findCell = ({ currentTarget, clientX, clientY }: TargetedPointerEvent<SVGSVGElement>): Cell => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    return [Math.floor(x), Math.floor(y)];
  };
  const moveTo = (end: Cell): void => {
    setPosition(end);
    setDrag(drag && { ...drag, end });
  };
  const finishDrag = (end: Cell): void => {
    setDrag(undefined);
    if (drag) onDrag({ ...drag, end });
  };
  const handleKey = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow) moveTo(clampCell([cursor[0] + arrow[0], cursor[1] + arrow[1]]));
    else if (["Enter", " "].includes(event.key) && drag) finishDrag(cursor);
    else if (["Enter", " "].includes(event.key)) setDrag({ start: cursor, end: cursor });
    else if (event.key === "Escape") setDrag(undefined);
    else if (["Delete", "Backspace"].includes(event.key) && !drag) onDelete?.(cursor);
    else return;
    event.preventDefault();
  };
  const [width, height] = [0, 1].map(axis => last[axis] - first[axis] + 1 + 2 * margin);
  return (
    <div class="surface">
      <svg
        viewBox={`${first[0] - margin} ${first[1] - margin} ${width} ${height}`}
        role="application"
        aria-label={label}
        tabindex={0}
        onKeyDown={handleKey}
        onBlur={() => setDrag(undefined)}
        onPointerDown={event => {
          if (!event.isPrimary || event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          const start = findCell(event);
          setPosition(start);
          setDrag({ start, end: start });
        }}
        onPointerMove={event => event.currentTarget.hasPointerCapture(event.pointerId) && moveTo(findCell(event))}
        onPointerUp={event => event.isPrimary && finishDrag(findCell(event))}
        onPointerCancel={() => setDrag(undefined)}
      >
        {children(drag)}
        <rect class={drag ? "cursor active" : "cursor"} x={cursor[0]} y={cursor[1]} width={1} height={1} rx={0.15} />
      </svg>
      <small aria-live="polite">
        {describeCell(cursor)}. {KEY_HELP}
        {onDelete && ", Delete removes"}.
      </small>
    </div>
  );
}
