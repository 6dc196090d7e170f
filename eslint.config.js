// The theme's scripts are classic ones that are joined into one file, so none may leave a name at the top level.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["theme/vendor/"] },
  js.configs.recommended,
  {
    files: ["theme/**/*.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.browser, Slopebook: "readonly" } },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implicit-globals": ["error", { lexicalBindings: true }],
      "no-restricted-globals": ["error", { name: "fetch", message: "A course must work from file://." }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
