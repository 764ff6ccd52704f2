import { build } from "vite";

/**
 * Builds `pool-and-pull forecast`, with its libraries bundled in. It plays through the package's own simulation.
 * @param {string} root
 */
export async function buildForecastCommand(root) {
  await build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    ssr: { noExternal: true },
    build: {
      ssr: "tools/forecast/command.ts",
      target: "es2022",
      outDir: "lib/forecast",
      emptyOutDir: false,
      minify: false,
      license: { fileName: "LIBRARIES.md" },
      reportCompressedSize: false,
      rolldownOptions: { external: ["pool-and-pull/sim"] },
    },
  });
}
