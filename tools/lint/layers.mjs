import path from "node:path";
import { ROOT } from "../files.mjs";

const BASE = ["foundry", "compat", "rules"];

/**
 * What each layer of module/ may import besides itself. Whatever is not listed, such as api/, sits on top with main.ts.
 * @type {Record<string, string[]>}
 */
const MAY_IMPORT = {
  apps: ["documents", "play", "data", "dice", ...BASE],
  documents: ["play", "data", "dice", ...BASE],
  play: ["data", "dice", ...BASE],
  data: BASE,
  dice: BASE,
  foundry: ["compat", "rules"],
  compat: [],
  rules: [],
};

/** @param {string} file */
function locate(file) {
  const [top, next = ""] = path.relative(ROOT, file).split(path.sep);
  return { top, layer: next.replace(/\..*/, "") };
}

/** @type {import("eslint").Rule.RuleModule} */
export const layers = {
  meta: {
    type: "problem",
    schema: [],
    messages: {
      upward: "{{from}} may not import {{to}}, except with `import type`. It may import: {{allowed}}.",
      outside: "module/ may not import {{to}}/, which Foundry never gets.",
      entry: "Nothing may import main.ts, which would then run twice.",
    },
  },
  create(context) {
    const from = locate(context.filename).layer;
    const allowed = MAY_IMPORT[from];

    /** @param {{ source?: import("estree").Node | null, importKind?: string, exportKind?: string }} statement */
    function check({ source: node, importKind, exportKind }) {
      if (node?.type !== "Literal" || typeof node.value !== "string" || !node.value.startsWith(".")) return;
      const { top = "", layer: to } = locate(path.resolve(path.dirname(context.filename), node.value));
      if (["practice", "tools", "tests"].includes(top)) {
        context.report({ node, messageId: "outside", data: { to: top } });
      }
      if (top !== "module" || to === from || importKind === "type" || exportKind === "type") return;
      if (to === "main") context.report({ node, messageId: "entry" });
      else if (allowed && !allowed.includes(to)) {
        context.report({ node, messageId: "upward", data: { from, to, allowed: allowed.join(", ") || "no layer" } });
      }
    }

    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
