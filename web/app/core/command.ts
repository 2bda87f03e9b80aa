// A command line as the editors change it, and as a list of arguments.

import * as program from "bindings/puzzlereel_wasm.js";
import { join, quote } from "shlex";
import { type Bytes, decodeText, encodeBase64 } from "./bytes.ts";

/** The values of each option, by its long name. A flag has none. */
export type Options = Record<string, string[] | undefined>;

export interface Command {
  subcommand: string;
  positionals: string[];
  options: Options;
  /** Standard input. */
  input: Bytes;
}

export interface OptionDefinition {
  name: string;
  help: string | null;
  heading: string | null;
  valueName: string | null;
  defaultValue: string | null;
  choices: string[];
  takesValue: boolean;
  isRepeatable: boolean;
  isHidden: boolean;
}

export const NO_INPUT: Bytes = new Uint8Array();
/** A longer input is neither read on the page's thread nor written into a command. */
export const MAX_INLINE_BYTES = 1_000_000;

let definitions: Record<string, OptionDefinition[] | undefined> | undefined;

/** The options of `subcommand`, without those that choose outputs, which the app does itself. */
export function listOptions(subcommand: string): OptionDefinition[] {
  definitions ??= JSON.parse(program.describeOptions());
  return (definitions?.[subcommand] ?? []).filter(({ heading, name }) => heading !== "Output" && name !== "explain");
}

export const findOption = (subcommand: string, name: string): OptionDefinition | undefined =>
  listOptions(subcommand).find(option => option.name === name && !option.isHidden);

export const withOptions = (command: Command, options: Options): Command => ({
  ...command,
  options: { ...command.options, ...options },
});

/** Arguments that cannot be split into options stay as they are, so that running them gives the error. */
export function parseArgs(args: string[], input: Bytes): Command {
  const parts = JSON.parse(program.splitOptions(args) ?? "null") ?? { positionals: args.slice(1), options: {} };
  return { subcommand: args[0], ...parts, input };
}

export function listArgs({ subcommand, positionals, options }: Command): string[] {
  const optionArgs = listOptions(subcommand).flatMap(({ name, takesValue, isRepeatable }) => {
    const values = options[name];
    if (!values) return [];
    if (!takesValue) return [`--${name}`];
    return (isRepeatable ? values.filter(value => value.trim()) : [values.join(",")]).flatMap(value =>
      value.startsWith("-") ? [`--${name}=${value}`] : [`--${name}`, value],
    );
  });
  return [subcommand, ...positionals, ...optionArgs];
}

export const isSameCommand = (one: Command, two: Command): boolean =>
  join(listArgs(one)) === join(listArgs(two)) &&
  one.input.length === two.input.length &&
  one.input.every((byte, index) => byte === two.input[index]);

const getInlineInput = ({ input }: Command): Bytes => (input.length <= MAX_INLINE_BYTES ? input : NO_INPUT);

export const listUnsuitedOptions = (command: Command, path: string): string[] =>
  program.listUnsuitedOptions([...listArgs(command), "-o", path], getInlineInput(command));

/** The arguments that write `path`. Options that only other formats use are left out. */
export function listOutputArgs(command: Command, path: string): string[] {
  const omitted = Object.fromEntries(listUnsuitedOptions(command, path).map(name => [name, undefined]));
  return [...listArgs(withOptions(command, omitted)), "-o", path];
}

/** The puzzle as the program reads it, or `undefined` if it cannot. */
export function describePuzzle<Puzzle>(command: Command, optionNames: string[]): Puzzle | undefined {
  // An invalid value of any other option must not hide the puzzle.
  const options = Object.fromEntries(optionNames.map(name => [name, command.options[name]]));
  return (
    JSON.parse(program.describePuzzle(listArgs({ ...command, options }), getInlineInput(command)) ?? "null") ??
    undefined
  );
}

export const formatInvocation = (command: Command, path: string): string =>
  join(["puzzlereel", ...listOutputArgs(command, path)]);

/** A command for a POSIX shell, with its input. A long input is read from a file named `input`. */
export function formatShellCommand(command: Command, path: string): string {
  const [invocation, { input }] = [formatInvocation(command, path), command];
  if (input.length === 0) return invocation;
  if (input.length > MAX_INLINE_BYTES) return `${invocation} < input`;
  const text = decodeText(input);
  // A terminal would act on a pasted control character.
  if (text === undefined || /[^\P{Cc}\n]/u.test(text)) return `echo ${encodeBase64(input)} | base64 -d | ${invocation}`;
  return `printf %s ${quote(text)} | ${invocation}`;
}
