// Named with --config from the repository's root, since ESLint sees nothing above the folder that it runs in.

import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";

export default defineConfig(
  js.configs.recommended,
  // The functions that a test hands to the page run in the browser.
  {
    files: ["tests/browser/**/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  { files: ["src/**/*.js"], languageOptions: { globals: globals.browser } },
);
