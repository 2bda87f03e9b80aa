import { useMemo, useRef, useState } from "preact/hooks";
import { Choice, Stepper } from "../../components/controls.tsx";
import { type Cell, GridSurface } from "../../components/GridSurface.tsx";
import { NO_INPUT, describePuzzle, withOptions } from "../../core/command.ts";
import type { EditorProps, Feature } from "../feature.ts";
import {
  type Box,
  type Mode,
  OPTION_NAMES,
  applyDrag,
  changePinCount,
  getTopRow,
  locateCell,
  resizeSliders,
  writeBox,
} from "./box.ts";

const HINTS: Record<Mode, string> = {
  sliders: "Tap or drag to cut wood away, or to fill a cut.",
  start: "Drag the pins and the sliders to where they start.",
  target: "Drag the pins and the sliders to where they must end.",
};
/** Room to drag a slider into, in cells. */
const SIDE_MARGIN = 2;

const getOffsets = (box: Box, mode: Mode): number[] => (mode === "sliders" ? [0, 0] : box[mode].slice(0, 2));

function BoxPicture({ box, mode }: { box: Box; mode: Mode }) {
  const [offsets, pinRows] = [getOffsets(box, mode), box[mode === "target" ? mode : "start"].slice(2)];
  return box.wood.map((rows, slider) => (
    <g key={slider} transform={`translate(0 ${getTopRow(box, slider)})`}>
      <g transform={`translate(${offsets[slider]})`}>
        <rect width={rows[0].length} height={rows.length} rx={0.2} fill={slider ? "#c2722c" : "#dc8f41"} />
        <path
          d={rows.flatMap((cells, y) => cells.map((isWood, x) => (isWood ? "" : `M${x} ${y}h1v1h-1z`))).join("")}
          fill="#24170c"
        />
      </g>
      {box.pins.map((column, pin) => (
        <circle key={pin} class={`pin ${mode}`} cx={column + 0.5} cy={(pinRows[pin] ?? 0) + 0.5} r={0.42} />
      ))}
    </g>
  ));
}

function Editor({ command, onEdit, undoButton }: EditorProps) {
  const box = useMemo(() => describePuzzle<Box>(command, OPTION_NAMES), [command]);
  const [selectedMode, setMode] = useState<Mode>("sliders");
  const isFree = command.options.target?.[0] === "free";
  const fixedTarget = useRef<string[] | undefined>(undefined);
  if (!isFree) fixedTarget.current = command.options.target;
  const modes: Mode[] = isFree ? ["sliders", "start"] : ["sliders", "start", "target"];
  const mode = modes.includes(selectedMode) ? selectedMode : "start";
  const buttons = (
    <div class="row">
      {undoButton}
      <button
        onClick={() =>
          onEdit({
            ...withOptions(command, { start: undefined, target: undefined, pins: undefined }),
            positionals: [],
            input: NO_INPUT,
          })
        }
      >
        Original box
      </button>
    </div>
  );
  if (!box) return buttons;
  const setBox = (edited: Box): void => {
    const next = writeBox(command, box, edited);
    if (next !== command && describePuzzle(next, OPTION_NAMES)) onEdit(next);
  };
  const offsets = getOffsets(box, mode);
  const ends = [...offsets, ...box.pins, ...box.wood.map((rows, slider) => offsets[slider] + rows[0].length - 1)];
  const margin = mode === "sliders" ? 0 : SIDE_MARGIN;
  const describeCell = (cell: Cell): string => {
    const { slider, row } = locateCell(box, cell);
    const content = box.wood[slider][row]?.[cell[0] - offsets[slider]] ? "wood" : "free";
    return `${slider ? "Lower" : "Upper"} row ${row}, column ${cell[0]}: ${content}`;
  };
  return (
    <>
      <h2>Build your box</h2>
      <Choice<Mode> label="What to edit" values={modes} selected={mode} onSelect={setMode} />
      <p class="hint">{HINTS[mode]}</p>
      <GridSurface
        label="Box"
        corners={[
          [Math.min(...ends) - margin, 0],
          [Math.max(...ends) + margin, 2 * box.wood[0].length],
        ]}
        margin={0.2}
        describeCell={describeCell}
        onDrag={drag => setBox(applyDrag(box, mode, drag))}
      >
        {drag => <BoxPicture box={drag ? applyDrag(box, mode, drag) : box} mode={mode} />}
      </GridSurface>
      <div class="fields">
        {[box.wood[0][0].length, box.wood[0].length].map((count, axis) => (
          <Stepper
            key={axis}
            label={axis ? "rows" : "columns"}
            text={`${count} ${axis ? "rows" : "columns"}`}
            onStep={change => setBox(resizeSliders(box, axis, change))}
          />
        ))}
        <Stepper
          label="pins"
          text={box.pins.length === 1 ? "1 pin" : `${box.pins.length} pins`}
          onStep={change => setBox(changePinCount(box, change))}
        />
      </div>
      <label class="field flag">
        Any position with the lower slider out is solved
        <input
          type="checkbox"
          checked={isFree}
          onChange={() => onEdit(withOptions(command, { target: isFree ? fixedTarget.current : ["free"] }))}
        />
      </label>
      {buttons}
    </>
  );
}

export const labyBox: Feature = {
  name: "Laby Box",
  subcommands: ["laby-box"],
  optionNames: OPTION_NAMES,
  createDefault: () => ({ subcommand: "laby-box", positionals: [], options: {}, input: NO_INPUT }),
  Editor,
};
