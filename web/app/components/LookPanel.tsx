import { findOption, listOptions, withOptions } from "../core/command.ts";
import type { EditorProps } from "../features/feature.ts";
import { Choice } from "./controls.tsx";
import { OptionField } from "./OptionField.tsx";

const MAIN_OPTION_NAMES = ["title", "size", "duration"];

/** The common options, and folded away, all that neither they nor the editor show. */
export function LookPanel({ command, onEdit, editorOptionNames }: EditorProps & { editorOptionNames: string[] }) {
  const themes = findOption(command.subcommand, "theme")?.choices ?? [];
  const shownNames = [...MAIN_OPTION_NAMES, "theme", ...editorOptionNames];
  const otherOptions = listOptions(command.subcommand).filter(
    ({ name, valueName }) => !shownNames.includes(name) && valueName !== "FILE",
  );
  return (
    <div class="look">
      <h2>Look</h2>
      {MAIN_OPTION_NAMES.map(name => (
        <OptionField key={name} {...{ command, onEdit, name }} />
      ))}
      <Choice
        label="Theme"
        values={themes}
        selected={command.options.theme?.[0] ?? themes[0]}
        onSelect={theme => onEdit(withOptions(command, { theme: [theme] }))}
      />
      <details>
        <summary>More options</summary>
        {otherOptions.map(({ name }) => (
          <OptionField key={name} {...{ command, onEdit, name }} showsHelp />
        ))}
      </details>
    </div>
  );
}
