// Paths are from the repository's root, where `npm run lint` starts the linter.

import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

import plainJsdoc from "./eslint.jsdoc.js";

const JOINED = {
  regex: "^[./]+(game/|formats/|(errors|game|verify)\\.js$)",
  message: "An export joins this module into core.js: import it from there.",
};

const PACKED = [
  {
    selector:
      ":matches(VariableDeclarator[id.type=ArrayPattern], AssignmentExpression[left.type=ArrayPattern]) > " +
      ":matches(ArrayExpression, CallExpression[callee.object.type=ArrayExpression][callee.property.name=map])",
    message: "Give each value an assignment of its own.",
  },
  {
    selector: "AssignmentExpression:not(:matches(ExpressionStatement, ForStatement, ArrowFunctionExpression) > *)",
    message: "Make this assignment a statement of its own.",
  },
  {
    selector:
      "SpreadElement > :matches(ObjectExpression, ArrayExpression, LogicalExpression[operator='&&']), " +
      "SpreadElement > ConditionalExpression > :matches(ObjectExpression, ArrayExpression)",
    message: "Spread no literal: write the keys out, add them under an `if`, or use `definedOnly`.",
  },
];

export default defineConfig(
  globalIgnores([".venv"]),
  {
    files: ["{solver,examples,tests,bench}/**/*.{js,mjs}"],
    extends: [js.configs.recommended],
    languageOptions: { globals: { ...globals.browser, ...globals.nodeBuiltin } },
    plugins: { own: { rules: { "plain-jsdoc": plainJsdoc } } },
    rules: {
      curly: "error",
      "one-var": ["error", "never"],
      "no-restricted-syntax": ["error", ...PACKED],
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-unused-expressions": "error",
      "own/plain-jsdoc": "error",
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "max-lines": ["error", { max: 400, skipComments: true }],
      "max-lines-per-function": ["error", { max: 40, skipComments: true }],
      "max-params": ["error", 7],
    },
  },
  {
    files: ["solver/cardcapture/javascript/lib/**/*.js"],
    ignores: ["**/lib/{core,errors,game,verify}.js", "**/lib/{game,formats}/*"],
    rules: { "no-restricted-imports": ["error", { patterns: [JOINED] }] },
  },
);
