// Patterns count from the root of the repository, where `.ci/page` runs.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["page/**", "web/lib/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/browser/**", "web/examples/**", "web/tests/**"], languageOptions: { globals: globals.node } },
];
