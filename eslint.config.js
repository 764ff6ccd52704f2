import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";
import quick from "./tools/lint/quick.config.mjs";

export default defineConfig(
  quick,
  { linterOptions: { reportUnusedDisableDirectives: "error" } },
  {
    files: ["module/**/*.ts", "practice/**/*.ts", "tools/forecast/*.ts"],
    extends: [ts.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  // What is asynchronous in Foundry must be so on the practice table, even with nothing to wait for.
  { files: ["practice/**"], rules: { "@typescript-eslint/require-await": "off" } },
);
