import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

// The page joins them into one scope, where a second function silently replaces the first.
test("no two of the player's scripts declare the same name", () => {
  const folder = join(import.meta.dirname, "../../templates/player");
  const names = readdirSync(folder)
    .filter(file => file.endsWith(".js"))
    .flatMap(file => [...readFileSync(join(folder, file), "utf8").matchAll(/^(?:export |async )*function\*? (\w+)/gm)])
    .map(([, name]) => name);
  assert.ok(names.length > 20);
  assert.deepEqual(
    names.filter((name, index) => names.indexOf(name) < index),
    [],
  );
});
