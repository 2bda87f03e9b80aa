import { type Cell, GridSurface } from "../../components/GridSurface.tsx";
import { OptionField } from "../../components/OptionField.tsx";
import { type Command, NO_INPUT, findOption, withOptions } from "../../core/command.ts";
import type { EditorProps, Feature } from "../feature.ts";

const OPTION_NAMES = ["start", "style", "camera", "board", "color", "colormap"];
const DEFAULT_SIDES = ["1", "2"];
/** The squares on each side of the leaper that can be tapped. */
const REACH = 5;
const SWATCHES = ["gradient", "white", "gold", "tomato", "hotpink", "deepskyblue", "springgreen"];

/** A link may have a type or a style among its positional arguments. The style becomes an option, and the type is dropped. */
function normalizePositionals(command: Command): Command {
  const { positionals } = command;
  const style = positionals.filter(value => findOption(command.subcommand, "style")?.choices.includes(value));
  const numbers = positionals.filter(value => !/^[a-z]/i.test(value));
  const sides =
    positionals.length === 2 && style.length === 0 ? positionals : numbers.length === 2 ? numbers : DEFAULT_SIDES;
  return { ...withOptions(command, style.length ? { style } : {}), positionals: sides };
}

function Editor({ command: original, onEdit, undoButton }: EditorProps) {
  const command = normalizePositionals(original);
  const sides = command.positionals;
  const setSides = (positionals: string[], field?: string): void => onEdit({ ...command, positionals }, field);
  const toSides = (cell: Cell): string[] =>
    cell
      .map(Math.abs)
      .toSorted((one, two) => one - two)
      .map(String);
  const side = 2 * REACH + 1;
  const cells = Array.from({ length: side * side }, (_, index): Cell => [
    (index % side) - REACH,
    Math.floor(index / side) - REACH,
  ]);
  return (
    <>
      <h2>Choose your leaper</h2>
      <p class="hint">Tap a square that it leaps to. It always takes the lowest number that it has not visited.</p>
      <GridSurface
        label="Leap"
        corners={[
          [-REACH, -REACH],
          [REACH, REACH],
        ]}
        margin={0.1}
        describeCell={cell => `Leap (${toSides(cell)})`}
        onDrag={({ end }) =>
          end.some(Boolean) && end.every(value => Math.abs(value) <= REACH) && setSides(toSides(end))
        }
      >
        {drag => {
          const shown = drag ? toSides(drag.end) : toSides(sides.map(Number) as Cell);
          return cells.map(([x, y]) => (
            <g key={`${x},${y}`} transform={`translate(${x} ${y})`}>
              <rect
                x={0.04}
                y={0.04}
                width={0.92}
                height={0.92}
                rx={0.14}
                fill={(x + y) % 2 ? "var(--panel)" : "var(--cell)"}
              />
              {`${toSides([x, y])}` === `${shown}` && <circle cx={0.5} cy={0.5} r={0.3} fill="var(--accent)" />}
              {x === 0 && y === 0 && <circle cx={0.5} cy={0.5} r={0.36} fill="var(--text)" />}
            </g>
          ));
        }}
      </GridSurface>
      <div class="fields">
        {["X", "Y"].map((label, axis) => (
          <label key={label} class="field">
            Leap {label}
            <input
              inputMode="numeric"
              value={sides[axis]}
              onInput={event => setSides(sides.with(axis, event.currentTarget.value), label)}
            />
          </label>
        ))}
        {OPTION_NAMES.map(name => (
          <OptionField key={name} {...{ command, onEdit, name }} />
        ))}
      </div>
      <div class="palette" role="group" aria-label="Colors">
        {SWATCHES.map(name => (
          <button
            key={name}
            class={name}
            style={{ backgroundColor: name }}
            aria-label={name}
            aria-pressed={command.options.color?.[0] === name}
            onClick={() => onEdit(withOptions(command, { color: [name], colormap: undefined }))}
          />
        ))}
      </div>
      <div class="row">{undoButton}</div>
    </>
  );
}

export const knight: Feature = {
  name: "Knight",
  subcommands: ["knight"],
  optionNames: OPTION_NAMES,
  createDefault: () => ({ subcommand: "knight", positionals: DEFAULT_SIDES, options: {}, input: NO_INPUT }),
  Editor,
};
