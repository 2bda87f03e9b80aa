// Runs the current command for its answer and its preview.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { decodeText } from "./bytes.ts";
import { type Command, MAX_INLINE_BYTES, listOutputArgs, listUnsuitedOptions, listArgs } from "./command.ts";
import type { Progress, Result } from "./protocol.ts";
import { Runner, listMessages } from "./runner.ts";

export interface Preview {
  /** Of the run that is under way, if there is one. */
  progress?: Progress;
  /** Of the last run that ended. */
  result?: Result;
  headline?: string;
  /** Whether `result.stdout` is the role of each input line, and not the answer. */
  isExplained?: boolean;
}

export function usePreview(module: WebAssembly.Module, command: Command, explainsInput: boolean): Preview {
  const runner = useMemo(() => new Runner(module), [module]);
  const [preview, setPreview] = useState<Preview>({});
  useLayoutEffect(() => {
    const { input } = command;
    const isStill = command.options.sheet && listUnsuitedOptions(command, "preview.html").includes("sheet");
    const path = isStill ? "preview.svg" : "preview.html";
    const isExplained = explainsInput && input.length <= MAX_INLINE_BYTES && decodeText(input) !== undefined;
    const args = [...listOutputArgs(command, path), ...(isExplained ? ["--explain"] : [])];
    let progress: Progress = {};
    setPreview(previous => ({ ...previous, progress }));
    const updateProgress = (change: Progress): void => {
      progress = { ...progress, ...change };
      setPreview(previous => ({ ...previous, progress }));
    };
    const showResult = (result: Result): void => setPreview({ result, headline: progress.headline, isExplained });
    runner.run({ args, input, path }, updateProgress, result => {
      // A range or a list has no single preview, but it has its answers.
      if (!listMessages(result, "error")[0]?.includes(path)) return showResult(result);
      runner.run({ args: listArgs(command), input, path }, updateProgress, showResult);
    });
  }, [runner, command, explainsInput]);
  return preview;
}
