import { useLayoutEffect, useReducer } from "preact/hooks";
import { Answer } from "./components/Answer.tsx";
import { Downloads } from "./components/Downloads.tsx";
import { LookPanel } from "./components/LookPanel.tsx";
import { PreviewFrame } from "./components/PreviewFrame.tsx";
import { CommandBar, CopyLinkButton } from "./components/Sharing.tsx";
import type { Store } from "./core/store.ts";
import { usePreview } from "./core/usePreview.ts";
import type { EditorProps } from "./features/feature.ts";
import { FEATURES } from "./features/index.ts";

export function App({ module, store }: { module: WebAssembly.Module; store: Store }) {
  const [, renderAgain] = useReducer<number, void>(count => count + 1, 0);
  const { command, linkError } = store;
  const feature = FEATURES.find(tab => tab === store.tab) ?? FEATURES[0];
  const preview = usePreview(module, command, Boolean(feature.explainsInput));
  useLayoutEffect(() => {
    store.onChange = renderAgain;
    const handleKey = (event: KeyboardEvent): void => {
      const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
      if ((event.ctrlKey || event.metaKey) && event.key === "z" && !event.shiftKey && !isTyping) store.undo();
    };
    addEventListener("keydown", handleKey);
    return () => removeEventListener("keydown", handleKey);
  }, [store, renderAgain]);
  const props: EditorProps = {
    command,
    preview,
    onEdit: (edited, field) => store.edit(edited, field),
    undoButton: (
      <button aria-disabled={!store.canUndo} onClick={() => store.undo()}>
        Undo
      </button>
    ),
  };
  return (
    <>
      <header>
        <h1>puzzlereel</h1>
        <nav aria-label="Puzzles">
          {FEATURES.map(tab => (
            <button key={tab.name} aria-current={tab === feature} onClick={() => void store.selectTab(tab)}>
              {tab.name}
            </button>
          ))}
        </nav>
        <CopyLinkButton command={command} />
      </header>
      <main>
        <Answer preview={linkError ? {} : preview} linkError={linkError} />
        <section class="editor" aria-label="Puzzle">
          <feature.Editor {...props} />
        </section>
        <PreviewFrame preview={linkError ? {} : preview} />
        <section class="settings" aria-label="Look and downloads">
          <LookPanel {...props} editorOptionNames={feature.optionNames} />
          <Downloads module={module} command={command} />
        </section>
      </main>
      <CommandBar command={command} />
    </>
  );
}
