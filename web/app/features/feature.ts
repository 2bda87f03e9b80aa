import type { ComponentChild, ComponentType } from "preact";
import type { Command } from "../core/command.ts";
import type { Tab } from "../core/store.ts";
import type { Preview } from "../core/usePreview.ts";

export interface EditorProps {
  command: Command;
  preview: Preview;
  /** Quick changes of one `field` are one step to undo. */
  onEdit(command: Command, field?: string): void;
  undoButton: ComponentChild;
}

/** One tab. Its editor only builds a command. */
export interface Feature extends Tab {
  Editor: ComponentType<EditorProps>;
  /** The options that the editor sets, which no other panel shows. */
  optionNames: string[];
  /** Whether the preview runs with `--explain`. */
  explainsInput?: boolean;
}
