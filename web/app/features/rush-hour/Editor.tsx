import { useMemo, useState } from "preact/hooks";
import { Choice, Menu, Stepper } from "../../components/controls.tsx";
import { type Cell, GridSurface } from "../../components/GridSurface.tsx";
import { OptionField } from "../../components/OptionField.tsx";
import { decodeText, encodeText } from "../../core/bytes.ts";
import { NO_INPUT, findOption } from "../../core/command.ts";
import type { EditorProps, Feature } from "../feature.ts";
import { BoardPicture } from "./BoardPicture.tsx";
import {
  type Board,
  OPTION_NAMES,
  WALL,
  applyDrag,
  findLabel,
  readBoard,
  removeAt,
  replaceBoard,
  reshapeBoard,
  writeBoard,
} from "./board.ts";

/** Without a board, the program solves card 38. */
const EXAMPLES = {
  Easy: ["AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR."],
  Medium: ["....AA..BBCCXX..EFGGHHEF...IEF...IJJ"],
  "With a wall": ["AAB.CO..B.COXXD..O.EDFF..E.#G.HH..G."],
  "Card 38, the hardest": [],
};
const TOY_LABELS = "ABCDEFGHIJKOPQR";

function Editor({ command, onEdit, undoButton }: EditorProps) {
  const board = useMemo(() => readBoard(command), [command]);
  const [tool, setTool] = useState<string>();
  const setBoard = (edited: Board): void => {
    const next = writeBoard(command, edited);
    if (next && (readBoard(next)?.text !== board?.text || edited.exit !== board?.exit)) onEdit(next);
  };
  const [isPasteOpen, setPasteOpen] = useState(false);
  // Options that were set for a pasted text stay while it is edited.
  const pasteBoard = (text: string): void =>
    onEdit(
      { ...(command.positionals[0] === "-" ? command : replaceBoard(command, ["-"])), input: encodeText(text) },
      "board",
    );
  const describeCell = ([column, row]: Cell): string =>
    `Row ${row + 1}, column ${column + 1}: ${(board && findLabel(board, [column, row])?.replace(WALL, "wall")) ?? "empty"}`;
  return (
    <>
      <h2>Set up your board</h2>
      <p class="hint">Drag across empty squares to add a car. Drag a car to move it, or off the board to remove it.</p>
      {board && (
        <>
          <GridSurface
            label="Board"
            corners={[
              [0, 0],
              [board.size[0] - 1, board.size[1] - 1],
            ]}
            margin={0.42}
            describeCell={describeCell}
            onDrag={drag => setBoard(applyDrag(board, drag, tool))}
            onDelete={cell => setBoard(removeAt(board, cell))}
          >
            {drag => <BoardPicture board={drag ? applyDrag(board, drag, tool) : board} original={board} />}
          </GridSurface>
          <div class="palette" role="group" aria-label="What to add">
            {board.palette
              .filter(({ label }) => TOY_LABELS.includes(label) && !board.cars.some(car => car.label === label))
              .map(({ label, color }) => (
                <button
                  key={label}
                  aria-label={`Car ${label}`}
                  aria-pressed={tool === label}
                  style={{ background: color }}
                  onClick={() => setTool(label)}
                >
                  {label}
                </button>
              ))}
            <button class="wall" aria-pressed={tool === WALL} onClick={() => setTool(tool === WALL ? undefined : WALL)}>
              Wall
            </button>
          </div>
        </>
      )}
      <div class="row">
        {undoButton}
        {board && (
          <button onClick={() => setBoard({ ...board, cars: board.cars.slice(0, 1), walls: [] })}>Clear</button>
        )}
        <Menu label="Examples">
          {Object.entries(EXAMPLES).map(([name, positionals]) => (
            <button key={name} onClick={() => onEdit(replaceBoard(command, positionals))}>
              {name}
            </button>
          ))}
        </Menu>
      </div>
      {board && (
        <details>
          <summary>Size and exit</summary>
          <div class="row">
            {["columns", "rows"].map((label, axis) => (
              <Stepper
                key={label}
                label={label}
                text={`${board.size[axis]} ${label}`}
                onStep={change =>
                  setBoard(reshapeBoard(board, board.size.with(axis, board.size[axis] + change) as Cell, board.exit))
                }
              />
            ))}
          </div>
          <Choice
            label="Exit"
            values={findOption(command.subcommand, "exit")?.choices ?? []}
            selected={board.exit}
            onSelect={exit => setBoard(reshapeBoard(board, board.size, exit))}
          />
        </details>
      )}
      <details open={isPasteOpen || !board} onToggle={event => setPasteOpen(event.currentTarget.open)}>
        <summary>Paste a board</summary>
        <textarea
          aria-label="Board as text"
          rows={6}
          spellcheck={false}
          wrap="off"
          value={command.positionals[0] === "-" ? decodeText(command.input) : (command.positionals[0] ?? board?.text)}
          onInput={event => pasteBoard(event.currentTarget.value)}
        />
        <div class="fields">
          {OPTION_NAMES.filter(name => name !== "exit" || !board).map(name => (
            <OptionField key={name} {...{ command, onEdit, name }} showsHelp />
          ))}
        </div>
      </details>
    </>
  );
}

export const rushHour: Feature = {
  name: "Rush Hour",
  subcommands: ["rush-hour"],
  optionNames: OPTION_NAMES,
  createDefault: () => ({ subcommand: "rush-hour", positionals: EXAMPLES.Easy, options: {}, input: NO_INPUT }),
  Editor,
};
