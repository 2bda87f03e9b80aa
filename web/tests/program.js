// The paths of what cargo built.

import { join, resolve } from "node:path";

export const buildDirectory = resolve(import.meta.dirname, "../..", process.env.CARGO_TARGET_DIR ?? "target");
export const program = join(buildDirectory, "debug/puzzlereel");
