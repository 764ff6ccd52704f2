import { existsSync } from "node:fs";
import path from "node:path";
import { ROOT } from "../files.mjs";

const PURE = ["engine", "common", "registry", "referee"];
const WRAPPERS = [...PURE, "foundry"];
const LIVE = [...WRAPPERS, "data", "dice", "live"];
const INTERFACE = [...LIVE, "documents", "applications", "sim"];

/**
 * What each part of module/ may import besides itself. It counts for types too.
 * @type {Record<string, string[]>}
 */
const MAY_IMPORT = {
  engine: [],
  common: ["engine"],
  pool: ["engine", "common"],
  cards: ["engine", "common"],
  registry: ["engine", "common", "pool", "cards"],
  referee: ["engine"],
  sim: ["engine", "registry"],
  foundry: PURE,
  data: WRAPPERS,
  dice: WRAPPERS,
  "pool dice": [...WRAPPERS, "dice", "pool"],
  "cards dice": [...WRAPPERS, "dice", "cards"],
  live: [...LIVE, "pool dice", "cards dice"],
  documents: LIVE,
  applications: [...INTERFACE, "interface registry", "pool dice", "cards dice"],
  "pool applications": [...INTERFACE, "interface registry", "pool"],
  "cards applications": [...INTERFACE, "interface registry", "cards"],
  "interface registry": [...INTERFACE, "pool applications", "cards applications"],
  api: [...INTERFACE, "interface registry", "pool dice", "cards dice"],
  main: [...INTERFACE, "interface registry", "pool dice", "cards dice", "api"],
};

/**
 * The parts that are not simply a folder of module/. The first that matches counts.
 * @type {[RegExp, string][]}
 */
const PARTS = [
  [/^games\/(common|pool|cards)\/.*/, "$1"],
  [/^games\/.*/, "registry"],
  [/^applications\/(pool|cards)\/.*/, "$1 applications"],
  [/^applications\/(games|open-map|register)\.ts/, "interface registry"],
  [/^dice\/pool-roll\.ts/, "pool dice"],
  [/^dice\/pull-roll\.ts/, "cards dice"],
  [/^foundry\/.*\/.*/, "live"],
  [/^(\w+).*/, "$1"],
];

/** @param {string} file With or without its extension, or a folder. */
function locate(file) {
  const whole = file.endsWith(".ts")
    ? file
    : existsSync(file) && !existsSync(`${file}.ts`)
      ? `${file}/index.ts`
      : `${file}.ts`;
  const [top = "", ...rest] = path.relative(ROOT, whole).split(path.sep);
  const inside = rest.join("/");
  const [pattern = "", name = ""] = PARTS.find(([each]) => each.test(inside)) ?? [];
  return { top, part: inside.replace(pattern, name) };
}

/** @type {import("eslint").Rule.RuleModule} */
export const layers = {
  meta: {
    type: "problem",
    schema: [],
    messages: {
      upward: "{{from}} may not import {{to}}. It may import: {{allowed}}.",
      outside: "module/ may not import {{to}}/, which Foundry never gets.",
    },
  },
  create(context) {
    const from = locate(context.filename).part;
    const allowed = MAY_IMPORT[from] ?? [];

    /** @param {{ source?: import("estree").Node | null }} statement */
    function check({ source: node }) {
      if (node?.type !== "Literal" || typeof node.value !== "string" || !node.value.startsWith(".")) return;
      const { top, part: to } = locate(path.resolve(path.dirname(context.filename), node.value));
      if (["practice", "tools", "tests"].includes(top)) {
        context.report({ node, messageId: "outside", data: { to: top } });
      } else if (top === "module" && to !== from && !allowed.includes(to)) {
        context.report({ node, messageId: "upward", data: { from, to, allowed: allowed.join(", ") || "nothing" } });
      }
    }

    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    };
  },
};
