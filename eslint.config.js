import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", ".build/", ".tools/", "curbcut-out/"] },
  js.configs.recommended,
  {
    files: ["*/src/**/*.js", "examples/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  { files: ["benchmarks/*.js"], languageOptions: { globals: globals.node } },
  {
    // The isolated world, as curbcut.d.ts declares it.
    files: ["worker-node/src/**/*.js"],
    languageOptions: { globals: { curbcut: "readonly", heldNavigations: "readonly" } },
    // Each script is wrapped in a function, so its names shadow the window's harmlessly.
    rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
  },
];
