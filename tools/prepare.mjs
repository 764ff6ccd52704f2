import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import path from "node:path";
import { build } from "./build/steps.mjs";
import { main } from "./command.mjs";
import { ROOT } from "./files.mjs";

/**
 * In `npm install --global <git URL>`, npm's inner install is global too, and links the temporary clone where the
 * package belongs. npm would unpack through that link, delete the clone and report success, with nothing installed.
 */
function unlinkTemporaryClone() {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: innerInstall } = process.env;
  if (!prefix || innerInstall || !path.basename(ROOT).startsWith("git-clone")) return;
  const place = path.join(prefix, process.platform === "win32" ? "" : "lib", "node_modules/pool-and-pull");
  if (!lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (!existsSync(place) || realpathSync(place) !== realpathSync(ROOT)) return;
  unlinkSync(place);
  mkdirSync(place);
}

await main(async () => {
  await build();
  unlinkTemporaryClone();
});
