import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";
import { layers } from "./layers.mjs";

const FOUNDRY = [
  "foundry",
  "game",
  "ui",
  "canvas",
  "CONFIG",
  "CONST",
  "Hooks",
  "Handlebars",
  "fromUuid",
  "fromUuidSync",
];
const DOCUMENTS = [
  "Actor",
  "Item",
  "ChatMessage",
  "Combat",
  "Combatant",
  "Macro",
  "Folder",
  "JournalEntry",
  "Roll",
  "Scene",
];
const foundryGlobals = Object.fromEntries([...FOUNDRY, ...DOCUMENTS].map((name) => [name, false]));

const release = { object: "game", property: "release", message: "Only compat.ts may tell one Foundry from another." };
const pageQueries = ["querySelector", "querySelectorAll", "getElementById"].map((property) => ({
  object: "document",
  property,
  message: "Query from the application's own element, which may be in another window.",
}));

/** Every rule that needs no type information. `npx eslint -c tools/lint/quick.config.mjs` runs these alone. */
export default defineConfig(
  globalIgnores(["dist", "lib", "release", ".practice", ".screenshots"]),
  js.configs.recommended,
  { linterOptions: { reportUnusedDisableDirectives: "off" }, rules: { eqeqeq: ["error", "smart"] } },
  {
    files: ["**/*.{js,mjs}"],
    languageOptions: { globals: globals.node },
    rules: {
      "no-unused-vars": [
        "error",
        { argsIgnorePattern: "^_", destructuredArrayIgnorePattern: "^_", ignoreRestSiblings: true },
      ],
    },
  },
  {
    // These hand functions to a page, or run in one.
    files: ["tests/**", "practice/**", "tools/{bench,soak,pictures}/**", "tools/pictures.mjs"],
    languageOptions: { globals: { ...globals.browser, ...foundryGlobals, practice: false } },
    rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
  },
  {
    files: ["**/*.ts"],
    extends: [ts.configs.recommended],
    rules: {
      "@typescript-eslint/no-explicit-any": "error",
      "@typescript-eslint/no-import-type-side-effects": "error",
      "@typescript-eslint/no-namespace": ["error", { allowDeclarations: true }],
      "@typescript-eslint/no-unused-vars": [
        "error",
        { argsIgnorePattern: "^_", destructuredArrayIgnorePattern: "^_", ignoreRestSiblings: true },
      ],
    },
  },
  {
    files: ["module/**/*.ts"],
    plugins: { local: { rules: { layers } } },
    rules: { "local/layers": "error", "no-restricted-properties": ["error", release, ...pageQueries] },
  },
  { files: ["module/foundry/compat.ts"], rules: { "no-restricted-properties": ["error", ...pageQueries] } },
  {
    // These run in Node, in a page and in a Worker, so they may use only what all three have.
    files: ["module/{engine,games,referee,sim}/**/*.ts"],
    languageOptions: { globals: globals["shared-node-browser"] },
    rules: {
      "no-undef": "error",
      "no-restricted-globals": ["error", "globalThis", "navigator", "localStorage"],
      "no-restricted-syntax": [
        "error",
        { selector: "MetaProperty", message: "What `import.meta` holds depends on Vite." },
      ],
    },
  },
  {
    // The engine declares these interfaces empty, and the registry fills them in.
    files: ["module/engine/entities.ts", "module/games/schema.ts"],
    rules: { "@typescript-eslint/no-empty-object-type": "off" },
  },
);
