// Base64 and compression.

export type Bytes = Uint8Array<ArrayBuffer>;

export function decodeBase64(text: string): Bytes {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export function encodeBase64(bytes: Bytes): string {
  return btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""));
}

/** Passes `bytes` through `stream`. Returns `undefined` as soon as the result passes `maxLength`. */
export async function transformBytes(
  bytes: Bytes,
  stream: CompressionStream | DecompressionStream,
  maxLength = Infinity,
): Promise<Bytes | undefined> {
  // A browser inflates a whole chunk at once, and a chunk can grow a thousandfold.
  const chunkLength = maxLength === Infinity ? bytes.length : 4096;
  let offset = 0;
  const source = new ReadableStream<BufferSource>({
    pull: controller =>
      offset < bytes.length ? controller.enqueue(bytes.subarray(offset, (offset += chunkLength))) : controller.close(),
  });
  const reader = source.pipeThrough(stream).getReader();
  const chunks: Bytes[] = [];
  let length = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    length += next.value.length;
    if (length > maxLength) return void reader.cancel();
  }
  const result = new Uint8Array(length);
  chunks.reduce((start, chunk) => (result.set(chunk, start), start + chunk.length), 0);
  return result;
}

export const encodeText = (text: string): Bytes => new TextEncoder().encode(text);

/** `undefined` unless `bytes` are UTF-8. */
export function decodeText(bytes: Bytes): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
