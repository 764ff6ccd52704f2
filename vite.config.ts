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

/**
 * A module goes into one chunk, whole. Start-up needs a little of fflate, so without a copy of their own, workbooks would
 * add its code for zip archives to start-up.
 */
const fflateForWorkbooks: Plugin = {
  name: "fflate-for-workbooks",
  enforce: "pre",
  async resolveId(source, importer = "") {
    if (source !== "fflate" || !/read-excel-file|deck-file[\\/]workbook/.test(importer)) return null;
    const resolved = await this.resolve(source, importer);
    return resolved && { ...resolved, id: `${resolved.id}?workbook` };
  },
};

/** Foundry stores rolls and sheet choices by class name. The names of functions are left to the source maps. */
const CLASS_NAMES = { keepNames: { class: true, function: false } };

export default defineConfig({
  publicDir: false,
  logLevel: "warn",
  plugins: [entryRunsOnce, fflateForWorkbooks],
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
        // What start-up needs comes in one request, and not in one for each part that it shares with later code.
        codeSplitting: {
          groups: [{ name: "core", tags: ["$initial"], test: (id) => !/module[\\/]main\.ts$/.test(id) }],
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
