// Compiles the program. The page's own instance only reads arguments; workers do the rest.

import initialize from "bindings/puzzlereel_wasm.js";
import { decodeBase64, transformBytes } from "./bytes.ts";

export async function loadModule(): Promise<WebAssembly.Module> {
  const compressed = decodeBase64(document.getElementById("module")?.textContent ?? "");
  const bytes = await transformBytes(compressed, new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(bytes ?? new Uint8Array());
  await initialize({ module_or_path: module });
  return module;
}
