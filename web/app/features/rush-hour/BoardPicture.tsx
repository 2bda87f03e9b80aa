import type { Cell } from "../../components/GridSurface.tsx";
import type { Board } from "./board.ts";

const EXIT_DEGREES: Record<string, number> = { right: 0, bottom: 90, left: 180, top: 270 };

function Block({ start: [x, y], size: [width, height], fill }: { start: Cell; size: Cell; fill: string }) {
  return <rect x={x + 0.04} y={y + 0.04} width={width - 0.08} height={height - 0.08} rx={0.16} fill={fill} />;
}

/** Cars that are not in `original` are outlined. */
export function BoardPicture({ board, original }: { board: Board; original: Board }) {
  const { size, cars, walls, exit } = board;
  const cells = Array.from({ length: size[0] * size[1] }, (_, index): Cell => [
    index % size[0],
    Math.floor(index / size[0]),
  ]);
  const exitPoint = cars[0].start.map(value => value + 0.5);
  const axis = Number(cars[0].vertical);
  exitPoint[axis] = EXIT_DEGREES[exit] < 180 ? size[axis] + 0.3 : -0.3;
  return (
    <>
      <rect x={-0.1} y={-0.1} width={size[0] + 0.2} height={size[1] + 0.2} rx={0.24} fill="var(--panel)" />
      <path
        d="M-.06-.14.08 0-.06.14"
        transform={`translate(${exitPoint})rotate(${EXIT_DEGREES[exit]})`}
        fill="none"
        stroke={cars[0].color}
        stroke-width={0.06}
      />
      {cells.map(cell => (
        <Block key={`${cell}`} start={cell} size={[1, 1]} fill="var(--cell)" />
      ))}
      {walls.map(cell => (
        <Block key={`${cell}`} start={cell} size={[1, 1]} fill="var(--wall)" />
      ))}
      {cars.map(car => {
        const extent: Cell = car.vertical ? [1, car.length] : [car.length, 1];
        return (
          <g key={car.label} class={original.cars.includes(car) ? "car" : "car changed"}>
            <Block start={car.start} size={extent} fill={car.color} />
            <text x={car.start[0] + extent[0] / 2} y={car.start[1] + extent[1] / 2 + 0.14} font-size={0.4}>
              {car.label}
            </text>
          </g>
        );
      })}
    </>
  );
}
