// Runs commands off the page's thread. The first message is the compiled program.

import initialize, { type InitOutput, runCommand } from "bindings/puzzlereel_wasm.js";
import type { Bytes } from "./bytes.ts";
import type { Progress, Reply, Request, Result } from "./protocol.ts";
import { encodeVideo } from "./video.ts";

const PROGRESS_MILLISECONDS = 50;

let instance: Promise<InitOutput> | undefined;
let lastAdvanceTime = 0;

const sendReply = (reply: Reply, transfer: Transferable[] = []): void => postMessage(reply, { transfer });
const sendProgress = (progress: Progress): void => sendReply({ progress });

function sendAdvance(share: number): void {
  if (performance.now() - lastAdvanceTime < PROGRESS_MILLISECONDS) return;
  lastAdvanceTime = performance.now();
  sendProgress({ share });
}

async function runRequest({ args, input, path, container = "mp4" }: Request): Promise<Result> {
  const run = runCommand(args, input, {
    onStage: stage => sendProgress({ stage, share: undefined }),
    onAdvance: sendAdvance,
    onHeadline: headline => sendProgress({ headline }),
  });
  const [file, video] = [run.takeFile(path) as Bytes | undefined, run.takeVideo()];
  const result = { stdout: new TextDecoder().decode(run.stdout), messages: run.messages, file };
  run.free();
  const encoded = video && !file ? await encodeVideo(video, container, sendAdvance) : {};
  video?.free();
  return { ...result, ...encoded };
}

onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (data instanceof WebAssembly.Module) return void (instance = initialize({ module_or_path: data }));
  try {
    const exports = await instance;
    const result = await runRequest(data);
    sendReply({ result, memoryBytes: exports?.memory.buffer.byteLength ?? 0 }, result.file ? [result.file.buffer] : []);
  } catch (error) {
    sendReply({ crash: String(error) });
  }
};
