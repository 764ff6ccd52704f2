// Adds each new entry's uuid to packs/ids.txt. It never removes one: worlds link to them.
// It also writes packs/items.json afresh.
import path from "node:path";
import { readText, ROOT, write } from "../files.mjs";
import { readManifest } from "../manifest.mjs";
import { assemble } from "./assemble.mjs";
import { ITEMS_FILE, itemsText } from "./items.mjs";
import { addresses } from "./links.mjs";

const listed = readText(ROOT, "packs/ids.txt");
const packs = await assemble(ROOT, readManifest(ROOT));
const added = packs
  .flatMap(({ pack, documents }) => documents.flatMap((document) => addresses(pack, document)))
  .filter(({ uuid }) => !listed.includes(`${uuid} `))
  .map(({ uuid, name }) => `${uuid} ${name}\n`);
write(path.join(ROOT, "packs/ids.txt"), listed + added.join(""));
write(path.join(ROOT, ITEMS_FILE), itemsText(packs.map(({ pack, documents }) => ({ ...pack, documents }))));
console.log(`Added ${added.length} ids to packs/ids.txt, and wrote ${ITEMS_FILE}.`);
