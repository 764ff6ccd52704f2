import { rmSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { build } from "./build/steps.mjs";
import { main } from "./command.mjs";
import { ROOT } from "./files.mjs";
import { checkTag, findRepository } from "./release/source.mjs";

await main(async () => {
  const { values } = parseArgs({ options: { tag: { type: "string" }, repository: { type: "string" } } });
  const repository = findRepository(ROOT, process.env, values.repository);
  const { tag, exists } = checkTag(ROOT, process.env, values.tag);
  // From nothing, so that no stray file gets into the zip.
  rmSync(path.join(ROOT, "dist"), { recursive: true, force: true });
  await build({ only: ["system"], force: true });
  const { writeRelease } = await import("./release/archive.mjs");
  const { zip, count, manifestUrl } = writeRelease(ROOT, tag, repository);
  console.log(`Wrote release/${zip} (${count} files) and release/system.json for ${tag}.`);
  if (!exists) console.log(`There is no tag ${tag} yet.`);
  console.log(
    manifestUrl
      ? `With both attached to the release ${tag}, Foundry installs from ${manifestUrl}`
      : "No GitHub repository is known, so the manifest has no URLs. Install the zip by hand, or pass --repository.",
  );
});
