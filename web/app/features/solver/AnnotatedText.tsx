import { useMemo, useRef, useState } from "preact/hooks";

const LINE_PIXELS = 20;
/** Only this many roles are drawn, from the first line in view. */
const DRAWN_LINE_COUNT = 120;
/** A text area would turn a lone carriage return into a line break, so it shows this symbol instead. */
const RETURN_SYMBOL = "␍";

/** A longer text would take a browser seconds to lay out. */
const [MAX_SHOWN_LENGTH, MAX_SHOWN_LINE_COUNT] = [100_000, 3000];

interface Props {
  text: string;
  placeholder: string;
  /** The output of `--explain`. */
  explanation: string;
  errorLineNumber?: number;
  onInput(text: string): void;
}

/** A text area with the role of each line beside it. */
export function AnnotatedText({ text, placeholder, explanation, errorLineNumber, onInput }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [scrollTop, setScrollTop] = useState(0);
  const head = useMemo(() => text.slice(0, MAX_SHOWN_LENGTH).split("\n", MAX_SHOWN_LINE_COUNT).join("\n"), [text]);
  const shownText = useMemo(() => head.replaceAll("\r\n", "\n").replaceAll("\r", RETURN_SYMBOL), [head]);
  const isCut = head.length < text.length;
  const lines = useMemo(() => explanation.split("\n", MAX_SHOWN_LINE_COUNT).filter(Boolean), [explanation]);
  const firstIndex = Math.floor(scrollTop / LINE_PIXELS);
  const selectErrorLine = (lineNumber: number): void => {
    const before = shownText.split("\n", lineNumber);
    const end = before.join("\n").length;
    field.current?.focus();
    field.current?.setSelectionRange(end - before[before.length - 1].length, end);
    field.current?.scrollTo(0, (lineNumber - 4) * LINE_PIXELS);
  };
  return (
    <>
      <div class="annotated" style={{ lineHeight: `${LINE_PIXELS}px` }}>
        <ol
          aria-label="Role of each line"
          start={firstIndex + 1}
          style={{ translate: `0 ${firstIndex * LINE_PIXELS - scrollTop}px` }}
        >
          {lines.slice(firstIndex, firstIndex + DRAWN_LINE_COUNT).map(line => {
            const [number, role] = line.split("\t", 2);
            return (
              <li key={number} class={Number(number) === errorLineNumber ? "invalid" : role.split(" ")[0]}>
                {role}
              </li>
            );
          })}
        </ol>
        <textarea
          ref={field}
          aria-label="Solver output"
          spellcheck={false}
          wrap="off"
          readOnly={isCut}
          onPaste={event => {
            const [pasted, { selectionStart, selectionEnd }] = [
              event.clipboardData?.getData("text") ?? "",
              event.currentTarget,
            ];
            if (
              !isCut &&
              pasted.split("\n", MAX_SHOWN_LINE_COUNT).length < MAX_SHOWN_LINE_COUNT &&
              pasted.length < MAX_SHOWN_LENGTH
            )
              return;
            event.preventDefault();
            const edited = isCut ? pasted : shownText.slice(0, selectionStart) + pasted + shownText.slice(selectionEnd);
            onInput(edited.replaceAll(RETURN_SYMBOL, "\r"));
          }}
          placeholder={placeholder}
          value={shownText}
          onScroll={event => setScrollTop(event.currentTarget.scrollTop)}
          onInput={event => onInput(event.currentTarget.value.replaceAll(RETURN_SYMBOL, "\r"))}
        />
      </div>
      {isCut && <p class="hint">Only the start is shown. Paste or drop other text to replace it all.</p>}
      {errorLineNumber && text && errorLineNumber <= lines.length && (
        <button class="invalid" onClick={() => selectErrorLine(errorLineNumber)}>
          Show line {errorLineNumber}
        </button>
      )}
    </>
  );
}
