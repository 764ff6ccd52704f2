import { defineConfig, type Plugin } from "vite";

/** Foundry may add a query string to the entry's URL, so a chunk that imported the entry would run it a second time. */
const entryRunsOnce: Plugin = {
  name: "entry-runs-once",
  generateBundle(_options, bundle) {
    for (const chunk of Object.values(bundle)) {
      if (chunk.type === "chunk" && [...chunk.imports, ...chunk.dynamicImports].includes("system.mjs")) {
        this.error(`${chunk.fileName} imports the entry. Move what it needs out of module/main.ts.`);
      }
    }
  },
};

/** The code that loads on demand and uses fflate, by the name of the copy that it gets. */
const FFLATE_USERS = { pack: /referee[\\/]pack\.ts/, workbook: /read-excel-file|deck-file[\\/]workbook/ };

/**
 * A module goes into one chunk, whole. Start-up needs fflate only to inflate, so without copies of their own, packing and
 * workbooks would add its code for deflating and for zip archives to start-up.
 */
const fflateCopies: Plugin = {
  name: "fflate-copies",
  enforce: "pre",
  async resolveId(source, importer = "") {
    if (source !== "fflate") return null;
    const [copy] = Object.entries(FFLATE_USERS).find(([, pattern]) => pattern.test(importer)) ?? [];
    if (!copy) return null;
    const resolved = await this.resolve(source, importer);
    return resolved && { ...resolved, id: `${resolved.id}?${copy}` };
  },
};

/** Foundry stores rolls and sheet choices by class name. The names of functions are left to the source maps. */
const CLASS_NAMES = { keepNames: { class: true, function: false } };

export default defineConfig({
  publicDir: false,
  logLevel: "warn",
  // The worker's address is then worked out from that of the code which starts it, whatever the route prefix.
  base: "./",
  plugins: [entryRunsOnce, fflateCopies],
  // One plain script, which any browser can start.
  worker: { format: "iife", rolldownOptions: { output: { entryFileNames: "chunks/[name]-[hash].js", minify: true } } },
  build: {
    target: "es2022",
    sourcemap: true,
    emptyOutDir: false,
    license: { fileName: "LIBRARIES.md" },
    reportCompressedSize: false,
    lib: { entry: "module/main.ts", formats: ["es"], fileName: () => "system.mjs" },
    rolldownOptions: {
      preserveEntrySignatures: "strict",
      output: {
        chunkFileNames: "chunks/[name]-[hash].mjs",
        codeSplitting: {
          groups: [
            // What start-up needs comes in one request, and not in one for each part that it shares with later code.
            { name: "core", tags: ["$initial"], test: (id) => !/module[\\/]main\.ts$/.test(id) },
            // So does the referee's code, which the first action waits for. It shares packing with the migrations.
            { name: "processor", test: /live[\\/]processor\.ts$/ },
          ],
        },
        // Without this, the bundler renames one of two classes that share a name.
        keepNames: true,
        // Vite's own setting leaves a library's whitespace in.
        minify: { compress: CLASS_NAMES, mangle: CLASS_NAMES, codegen: true },
        comments: { legal: true, annotation: false, jsdoc: false },
      },
    },
  },
});
