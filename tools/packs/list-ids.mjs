// Adds each new entry's uuid to packs/ids.txt. It never removes one: worlds link to them.
import path from "node:path";
import { readText, ROOT, write } from "../files.mjs";
import { readManifest } from "../manifest.mjs";
import { assemble } from "./assemble.mjs";
import { addresses } from "./links.mjs";

const listed = readText(ROOT, "packs/ids.txt");
const added = (await assemble(ROOT, readManifest(ROOT)))
  .flatMap(({ pack, documents }) => documents.flatMap((document) => addresses(pack, document)))
  .filter(({ uuid }) => !listed.includes(`${uuid} `))
  .map(({ uuid, name }) => `${uuid} ${name}\n`);
write(path.join(ROOT, "packs/ids.txt"), listed + added.join(""));
console.log(`Added ${added.length} ids to packs/ids.txt.`);
