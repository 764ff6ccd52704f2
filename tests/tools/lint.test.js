import path from "node:path";
import { ESLint } from "eslint";
import madge from "madge";
import { expect, test } from "vitest";
import { ROOT } from "../../tools/files.mjs";

const eslint = new ESLint({ cwd: ROOT, overrideConfigFile: "tools/lint/quick.config.mjs" });

async function brokenRules(file, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: `module/${file}` });
  return messages.map((message) => message.ruleId);
}

test.each([
  ["engine/a.ts", `import "../games/common/b";`, "local/layers"],
  ["engine/a.ts", `import type { B } from "../games"; export type A = B[];`, "local/layers"],
  ["games/pool/a.ts", `import "../cards/b";`, "local/layers"],
  ["games/cards/a.ts", `export type A = import("../pool/b").B;`, "local/layers"],
  ["games/pool/a.ts", `import "../schema";`, "local/layers"],
  ["games/common/a.ts", `export * from "../pool/b";`, "local/layers"],
  ["referee/a.ts", `import "../games";`, "local/layers"],
  ["sim/a.ts", `import "../referee/b";`, "local/layers"],
  ["sim/a.ts", `import "../games/pool/b";`, "local/layers"],
  ["documents/a.ts", `export { b } from "../games/cards/b";`, "local/layers"],
  ["documents/a.ts", `void import("../applications/b");`, "local/layers"],
  ["applications/tracker/a.ts", `import "../pool/b";`, "local/layers"],
  ["applications/pool/a.ts", `import "../../games/cards/b";`, "local/layers"],
  ["applications/a.ts", `import "../api";`, "local/layers"],
  ["foundry/a.ts", `import "../data/b";`, "local/layers"],
  ["main.ts", `export type { B } from "../practice/b";`, "local/layers"],
  ["games/pool/a.ts", `export const a = game.user;`, "no-undef"],
  ["referee/a.ts", `export const a = document.body;`, "no-undef"],
  ["sim/a.ts", `export const a = process.env;`, "no-undef"],
  ["engine/a.ts", `export const a = import.meta.glob("*");`, "no-restricted-syntax"],
  ["applications/a.ts", `export const a = game.release.generation;`, "no-restricted-properties"],
  ["applications/a.ts", `document.querySelector("a");`, "no-restricted-properties"],
  ["applications/a.ts", `export const a: any = 1;`, "@typescript-eslint/no-explicit-any"],
])("%s may not say %s", async (file, code, rule) => {
  expect(await brokenRules(file, code)).toEqual([rule]);
});

test.each([
  ["main.ts", `import "./api"; import "./applications/b";`],
  ["games/pool/a.ts", `import "../../engine"; import "../common/b";`],
  ["sim/a.ts", `import "../engine"; import "../games/actions";`],
  ["applications/pool/a.ts", `import "../base/b"; import "../../games/pool/b"; import "../../games";`],
  ["foundry/compat.ts", `export const a = game.release.generation;`],
])("%s may say %s", async (file, code) => {
  expect(await brokenRules(file, code)).toEqual([]);
});

test("module/ has no import circle, counting types and imports on demand", async () => {
  const graph = await madge(path.join(ROOT, "module"), { fileExtensions: ["ts"] });
  expect(graph.obj()["games/on-demand.ts"]).toContain("games/actions.ts");
  expect(graph.circular()).toEqual([]);
});
