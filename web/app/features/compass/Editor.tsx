import { useMemo } from "preact/hooks";
import { Stepper, formatName } from "../../components/controls.tsx";
import { NO_INPUT, type Options, describePuzzle, withOptions } from "../../core/command.ts";
import type { EditorProps, Feature } from "../feature.ts";
import { Dial, type Ring } from "./Dial.tsx";

interface Compass {
  /** From the inside out. */
  rings: Ring[];
  /** The names of the rings that each group turns. */
  groups: string[][];
}

const GROUP_OPTION_NAMES = ["group-a", "group-b", "group-c"];
const OPTION_NAMES = [
  ...["inner", "middle", "outer"].flatMap(name => [name, `marks-${name}`, `${name}-cw`]),
  ...GROUP_OPTION_NAMES,
];

function toOptions({ rings, groups }: Compass): Options {
  const ringEntries = rings.flatMap(({ name, degrees, marks, clockwise }) => [
    [name, [`${degrees}`]],
    [`marks-${name}`, [`${marks}`]],
    [`${name}-cw`, clockwise ? [] : undefined],
  ]);
  const groupEntries = groups.map((names, index) => [GROUP_OPTION_NAMES[index], names.length ? names : undefined]);
  return Object.fromEntries([...ringEntries, ...groupEntries]);
}

function Editor({ command, onEdit, undoButton }: EditorProps) {
  // After an invalid link, the example is there to edit.
  const puzzle = useMemo(
    () => describePuzzle<Compass>(command, OPTION_NAMES) ?? describePuzzle<Compass>(compass.createDefault(), []),
    [command],
  );
  if (!puzzle) return null;
  const { rings, groups } = puzzle;
  const setCompass = (change: Partial<Compass>, field?: string): void =>
    onEdit({ ...withOptions(command, toOptions({ ...puzzle, ...change })), positionals: [] }, field);
  const setRing = (index: number, change: Partial<Ring>, field?: string): void =>
    setCompass({ rings: rings.with(index, { ...rings[index], ...change }) }, field);
  const outsideIn = [...rings.entries()].toReversed();
  return (
    <>
      <p class="hint">Tap each ring where its pointer stands.</p>
      <Dial rings={rings} onTurn={(index, degrees) => setRing(index, { degrees }, rings[index].name)} />
      {outsideIn.map(([index, { name, marks, clockwise }]) => (
        <div key={name} class="row labeled" role="group" aria-label={`${formatName(name)} ring`}>
          <b style={{ color: `var(--${name})` }}>{formatName(name)}</b>
          <Stepper
            label={`${name} dots`}
            text={marks === 1 ? "1 dot" : `${marks} dots`}
            onStep={change => marks + change >= 0 && setRing(index, { marks: marks + change })}
          />
          <button class="direction" onClick={() => setRing(index, { clockwise: !clockwise })}>
            {clockwise ? "↻ clockwise" : "↺ anticlockwise"}
          </button>
        </div>
      ))}
      {groups.map((names, group) => (
        <div key={group} class="row labeled choice" role="group" aria-label={`Group ${"ABC"[group]}`}>
          <b>Group {"ABC"[group]}</b>
          {outsideIn.map(([, { name }]) => (
            <button
              key={name}
              aria-pressed={names.includes(name)}
              onClick={() =>
                setCompass({
                  groups: groups.with(group, names.includes(name) ? names.filter(it => it !== name) : [...names, name]),
                })
              }
            >
              {name}
            </button>
          ))}
        </div>
      ))}
      <div class="row">{undoButton}</div>
    </>
  );
}

export const compass: Feature = {
  name: "Compass",
  subcommands: ["compass"],
  optionNames: [...OPTION_NAMES, "maxit"],
  createDefault: () => ({ subcommand: "compass", positionals: [], options: {}, input: NO_INPUT }),
  Editor,
};
