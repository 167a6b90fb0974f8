import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["bots/**/*.js", "config/**/*.cjs", "tests/**/*.js"], languageOptions: { globals: globals.node } },
  // The starter offers chance() to its author, and has no use for it itself.
  { files: ["bots/*/starter.js"], rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^chance$" }] } },
];
