import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["web/bindings/**"] },
  js.configs.recommended,
  { files: ["templates/**"], languageOptions: { globals: globals.browser } },
  // The tests also hand functions to the browser.
  { files: ["web/tests/**", "web/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
