import { fileURLToPath } from "node:url";
import { build } from "vite";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Builds server.js, data.js and client/, each with its libraries inside, so that they run with nothing installed. */
export async function buildPractice({ outDir = here("../lib/practice") } = {}) {
  const license = { fileName: "LICENSES.md" };
  const common = { configFile: false, logLevel: "warn", publicDir: false };
  await build({
    ...common,
    root: here("."),
    ssr: { noExternal: true },
    build: {
      ssr: true,
      license,
      target: "node20",
      outDir,
      emptyOutDir: true,
      rolldownOptions: {
        input: { server: here("server/index.ts"), data: here("data/index.ts") },
        // Optional native add-ons of ws, which works without them.
        external: ["bufferutil", "utf-8-validate"],
        output: { entryFileNames: "[name].js", chunkFileNames: "[name].js" },
      },
    },
  });
  await build({
    ...common,
    root: here("client"),
    base: "./",
    build: {
      target: "es2022",
      license,
      outDir: `${outDir}/client`,
      emptyOutDir: true,
      // Class names show in hook names, and stack traces should be readable.
      minify: false,
      modulePreload: false,
      rolldownOptions: { output: { keepNames: true } },
    },
  });
}
