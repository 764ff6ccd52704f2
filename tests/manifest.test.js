import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { SHAPES } from "../module/data/shapes";
import { listFiles, readJson, readText, ROOT } from "../tools/files.mjs";
import { openHost } from "../tools/host.mjs";
import { missingFiles } from "../tools/manifest.mjs";
import { compare, fileReferences, keyReferences } from "./tools/references.js";

const DIST = path.join(ROOT, "dist");
const manifest = readJson(DIST, "system.json");
const built = listFiles(DIST, ".");
const english = readJson(DIST, "lang/en.json");
const keys = Object.keys(english);
// The dictionary holds scraps of names for compression, and refers to nothing.
const sources = ["module", "templates", "tours", "lib/packs"]
  .flatMap((folder) => listFiles(ROOT, folder))
  .filter((file) => file !== "module/referee/pack-dictionary.ts");
const find = (references) => sources.flatMap((file) => references(file, readText(ROOT, file)));
const declared = Object.entries(manifest.documentTypes).flatMap(([document, types]) =>
  Object.keys(types).map((type) => `${document}.${type}`),
);

describe("the manifest", () => {
  test("agrees with the package on name and version", () => {
    expect(readJson(ROOT, "package.json")).toMatchObject({ name: manifest.id, version: manifest.version });
  });

  test("declares every field of rich text, so that Foundry's server cleans it", () => {
    for (const [document, shapes] of Object.entries(SHAPES)) {
      for (const [type, { fields }] of Object.entries(shapes)) {
        const rich = Object.keys(fields).filter((key) => fields[key].isRichText);
        expect(manifest.documentTypes[document][type].htmlFields ?? [], type).toEqual(rich);
      }
    }
  });

  test("names only files that were built", () => {
    expect(missingFiles(DIST)).toEqual([]);
  });

  test("files each pack in at most one folder, and ties actors and items to this system", () => {
    const inside = (folder) => [...(folder.packs ?? []), ...(folder.folders ?? []).flatMap(inside)];
    const filed = inside({ folders: manifest.packFolders });
    const names = manifest.packs.map((pack) => pack.name);
    expect(filed.toSorted()).toEqual(names.filter((name) => filed.includes(name)).sort());
    const typed = manifest.packs.filter((pack) => ["Actor", "Item"].includes(pack.type));
    expect(typed.filter((pack) => pack.system !== manifest.id)).toEqual([]);
  });
});

describe("files", () => {
  const { missing, unused } = compare(find(fileReferences), built);

  test("that the code names were all built", () => {
    expect(missing).toEqual([]);
  });

  test("under templates/ are all used", () => {
    // Code can also choose a partial for a template to include, by its name.
    const quoted = find((file, source) => (file.endsWith(".ts") && source.match(/(?<=")pnp-[\w-]+(?=")/g)) || []);
    const chosen = (file) => file.includes("/parts/") && quoted.includes(`pnp-${path.basename(file, ".hbs")}`);
    expect(unused.filter((file) => file.startsWith("templates/") && !chosen(file))).toEqual([]);
  });

  test("that the styles name were all built, and are named relative to the style sheet", () => {
    const urls = [...readText(DIST, "styles/system.css").matchAll(/url\(\s*["']?(?!["']|data:|#|%23)([^"')]+)/g)];
    const lost = urls.filter(([, url]) => url.startsWith("/") || !built.includes(path.posix.join("styles", url)));
    expect(lost.map(([, url]) => url)).toEqual([]);
  });
});

describe("translations", () => {
  const references = find(keyReferences);
  const { missing, unused } = compare(references, keys);

  test("cover every key that the code uses", () => {
    expect(missing).toEqual([]);
  });

  test("hold no key that the code does not use", () => {
    expect(references.filter(({ text }) => text.startsWith("PNP.${")).map(({ file }) => file)).toEqual([]);
    expect(unused.filter((key) => !key.startsWith("TYPES."))).toEqual([]);
  });

  test("label exactly the declared subtypes", () => {
    const labels = keys.filter((key) => key.startsWith("TYPES."));
    expect(labels.sort()).toEqual(declared.map((type) => `TYPES.${type}`).sort());
  });
});

test("start-up JavaScript stays under 250 kB", () => {
  const loaded = new Set(manifest.esmodules);
  for (const file of loaded) {
    for (const [, imported] of readText(DIST, file).matchAll(/\b(?:from|import)\s*["'](\.[^"']+\.mjs)["']/g)) {
      loaded.add(path.posix.join(path.posix.dirname(file), imported));
    }
  }
  expect([...loaded].reduce((bytes, file) => bytes + statSync(path.join(DIST, file)).size, 0)).toBeLessThan(250_000);
});

describe("the built code, started on the practice table,", () => {
  let registered;

  beforeAll(async () => {
    const dataDir = mkdtempSync(path.join(tmpdir(), "pool-and-pull-test-"));
    let host;
    try {
      host = await openHost({ dist: DIST, dataDir });
      const page = await host.browser.newPage();
      page.on("pageerror", (error) => console.error(error));
      await page.goto(new URL("?seat=gm", host.url).href);
      await page.waitForFunction(() => globalThis.game?.ready);
      registered = await page.evaluate(() => ({
        rolls: CONFIG.Dice.rolls.map((roll) => roll.name),
        models: Object.entries(CONFIG).flatMap(([document, config]) =>
          Object.keys(Object.hasOwn(config ?? {}, "dataModels") ? config.dataModels : {}).map(
            (type) => `${document}.${type}`,
          ),
        ),
      }));
    } finally {
      await host?.close();
      rmSync(dataDir, { recursive: true, force: true });
    }
  });

  test("has a data model for exactly the declared subtypes", () => {
    // Foundry itself declares `base`.
    expect(registered.models.filter((type) => !type.endsWith(".base")).sort()).toEqual(declared.toSorted());
  });

  test("keeps the class names that stored rolls are rebuilt by", () => {
    expect(registered.rolls).toEqual(expect.arrayContaining(["PoolRoll", "PullRoll"]));
  });
});
