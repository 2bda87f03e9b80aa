// The library as WebAssembly, against the native program.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { program } from "./program.js";

const bindingsPath = join(import.meta.dirname, "../bindings/puzzlereel_wasm");
const { initSync, runCommand } = await import(pathToFileURL(`${bindingsPath}.js`));
initSync({ module: readFileSync(`${bindingsPath}_bg.wasm`) });
const solverOutput = readFileSync(new URL("../../assets/fifteen.txt", import.meta.url));

for (const command of ["knight", "rush-hour", "compass", "laby-box", "boards", "boards --max-size 40KB"]) {
  test(`${command} gives the same GIF and answer as the native program`, () => {
    const words = `${command} --size 240 --duration 3 -o -`.split(" ");
    const [expected, actual] = [spawnSync(program, words, { input: solverOutput }), runCommand(words, solverOutput)];
    assert.deepEqual([actual.status, actual.stderr], [0, expected.stderr.toString()]);
    assert.equal(expected.stdout.subarray(0, 6).toString(), "GIF89a");
    assert.ok(expected.stdout.equals(actual.stdout));
    assert.equal(actual.stderr.includes("to fit"), command.includes("--max-size"));
  });
}

test("a range writes its table, its pages and its index to memory", () => {
  const result = runCommand("knight 1 2-3 html -o all.csv".split(" "), []);
  const readText = path => Buffer.from(result.takeFile(path)).toString();
  assert.match(readText("all.csv"), /^1,2,2016,2084,/m);
  assert.match(readText("out/index.html"), /knightPath-1-3\.html/);
  assert.match(readText("out/knightPath-1-2.html"), /<svg/);
});

test("what needs a file system or ffmpeg is refused with its status", () => {
  for (const [command, status, message] of [
    ["compass -o a.mov", 3, /video needs ffmpeg/],
    ["compass -o %d.png", 2, /numbered frames/],
    ["boards missing.txt", 2, /cannot read missing\.txt/],
    ["compass --sise 9", 2, /--size/],
  ]) {
    const result = runCommand(command.split(" "), []);
    assert.equal(result.status, status, command);
    assert.match(result.stderr, message);
  }
});
