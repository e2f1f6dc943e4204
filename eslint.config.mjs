import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", ".toolchain/"] },
  js.configs.recommended,
  {
    rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["src/**/*.js", "command/page/browser/*.js"],
    languageOptions: { sourceType: "script" },
    // tsc checks these files' names, against the DOM and types.d.ts.
    rules: { "no-undef": "off" },
  },
  {
    files: ["**/*.mjs"],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["playground/**/*.mjs"],
    languageOptions: { globals: { ...globals.browser, ...globals.worker } },
  },
  {
    // Their callbacks run in the page.
    files: ["tests/browser/**/*.mjs", "bench/{browser,whole-frames}.mjs", "bench/peers/{page,empty,racing}.mjs"],
    languageOptions: { globals: { ...globals.browser, __jounce: "readonly" } },
  },
];
