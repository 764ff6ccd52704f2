import { ESLint } from "eslint";
import { expect, test } from "vitest";
import { ROOT } from "../../tools/files.mjs";

const eslint = new ESLint({ cwd: ROOT, overrideConfigFile: "tools/lint/quick.config.mjs" });

async function brokenRules(file, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: `module/${file}` });
  return messages.map((message) => message.ruleId);
}

test.each([
  ["rules/pool/a.ts", `import "../../data/b";`, "local/layers"],
  ["rules/a.ts", `import "../foundry/i18n";`, "local/layers"],
  ["rules/a.ts", `import "../compat";`, "local/layers"],
  ["data/a.ts", `export * from "../play/b";`, "local/layers"],
  ["play/a.ts", `export { b } from "../documents/b";`, "local/layers"],
  ["documents/a.ts", `void import("../apps/b");`, "local/layers"],
  ["apps/a.ts", `import "../api";`, "local/layers"],
  ["api/a.ts", `import "../main";`, "local/layers"],
  ["foundry/a.ts", `import "../data/b";`, "local/layers"],
  ["compat.ts", `import "./rules/text";`, "local/layers"],
  ["main.ts", `export type { B } from "../practice/b";`, "local/layers"],
  ["rules/a.ts", `export const a = game.user;`, "no-undef"],
  ["rules/a.ts", `export const a = document.body;`, "no-undef"],
  ["rules/a.ts", `export const a = process.env;`, "no-undef"],
  ["apps/a.ts", `export const a = game.release.generation;`, "no-restricted-properties"],
  ["apps/a.ts", `document.querySelector("a");`, "no-restricted-properties"],
  ["apps/a.ts", `export const a: any = 1;`, "@typescript-eslint/no-explicit-any"],
])("%s may not say %s", async (file, code, rule) => {
  expect(await brokenRules(file, code)).toEqual([rule]);
});

test.each([
  ["main.ts", `import "./api"; import "./apps/b";`],
  ["apps/sheets/a.ts", `import "../b"; import "../../play/b"; import "../../foundry/i18n";`],
  ["data/a.ts", `import type { B } from "../apps/b"; export type A = B[];`],
  ["foundry/a.ts", `import "../rules/text"; import "../compat";`],
  ["rules/cards/a.ts", `import "../data/b"; export const a: Record<string, unknown> = { b: new TextDecoder() };`],
  ["compat.ts", `export const a = game.release.generation;`],
])("%s may say %s", async (file, code) => {
  expect(await brokenRules(file, code)).toEqual([]);
});
