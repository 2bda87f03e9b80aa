// Edits of a Rush Hour board. The program reads every result, and decides whether it is a board.

import { type Cell, type Drag, isSameCell } from "../../components/GridSurface.tsx";
import { type Command, NO_INPUT, type Options, describePuzzle, withOptions } from "../../core/command.ts";

export interface Paint {
  label: string;
  color: string;
}

export interface Car extends Paint {
  vertical: boolean;
  start: Cell;
  length: number;
}

export interface Board {
  size: Cell;
  exit: string;
  /** The red car is the first. */
  cars: Car[];
  walls: Cell[];
  palette: Paint[];
  /** The board as one argument. */
  text: string;
}

export const WALL = "#";
export const OPTION_NAMES = ["red", "exit", "board-size", "walls"];

export const readBoard = (command: Command): Board | undefined => describePuzzle(command, OPTION_NAMES);

/** `command` with no board, and without the options that say how to read one. */
export function replaceBoard(command: Command, positionals: string[], input = NO_INPUT): Command {
  return {
    ...withOptions(command, Object.fromEntries(OPTION_NAMES.map(name => [name, undefined]))),
    positionals,
    input,
  };
}

/** The command for `board`, with as few options as make the program read it back. */
export function writeBoard(command: Command, board: Board): Command | undefined {
  const [red, exit] = [[board.cars[0].label], [board.exit]];
  const rows = Array.from({ length: board.size[1] }, (_, row) =>
    Array.from({ length: board.size[0] }, (__, column) => findLabel(board, [column, row]) ?? ".").join(" "),
  );
  const candidates: Options[] = [{}, { exit }, { red }, { red, exit }, { red, exit, walls: [WALL] }];
  const text = readBoard(withOptions(replaceBoard(command, [rows.join("/")]), candidates[4]))?.text;
  return candidates
    .map(options => withOptions(replaceBoard(command, [text ?? ""]), options))
    .find(candidate => {
      const read = readBoard(candidate);
      return read && read.text === text && read.exit === exit[0] && read.cars[0].label === red[0];
    });
}

const listCells = ({ start: [column, row], length, vertical }: Car): Cell[] =>
  Array.from({ length }, (_, index) => (vertical ? [column, row + index] : [column + index, row]));

const findCar = (board: Board, cell: Cell) => board.cars.find(car => listCells(car).some(it => isSameCell(it, cell)));

export const findLabel = (board: Board, cell: Cell): string | undefined =>
  board.walls.some(wall => isSameCell(wall, cell)) ? WALL : findCar(board, cell)?.label;

const isInside = ({ size }: Board, cell: Cell): boolean =>
  cell.every((value, axis) => value >= 0 && value < size[axis]);
const isFree = (board: Board, cell: Cell): boolean => isInside(board, cell) && !findLabel(board, cell);

/** Removes the wall or the car on `cell`. The red car stays. */
export function removeAt(board: Board, cell: Cell): Board {
  const car = findCar(board, cell);
  const cars = board.cars.filter((it, index) => it !== car || index === 0);
  return { ...board, cars, walls: board.walls.filter(wall => !isSameCell(wall, cell)) };
}

/** The `preferred` label, or else an unused one. The toy's trucks start at O. */
function choosePaint({ cars, palette }: Board, length: number, preferred?: string): Paint | undefined {
  const numbered = ["", "1", "2", "3", "4"].flatMap(digit => palette.map(it => ({ ...it, label: it.label + digit })));
  const unused = numbered.filter(({ label }) => label !== "X" && !cars.some(car => car.label === label));
  const truck = unused.find(({ label }) => length > 2 && "OPQR".includes(label));
  return unused.find(({ label }) => label === preferred) ?? truck ?? unused[0];
}

/** Moves or removes what lies at the start of the drag, or adds a wall or a car with the label `tool`. */
export function applyDrag(board: Board, { start, end }: Drag, tool?: string): Board {
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  const car = findCar(board, start);
  if (car) {
    if (!isInside(board, end)) return removeAt(board, start);
    const moved: Car = { ...car, start: [car.start[0] + dx, car.start[1] + dy] };
    const others = { ...board, cars: board.cars.filter(it => it !== car) };
    const fits = listCells(moved).every(cell => isFree(others, cell));
    return fits ? { ...board, cars: board.cars.map(it => (it === car ? moved : it)) } : board;
  }
  if (findLabel(board, start)) {
    const { walls } = removeAt(board, start);
    return { ...board, walls: isFree(board, end) ? [...walls, end] : walls };
  }
  const vertical = Math.abs(dy) > Math.abs(dx);
  const [cells, distance]: [Cell[], number] = [[], vertical ? dy : dx];
  for (let index = 0; index <= Math.abs(distance); index++) {
    const offset = index * Math.sign(distance);
    const cell: Cell = vertical ? [start[0], start[1] + offset] : [start[0] + offset, start[1]];
    if (!isFree(board, cell)) break;
    cells[distance < 0 ? "unshift" : "push"](cell);
  }
  if (tool === WALL) return { ...board, walls: [...board.walls, ...cells] };
  const paint = choosePaint(board, cells.length, tool);
  if (cells.length < 2 || !paint) return board;
  return { ...board, cars: [...board.cars, { ...paint, vertical, start: cells[0], length: cells.length }] };
}

/** Changes the size and the exit. The red car turns and moves to fit, and displaces what is in its way. */
export function reshapeBoard(board: Board, size: Cell, exit: string): Board {
  const [oldRed, ...others] = board.cars;
  const vertical = ["top", "bottom"].includes(exit);
  const middle = size.map(side => Math.floor((side - 1) / 2));
  const far = ["left", "top"].includes(exit) ? Infinity : 0;
  const start = exit === board.exit ? oldRed.start : vertical ? [middle[0], far] : [far, middle[1]];
  const clampStart = (value: number, axis: number) =>
    Math.min(value, size[axis] - (axis === Number(vertical) ? oldRed.length : 1));
  const reshaped = {
    ...board,
    size,
    exit,
    walls: [],
    cars: [{ ...oldRed, vertical, start: start.map(clampStart) as Cell }],
  };
  const isKept = (cell: Cell): boolean => isFree(reshaped, cell);
  const keptCars = others.filter(car => listCells(car).every(isKept));
  return { ...reshaped, cars: [...reshaped.cars, ...keptCars], walls: board.walls.filter(isKept) };
}
