import { useId } from "preact/hooks";
import { findOption, withOptions } from "../core/command.ts";
import type { EditorProps } from "../features/feature.ts";
import { formatName } from "./controls.tsx";

type Props = Pick<EditorProps, "command" | "onEdit"> & { name: string; showsHelp?: boolean };

/** The field for one option, as the program defines it. */
export function OptionField({ command, onEdit, name, showsHelp }: Props) {
  const id = useId();
  const option = findOption(command.subcommand, name);
  if (!option) return null;
  const values = command.options[name];
  const setValues = (next: string[] | undefined): void => onEdit(withOptions(command, { [name]: next }), name);
  const text = values?.join(option.isRepeatable ? "\n" : ",") ?? "";
  const shared = { id, title: option.help ?? undefined, "aria-describedby": showsHelp ? `${id}-help` : undefined };
  const textProps = {
    ...shared,
    value: text,
    spellcheck: false,
    placeholder: option.defaultValue ?? (showsHelp ? (option.valueName ?? "") : "automatic"),
    onInput: ({ currentTarget: { value } }: { currentTarget: { value: string } }) =>
      setValues(value ? value.split("\n") : undefined),
  };
  return (
    <div class={option.takesValue ? "field" : "field flag"}>
      <label for={id}>{formatName(name)}</label>
      {!option.takesValue ? (
        <input
          {...shared}
          type="checkbox"
          checked={Boolean(values)}
          onChange={() => setValues(values ? undefined : [])}
        />
      ) : option.choices.length > 0 ? (
        <select {...textProps}>
          <option value="">{option.defaultValue ?? "automatic"}</option>
          {[...new Set([...option.choices.filter(it => it !== option.defaultValue), ...(values ?? [])])].map(choice => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : option.isRepeatable ? (
        <textarea {...textProps} rows={Math.max(values?.length ?? 0, 1)} wrap="off" />
      ) : (
        <input {...textProps} autocapitalize="off" />
      )}
      {showsHelp && <small id={`${id}-help`}>{option.help}</small>}
    </div>
  );
}
