// The messages between the page and a worker.

import type { Bytes } from "./bytes.ts";

export type VideoContainer = "mp4" | "webm";

export interface Request {
  args: string[];
  input: Bytes;
  /** The output file to return. */
  path: string;
  /** What a video is encoded as. */
  container?: VideoContainer;
}

export interface Progress {
  stage?: string;
  /** From 0 to 1. */
  share?: number;
  headline?: string;
}

export interface Result {
  stdout: string;
  messages: string[];
  file?: Bytes;
  /** Set if the browser cannot encode the video, with what it could encode instead. */
  missingEncoder?: { alternative?: VideoContainer };
}

export type Reply = { progress: Progress } | { result: Result; memoryBytes: number } | { crash: string };
