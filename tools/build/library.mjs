import { existsSync } from "node:fs";
import path from "node:path";
import { build } from "vite";
import { runNode } from "../command.mjs";
import { listFiles, readText, write } from "../files.mjs";
import { FAST_TSC } from "../packages.mjs";

const RELATIVE_IMPORT = /(?<=from |import\(|import |declare module )"(\.\.?(?:\/[^"]*)?)"/g;

/**
 * The source leaves extensions off its imports, which `nodenext` resolution does not allow.
 * @param {string} file
 */
function addExtensions(file) {
  const declarations = readText(file).replace(RELATIVE_IMPORT, (_whole, /** @type {string} */ specifier) => {
    const target = specifier.replace(/\.[jt]s$|\/$/, "");
    return existsSync(path.join(path.dirname(file), `${target}.d.ts`)) ? `"${target}.js"` : `"${target}/index.js"`;
  });
  write(file, declarations);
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
      lib: { entry: { rules: "module/games/rules.ts", sim: "module/sim/index.ts" }, formats: ["es"] },
      rolldownOptions: { output: { entryFileNames: "[name]/index.js", chunkFileNames: "chunks/[name]-[hash].js" } },
    },
  });
  runNode("Writing the type declarations", [FAST_TSC, "-p", "tools/build/tsconfig.library.json"], { cwd: root });
  for (const file of listFiles(root, "lib/types", /\.d\.ts$/)) addExtensions(path.join(root, file));
}
