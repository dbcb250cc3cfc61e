// Lints and formats the JavaScript. `npx eslint --fix` applies the format.
import js from "@eslint/js";
import stylistic from "@stylistic/eslint-plugin";
import globals from "globals";

export default [
  { ignores: ["**/.*/", "build/", "dist/"] },
  js.configs.recommended,
  stylistic.configs.customize({
    arrowParens: true,
    braceStyle: "1tbs",
    jsx: false,
    quoteProps: "as-needed",
    quotes: "double",
    semi: true,
  }),
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "@stylistic/max-len": ["error", 120],
      "@stylistic/operator-linebreak": ["error", "after", { overrides: { "?": "before", ":": "before" } }],
    },
  },
  { files: ["tools/**"], languageOptions: { globals: { ...globals.browser, ace: "readonly" } } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
