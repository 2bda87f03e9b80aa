// Copy link, and the footer with Copy command and the licences.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import licenses from "../../../python/LICENSES.txt?raw";
import { type Command, MAX_INLINE_BYTES, formatInvocation, formatShellCommand, listArgs } from "../core/command.ts";
import { MAX_COMPRESSED_BYTES, MAX_LINK_INPUT_BYTES, encodeLink } from "../core/link.ts";

const CONFIRMATION_MILLISECONDS = 2500;

interface CopyProps {
  label: string;
  command: Command;
  /** An error that it throws is shown. */
  createText(): Promise<string> | string;
  confirmation: string;
}

function CopyButton({ label, command, createText, confirmation }: CopyProps) {
  const [notice, setNotice] = useState<{ message: string; isError?: boolean; text?: string }>();
  useEffect(() => setNotice(undefined), [command]);
  const copyText = async (): Promise<void> => {
    let text: string | undefined;
    try {
      text = await createText();
      await navigator.clipboard.writeText(text);
      setNotice({ message: confirmation });
      setTimeout(() => setNotice(undefined), CONFIRMATION_MILLISECONDS);
    } catch (error) {
      // Over plain HTTP there is no clipboard.
      setNotice(text ? { message: "Copy this:", text } : { message: (error as Error).message, isError: true });
    }
  };
  return (
    <div class="copy">
      <button onClick={() => void copyText()}>{label}</button>
      <div aria-live="polite">
        {notice && (
          <p role={notice.isError ? "alert" : undefined}>
            {notice.message}
            {notice.text && (
              <textarea readOnly aria-label="Text to copy" value={notice.text} ref={field => field?.select()} />
            )}
          </p>
        )}
      </div>
    </div>
  );
}

export function CopyLinkButton({ command }: { command: Command }) {
  const createLink = async (): Promise<string> => {
    const fragment = await encodeLink({ args: listArgs(command), input: command.input });
    if (fragment) return new URL(fragment, location.href).href;
    throw new Error(
      `The input is too long for a link, which holds ${MAX_LINK_INPUT_BYTES / 1e6} MB, or ${MAX_COMPRESSED_BYTES / 1e3} KB compressed. Download the HTML to share the result.`,
    );
  };
  return <CopyButton label="Copy link" command={command} createText={createLink} confirmation="Link copied" />;
}

export function CommandBar({ command }: { command: Command }) {
  const [path, inputLength] = [`${command.subcommand}.${command.options.sheet ? "png" : "gif"}`, command.input.length];
  const dialog = useRef<HTMLDialogElement>(null);
  const invocation = useMemo(() => formatInvocation(command, path), [command, path]);
  return (
    <footer>
      <code>
        {inputLength > 0 && "… | "}
        {invocation}
      </code>
      <button onClick={() => dialog.current?.showModal()}>Licences</button>
      <dialog ref={dialog} aria-label="Licences">
        <form method="dialog">
          <button>Close</button>
        </form>
        <pre tabIndex={0}>{licenses}</pre>
      </dialog>
      <CopyButton
        label="Copy command"
        command={command}
        createText={() => formatShellCommand(command, path)}
        confirmation={
          inputLength > MAX_INLINE_BYTES ? "Copied. Replace “input” with your file's name." : "Command copied"
        }
      />
    </footer>
  );
}
