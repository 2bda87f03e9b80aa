// Runs one command at a time in a worker. A new run cancels the previous one.

import type { Progress, Reply, Request, Result } from "./protocol.ts";
// oxlint-disable-next-line import/default
import CommandWorker from "./worker.ts?worker&inline";

/** WebAssembly memory never shrinks, so a worker that has grown past this is replaced. */
const MAX_IDLE_MEMORY_BYTES = 300_000_000;

export class Runner {
  private readonly module: WebAssembly.Module;
  private worker: Worker;
  private isBusy = false;

  constructor(module: WebAssembly.Module) {
    this.module = module;
    this.worker = this.startWorker();
  }

  /** Neither callback is called after a cancellation. */
  run(request: Request, onProgress: (progress: Progress) => void, onResult: (result: Result) => void): void {
    this.cancel();
    this.isBusy = true;
    const reportCrash = (cause: string): void => {
      this.cancel();
      const message = `error: the program stopped, most likely for lack of memory (${cause}); try a smaller input, size or memory limit`;
      onResult({ stdout: "", messages: [message] });
    };
    this.worker.onerror = event => reportCrash(event.message);
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) return onProgress(data.progress);
      if ("crash" in data) return reportCrash(data.crash);
      if (data.memoryBytes > MAX_IDLE_MEMORY_BYTES) this.cancel();
      this.isBusy = false;
      onResult(data.result);
    };
    this.worker.postMessage(request);
  }

  cancel(): void {
    if (!this.isBusy) return;
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    [this.worker, this.isBusy] = [this.startWorker(), false];
  }

  private startWorker(): Worker {
    const worker = new CommandWorker();
    worker.postMessage(this.module);
    return worker;
  }
}

/** The messages of `result` that start with `level`, without that word. */
export function listMessages(result: Result | undefined, level: "error" | "warning"): string[] {
  const messages = result?.messages.filter(message => message.startsWith(`${level}: `)) ?? [];
  // The rest of a message about usage is for a terminal.
  return messages.map(message => message.slice(level.length + 2).replace(/\n\n(Usage:|For more information)[^]*/, ""));
}
