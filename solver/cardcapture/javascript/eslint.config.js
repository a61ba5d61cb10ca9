// Paths are from the repository's root, where `npm run lint` starts the linter.

import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

const JOINED = {
  regex: "^[./]+(game/|formats/|(errors|game|verify)\\.js$)",
  message: "An export joins this module into core.js: import it from there.",
};

export default defineConfig(
  globalIgnores([".venv"]),
  {
    files: ["{solver,examples,tests,bench}/**/*.{js,mjs}"],
    extends: [js.configs.recommended],
    languageOptions: { globals: { ...globals.browser, ...globals.nodeBuiltin } },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "max-lines": ["error", 400],
      "max-lines-per-function": ["error", 40],
      "max-params": ["error", 7],
    },
  },
  {
    files: ["solver/cardcapture/javascript/lib/**/*.js"],
    ignores: ["**/lib/{core,errors,game,verify}.js", "**/lib/{game,formats}/*"],
    rules: { "no-restricted-imports": ["error", { patterns: [JOINED] }] },
  },
);
