// The Makefile names the files to check: those that start with `// @ts-check`.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // Safari 16.4 cannot parse all of the syntax that came later.
    languageOptions: { ecmaVersion: 2023 },
    rules: {
      eqeqeq: "error",
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["src/**"], ignores: ["**/*-worker.js"], languageOptions: { globals: globals.browser } },
  { files: ["src/**/*-worker.js"], languageOptions: { globals: globals.worker } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
