// Turns a command into the fragment of an address, and back. Links are stored data: never change their format.

import { join, split } from "shlex";
import { type Bytes, decodeBase64, encodeBase64, transformBytes } from "./bytes.ts";

export const MAX_LINK_INPUT_BYTES = 10_000_000;
/** With base64's third more, this is half of what Firefox takes in an address. */
export const MAX_COMPRESSED_BYTES = 375_000;
const MAX_ARGUMENTS_LENGTH = 100_000;

export interface Link {
  args: string[];
  input: Bytes;
}

/** `undefined` if the input is too long for a link. */
export async function encodeLink({ args, input }: Link): Promise<string | undefined> {
  const fragment = `#args=${encodeURIComponent(join(args).toWellFormed())}`;
  if (input.length === 0) return fragment;
  if (input.length > MAX_LINK_INPUT_BYTES) return undefined;
  const compressed = await transformBytes(input, new CompressionStream("deflate-raw"), MAX_COMPRESSED_BYTES);
  if (!compressed) return undefined;
  return `${fragment}&input=${encodeBase64(compressed).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Throws an error whose message is for the user. */
export async function decodeLink(fragment: string): Promise<Link> {
  // URLSearchParams would turn the + of a compass's short form into a space.
  const fields = new URLSearchParams(fragment.slice(1).replaceAll("+", "%2B"));
  const [text, encodedInput] = [fields.get("args") ?? "", fields.get("input")];
  if (text.length > MAX_ARGUMENTS_LENGTH) {
    throw new Error(`This link's arguments are longer than the limit of ${MAX_ARGUMENTS_LENGTH} characters.`);
  }
  let args: string[], input: Bytes | undefined;
  try {
    args = split(text);
    input = encodedInput
      ? await transformBytes(decodeBase64(encodedInput), new DecompressionStream("deflate-raw"), MAX_LINK_INPUT_BYTES)
      : new Uint8Array();
  } catch {
    throw new Error("This link is damaged, perhaps cut off. Ask for the whole link.");
  }
  if (!input) throw new Error(`This link's input is longer than the limit of ${MAX_LINK_INPUT_BYTES / 1e6} MB.`);
  return { args, input };
}
