import { useMemo, useRef, useState } from "preact/hooks";
import { Choice, Menu } from "../../components/controls.tsx";
import { decodeText, encodeText } from "../../core/bytes.ts";
import { MAX_INLINE_BYTES } from "../../core/command.ts";
import { listMessages } from "../../core/runner.ts";
import type { EditorProps, Feature } from "../feature.ts";
import { AnnotatedText } from "./AnnotatedText.tsx";
import { EXAMPLES } from "./examples.ts";

const SUBCOMMANDS = ["boards", "path"];
const MAX_FILE_BYTES = 500_000_000;

function Editor({ command, preview: { result, isExplained }, onEdit, undoButton }: EditorProps) {
  const { input } = command;
  const text = useMemo(() => (input.length <= MAX_INLINE_BYTES ? decodeText(input) : undefined), [input]);
  const picker = useRef<HTMLInputElement>(null);
  const [fileError, setFileError] = useState<{ input: unknown; message: string }>();
  const openFile = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    try {
      if (file.size > MAX_FILE_BYTES)
        throw new Error(`it passes the browser's limit of ${MAX_FILE_BYTES / 1e6} MB; use the command line`);
      onEdit({ ...command, positionals: [], input: new Uint8Array(await file.arrayBuffer()) });
    } catch (error) {
      setFileError({ input, message: `cannot read ${file.name}: ${(error as Error).message}` });
    }
  };
  const errorLineNumber = listMessages(result, "error")[0]?.match(/^line (\d+)/)?.[1];
  return (
    <div
      class="solver"
      onDragOver={event => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
      onDrop={event => {
        if (event.dataTransfer?.files.length) event.preventDefault();
        void openFile(event.dataTransfer?.files[0]);
      }}
    >
      <h2>Your solver</h2>
      <p class="hint">Paste what your program prints, or drop a text or .npy file. Nothing is uploaded.</p>
      <Choice
        label="What it prints"
        values={SUBCOMMANDS}
        selected={command.subcommand}
        onSelect={subcommand => onEdit({ ...command, subcommand })}
      />
      {fileError?.input === input && <p role="alert">{fileError.message}</p>}
      <AnnotatedText
        text={text ?? ""}
        placeholder={
          text === undefined
            ? `${input.length.toLocaleString("en")} bytes are loaded.\nThey are too long to edit, or no text.`
            : ""
        }
        explanation={(isExplained && result?.stdout) || ""}
        errorLineNumber={errorLineNumber ? Number(errorLineNumber) : undefined}
        onInput={edited => onEdit({ ...command, positionals: [], input: encodeText(edited) }, "input")}
      />
      <div class="row">
        {undoButton}
        <button onClick={() => picker.current?.click()}>Open file</button>
        <Menu label="Examples">
          {EXAMPLES.map(({ name, subcommand, text: example }) => (
            <button
              key={name}
              onClick={() => onEdit({ ...command, subcommand, positionals: [], input: encodeText(example) })}
            >
              {name}
            </button>
          ))}
        </Menu>
      </div>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => void openFile(currentTarget.files?.[0]).then(() => (currentTarget.value = ""))}
      />
    </div>
  );
}

export const solver: Feature = {
  name: "Your solver",
  subcommands: SUBCOMMANDS,
  optionNames: [],
  explainsInput: true,
  createDefault: () => ({ subcommand: "boards", positionals: [], options: {}, input: encodeText(EXAMPLES[0].text) }),
  Editor,
};
