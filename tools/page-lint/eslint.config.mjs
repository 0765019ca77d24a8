import js from "@eslint/js";
import globals from "globals";

// The page's scripts are joined into one, so each lists what it takes from the others in a
// `global` comment and what it gives them in an `exported` comment.
// Paths are relative to the top folder, where package.json runs ESLint.
export default [
  js.configs.recommended,
  {
    files: ["src/main/resources/**/*.js"],
    languageOptions: { sourceType: "script", ecmaVersion: 2022, globals: globals.browser },
    rules: {
      curly: "error",
      eqeqeq: "error",
      "max-lines": ["error", 300],
      "no-eval": "error",
      "no-nested-ternary": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Names from a model must stay text, so nothing may parse markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "html", "write"].map((property) => ({
          property,
        })),
      ],
    },
  },
];
