// The current command, kept in the address and the browser's history, with an undo stack for each tab.

import type { Bytes } from "./bytes.ts";
import { type Command, NO_INPUT, isSameCommand, listArgs, parseArgs } from "./command.ts";
import { decodeLink, encodeLink } from "./link.ts";

/** Edits of one field that follow each other within this time are one step of the history. */
const MERGE_MILLISECONDS = 1500;
const MAX_UNDO_COUNT = 200;
/** Browsers limit how often the address may change. */
const RETRY_MILLISECONDS = 2000;

export interface Tab {
  name: string;
  subcommands: string[];
  createDefault(): Command;
}

export class Store {
  command: Command;
  /** Why the address could not be opened. */
  linkError: string | undefined;
  onChange: () => void = () => {};
  private readonly tabs: Tab[];
  private readonly drafts = new Map<Tab, Command>();
  private readonly undoStacks = new Map<Tab, Command[]>();
  /** The tabs whose drafts are in memory only. */
  private readonly unstoredTabs = new Set<Tab>();
  private lastEdit: { field?: string; time: number } = { time: 0 };
  private needsEntry = false;
  private isSaved = true;

  constructor(tabs: Tab[]) {
    this.tabs = tabs;
    this.command = tabs[0].createDefault();
    addEventListener("popstate", () => void this.readAddress());
    addEventListener("beforeunload", event => {
      if (!this.isSaved || [...this.unstoredTabs].some(tab => tab !== this.tab)) event.preventDefault();
    });
  }

  get tab(): Tab {
    return this.findTab(this.command);
  }

  get canUndo(): boolean {
    return Boolean(this.undoStacks.get(this.tab)?.length);
  }

  async readAddress(): Promise<void> {
    try {
      const command = (await this.decodeCommand(location.hash, history.state?.input)) ?? this.tabs[0].createDefault();
      // The next edit ends the forward history, so Undo keeps what Back leaves behind.
      const draft = this.drafts.get(this.findTab(command));
      if (draft && !isSameCommand(draft, command)) this.pushUndo(draft);
      this.showCommand(command);
    } catch (error) {
      this.linkError = (error as Error).message;
      this.onChange();
    }
  }

  /** `field` names a text field or a drag, whose quick changes are merged. */
  edit(command: Command, field?: string): void {
    const time = performance.now();
    const isMerged = Boolean(field) && field === this.lastEdit.field && time - this.lastEdit.time < MERGE_MILLISECONDS;
    if (!isMerged) this.pushUndo(this.command);
    this.navigate(command, !isMerged);
    this.lastEdit = { field, time };
  }

  undo(): void {
    const command = this.undoStacks.get(this.tab)?.pop();
    if (command) this.navigate(command, true);
  }

  async selectTab(tab: Tab): Promise<void> {
    if (tab === this.tab) return;
    const draft = this.drafts.get(tab) ?? (await this.loadDraft(tab).catch(() => undefined));
    this.navigate(draft ?? tab.createDefault(), true);
  }

  private findTab({ subcommand }: Command): Tab {
    return this.tabs.find(tab => tab.subcommands.includes(subcommand)) ?? this.tabs[0];
  }

  private pushUndo(command: Command): void {
    const tab = this.findTab(command);
    this.undoStacks.set(tab, [...(this.undoStacks.get(tab) ?? []), command].slice(-MAX_UNDO_COUNT));
  }

  private async loadDraft(tab: Tab): Promise<Command | undefined> {
    return this.decodeCommand(sessionStorage.getItem(`puzzlereel ${tab.name}`) ?? "");
  }

  private async decodeCommand(fragment: string, storedInput?: Bytes): Promise<Command | undefined> {
    const { args, input } = await decodeLink(fragment);
    if (args.length === 0) return undefined;
    const subcommands = this.tabs.flatMap(tab => tab.subcommands);
    if (!subcommands.includes(args[0])) throw new Error(`This link must start with one of ${subcommands.join(", ")}.`);
    return parseArgs(args, storedInput ?? input);
  }

  private showCommand(command: Command): void {
    [this.command, this.linkError, this.lastEdit] = [command, undefined, { time: 0 }];
    this.drafts.set(this.tab, command);
    this.onChange();
  }

  private navigate(command: Command, needsEntry: boolean): void {
    this.needsEntry ||= needsEntry;
    this.isSaved = false;
    this.unstoredTabs.add(this.findTab(command));
    this.showCommand(command);
    void this.writeAddress(command);
  }

  private async writeAddress(command: Command): Promise<void> {
    const [args, { input }] = [listArgs(command), command];
    const link = await encodeLink({ args, input });
    const fragment = link ?? (await encodeLink({ args, input: NO_INPUT }));
    if (command !== this.command) return;
    try {
      // An input that is too long for the address is kept beside it, which also outlasts a reload.
      history[this.needsEntry ? "pushState" : "replaceState"](link ? null : { input }, "", fragment);
      [this.needsEntry, this.isSaved] = [false, location.hash === new URL(fragment ?? "", location.href).hash];
      sessionStorage.setItem(`puzzlereel ${this.tab.name}`, link ?? "");
      if (link) this.unstoredTabs.delete(this.tab);
    } catch {
      // What could not be saved makes the browser ask before it leaves the page.
    }
    if (!this.isSaved && link) setTimeout(() => void this.writeAddress(command), RETRY_MILLISECONDS);
  }
}
