import type { TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";

export interface Ring {
  name: string;
  /** Anticlockwise from 3 o'clock. */
  degrees: number;
  marks: number;
  clockwise: boolean;
}

/** From the inside out. */
const RADII = [84, 141, 198];
const MAX_DRAWN_MARK_COUNT = 12;
const KEY_DEGREES: Record<string, number | undefined> = { ArrowLeft: 60, ArrowUp: 60, ArrowRight: -60, ArrowDown: -60 };

/** The rings, whose pointers follow a tap, a drag or the arrow keys. */
export function Dial({ rings, onTurn }: { rings: Ring[]; onTurn(index: number, degrees: number): void }) {
  const heldIndex = useRef(0);
  const turnRing = (index: number, degrees: number): void => {
    const snapped = (60 * Math.round(degrees / 60) + 360) % 360;
    if (snapped !== rings[index].degrees) onTurn(index, snapped);
  };
  const followPointer = (event: TargetedPointerEvent<SVGSVGElement>): void => {
    const svg = event.currentTarget;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    const distances = RADII.map(radius => Math.abs(Math.hypot(x, y) - radius));
    if (event.type === "pointerdown" && Math.min(...distances) < 50) {
      heldIndex.current = distances.indexOf(Math.min(...distances));
      svg.setPointerCapture(event.pointerId);
    }
    if (svg.hasPointerCapture(event.pointerId)) turnRing(heldIndex.current, (Math.atan2(-y, x) * 180) / Math.PI);
  };
  return (
    <svg
      class="dial"
      viewBox="-290 -250 580 500"
      role="group"
      aria-label="Compass"
      onPointerDown={followPointer}
      onPointerMove={followPointer}
    >
      <circle r={240} fill="var(--panel)" />
      {[0, 60, 120, 240, 300].map(degrees => (
        <path key={degrees} d="M48 0H234" transform={`rotate(${degrees})`} stroke="var(--wall)" stroke-width={4} />
      ))}
      <path d="M-240-14h200v28h-200z" fill="var(--accent)" opacity={0.25} />
      <path d="M-248 0l-34-20v40z" fill="var(--accent)" />
      {rings.map(({ name, degrees, marks, clockwise }, index) => {
        const [radius, direction] = [RADII[index], clockwise ? 1 : -1];
        const formatTransform = (distance: number) =>
          `rotate(${(direction * distance * 180) / Math.PI / radius})translate(${radius})`;
        return (
          <g
            key={name}
            role="slider"
            tabindex={0}
            aria-label={`Pointer of the ${name} ring`}
            aria-valuemin={0}
            aria-valuemax={300}
            aria-valuenow={degrees}
            transform={`rotate(${-degrees})`}
            onKeyDown={event => {
              const change = KEY_DEGREES[event.key];
              if (!change) return;
              event.preventDefault();
              turnRing(index, degrees + change);
            }}
          >
            <circle r={radius} fill="none" stroke={`var(--${name})`} stroke-width={38} />
            {Array.from({ length: Math.min(marks, MAX_DRAWN_MARK_COUNT) }, (_, mark) => (
              <circle key={mark} r={6.5} transform={formatTransform(-44 - 19 * mark)} fill="var(--background)" />
            ))}
            <path
              d={`M-8 ${-5 * direction}L0 ${5 * direction}L8 ${-5 * direction}`}
              transform={formatTransform(46)}
              fill="none"
              stroke="var(--background)"
              stroke-width={4.5}
            />
            <path class="pointer" d="M30 0L-21-22v44z" transform={formatTransform(0)} />
          </g>
        );
      })}
    </svg>
  );
}
