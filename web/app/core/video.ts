// Encodes the program's frames with the browser's own codecs.

import type { Video } from "bindings/puzzlereel_wasm.js";
import {
  BufferTarget,
  Mp4OutputFormat,
  Output,
  Quality,
  type VideoCodec,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
  getFirstEncodableVideoCodec,
} from "mediabunny";
import type { Result, VideoContainer } from "./protocol.ts";

interface VideoInfo {
  size: [number, number];
  fps: number;
  image_count: number;
  frame_count: number;
}

const CODECS: Record<VideoContainer, VideoCodec[]> = { mp4: ["avc"], webm: ["vp9", "vp8"] };
const COLOR_SPACE: VideoColorSpaceInit = { primaries: "bt709", transfer: "bt709", matrix: "bt709", fullRange: false };
/** The program cannot wait for the encoder, so it renders this many pixels at a time. */
const BATCH_PIXEL_COUNT = 64_000_000;
const KEY_FRAME_SECONDS = 10;

export async function encodeVideo(
  video: Video,
  container: VideoContainer,
  onAdvance: (share: number) => void,
): Promise<Pick<Result, "file" | "missingEncoder">> {
  const info: VideoInfo = JSON.parse(video.renderImages(0, 0, { addImage: () => {} }));
  const [[width, height], quality] = [info.size, new Quality("high")];
  const findCodec = (name: VideoContainer) => getFirstEncodableVideoCodec(CODECS[name], { width, height, quality });
  const codec = await findCodec(container);
  if (!codec) return { missingEncoder: { alternative: (await findCodec("webm")) ? "webm" : undefined } };

  const format = container === "mp4" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new VideoSampleSource({ codec, quality, keyFrameInterval: KEY_FRAME_SECONDS });
  output.addVideoTrack(source, { frameRate: info.fps });
  await output.start();
  const batchLength = Math.ceil(BATCH_PIXEL_COUNT / width / height);
  const layout = { format: "I420", codedWidth: width, codedHeight: height, colorSpace: COLOR_SPACE } as const;
  let images: Uint8Array[] = [];
  for (let frame = 0; frame < info.frame_count; frame++) {
    const index = Math.min(frame, info.image_count - 1);
    if (index === frame && index % batchLength === 0) {
      images = [];
      video.renderImages(index, index + batchLength, { addImage: planes => images.push(planes.slice()) });
    }
    const sample = new VideoSample(images[index % batchLength], {
      ...layout,
      timestamp: frame / info.fps,
      duration: 1 / info.fps,
    });
    await source.add(sample);
    sample.close();
    onAdvance(frame / info.frame_count);
  }
  await output.finalize();
  return { file: new Uint8Array(output.target.buffer ?? new ArrayBuffer(0)) };
}
