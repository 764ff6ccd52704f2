import { existsSync } from "node:fs";
import path from "node:path";
import { build } from "vite";
import { runNode } from "../command.mjs";
import { listFiles, readText, write } from "../files.mjs";
import { FAST_TSC } from "../packages.mjs";

const ENTRIES = {
  "rules/index": "module/games/rules.ts",
  "sim/index": "module/sim/index.ts",
  "sim/worker": "module/sim/node-worker.ts",
};

const RELATIVE_IMPORT = /(?<=from |import\(|import |declare module )"(\.\.?(?:\/[^"]*)?)"/g;

const THROUGH_INDEX = /(?<=import\("[./]+\/engine)(?:\/index)?"\)\.(\w+)/g;

/**
 * The compiler names an inferred type through the engine's index, which would make users install valibot for its types.
 * @type {(root: string, declarations: string) => string}
 */
function bypassIndex(root, declarations) {
  const files = listFiles(root, "module/engine");
  return declarations.replace(THROUGH_INDEX, (whole, /** @type {string} */ name) => {
    const home = files.find((file) => new RegExp(`^export \\w+ ${name}\\b`, "m").test(readText(root, file)));
    return home ? `/${path.basename(home, ".ts")}").${name}` : whole;
  });
}

/**
 * The source leaves extensions off its imports, which `nodenext` resolution does not allow.
 * @type {(file: string, declarations: string) => string}
 */
function addExtensions(file, declarations) {
  return declarations.replace(RELATIVE_IMPORT, (_whole, /** @type {string} */ specifier) => {
    const target = specifier.replace(/\.[jt]s$|\/$/, "");
    return existsSync(path.join(path.dirname(file), `${target}.d.ts`)) ? `"${target}.js"` : `"${target}/index.js"`;
  });
}

/**
 * Builds `pool-and-pull/rules` and `pool-and-pull/sim`, with their libraries bundled in so that the package has no dependencies.
 * @param {string} root
 */
export async function buildLibrary(root) {
  await build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    build: {
      target: "es2022",
      outDir: "lib",
      emptyOutDir: false,
      minify: false,
      license: { fileName: "chunks/LIBRARIES.md" },
      reportCompressedSize: false,
      lib: { entry: ENTRIES, formats: ["es"] },
      rolldownOptions: { output: { entryFileNames: "[name].js", chunkFileNames: "chunks/[name]-[hash].js" } },
    },
  });
  runNode("Writing the type declarations", [FAST_TSC, "-p", "tools/build/tsconfig.library.json"], { cwd: root });
  for (const file of listFiles(root, "lib/types", /\.d\.ts$/)) {
    const place = path.join(root, file);
    write(place, addExtensions(place, bypassIndex(root, readText(place))));
  }
}
