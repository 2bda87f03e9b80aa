// Starts the system's Chromium, or its Firefox if TEST_BROWSER says so.
//
// Playwright is pinned, since later versions send a command that Firefox ESR lacks.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

function findProgram(variable, names, onMac) {
  const onPath = process.env.PATH.split(delimiter).flatMap(place => names.map(name => join(place, name)));
  const program = [process.env[variable], ...onPath, `/Applications/${onMac}`].find(path => path && existsSync(path));
  assert.ok(program, `this needs ${names[0]} on PATH, or its path in ${variable}`);
  return program;
}

export function launch() {
  const env = { ...process.env, FONTCONFIG_FILE: join(import.meta.dirname, "fonts.conf") };
  if (process.env.TEST_BROWSER === "firefox") {
    const executablePath = findProgram("FIREFOX", ["firefox-esr", "firefox"], "Firefox.app/Contents/MacOS/firefox");
    return firefox.launch({ channel: "moz-firefox", executablePath, env });
  }
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const executablePath = findProgram("CHROMIUM", names, "Google Chrome.app/Contents/MacOS/Google Chrome");
  return chromium.launch({ executablePath, env, args: ["--disable-quic"] });
}
