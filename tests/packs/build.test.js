import { expect, test } from "vitest";
import { listFiles, readJson } from "../../tools/files.mjs";
import { buildPacks } from "../../tools/packs/build.mjs";
import { MANIFEST, scratch } from "../tools/scratch.js";

async function pack(files) {
  const packs = Object.entries({ heroes: "Actor", kit: "Item", books: "JournalEntry" })
    .filter(([name]) => Object.keys(files).some((file) => file.startsWith(`packs/${name}/`)))
    .map(([name, type]) => ({ name, label: name, path: `packs/${name}`, type }));
  const root = scratch({ "system.json": { ...MANIFEST, packs }, ...files });
  await buildPacks(root);
  return { root, ...readJson(root, `lib/packs/${packs[0].name}.json`) };
}

const ADA =
  "{ key: ada, name: Ada, type: pool, icon: hood, items: [{ key: rapier, name: Rapier, type: weapon, icon: anvil }] }";

test("a document comes back from LevelDB whole, stamped with the oldest supported build", async () => {
  const { root, documents } = await pack({ "packs/heroes/ada.yml": ADA });
  const _stats = { coreVersion: "13.347", systemId: "pool-and-pull", systemVersion: "1.10.0" };
  expect(documents).toMatchObject([{ name: "Ada", folder: null, _stats, items: [{ name: "Rapier", _stats }] }]);
  expect(JSON.stringify(documents)).not.toMatch(/"_?key"/);
  expect(listFiles(root, "dist")).toContain("dist/packs/heroes/CURRENT");
});

test("ids depend on keys alone, and never change", async () => {
  const { documents } = await pack({ "packs/heroes/moved/renamed.yml": ADA.replace("Ada", "Countess") });
  // SHA-256 of "heroes/ada" and of "heroes/ada/items/rapier", worked out apart from the build.
  expect(documents).toMatchObject([{ _id: "yZhbGogwsxHa3e62", items: [{ _id: "GOZspGjoABBtTiV0" }] }]);
});

test("folders come from directories, or from a name", async () => {
  const { documents, folders } = await pack({
    "packs/heroes/science-fiction/crew.yml":
      "[{ all: { type: pool, icon: hood } }, { key: a, name: A }, { key: b, name: B, folder: Science Fiction/Robots }]",
  });
  const [outer, inner] = folders;
  expect(folders).toMatchObject([
    { name: "Science Fiction", type: "Actor", folder: null },
    { name: "Robots", folder: outer._id },
  ]);
  expect(documents.map((each) => each.folder)).toEqual([outer._id, inner._id]);
});

test.each([
  ["no key", "heroes/b.yml", "{ name: Bo, type: pool, icon: hood }", "b.yml: “Bo” needs a permanent key"],
  ["a repeated key", "heroes/b.yml", ADA, "b.yml: the key heroes/ada is already used in packs/heroes/ada.yml"],
  ["broken YAML", "heroes/b.yml", "a: [", "packs/heroes/b.yml: "],
  ["no document", "heroes/b.yml", "", "b.yml must hold a document"],
  ["no pack", "villains/b.yml", ADA, "villains/b.yml belongs to no pack"],
])("a source with %s is refused by name", async (_name, file, text, message) => {
  await expect(pack({ "packs/heroes/ada.yml": ADA, [`packs/${file}`]: text })).rejects.toThrow(message);
});

const KIT = `
- { key: axe, name: Axe, type: weapon, icon: anvil, system: { weight: heavy, size: gigantic } }
- { key: fighting, name: Fighting, type: skill, icon: anvil }
`;

test("an actor gets whole copies of the items that it refers to, and the defaults of its rank", async () => {
  const { documents } = await pack({
    "packs/kit/a.yml": KIT,
    "packs/heroes/a.yml": `
- { key: a, name: A, type: pool, icon: hood, skills: { fighting: 4 }, items: [axe] }
- { key: b, name: B, type: cards, icon: hood, system: { rank: mook }, items: [{ from: axe, name: Toy, system: { size: tiny } }] }`,
  });
  expect(documents).toMatchObject([
    {
      system: { format: 2, drama: 3 },
      prototypeToken: { name: "A", actorLink: true, bar1: { attribute: "health" }, sight: { enabled: true } },
      items: [{ system: { rating: 4 } }, { name: "Axe", system: { format: 2, weight: "heavy", equipped: true } }],
    },
    {
      system: { drama: 0, standingDefense: "likelier" },
      prototypeToken: { actorLink: false, bar1: { attribute: "health" }, sight: { enabled: false } },
      items: [{ name: "Toy", system: { weight: "heavy", size: "tiny" } }],
    },
  ]);
});

const hero = (fields) => ["heroes", { key: "bad", name: "Bad", type: "pool", icon: "hood", ...fields }];
const item = (type, system) => ["kit", { key: "bad", name: "Bad", type, icon: "hood", system }];
const page = (fields) => ["books", { key: "bad", name: "Bad", pages: [{ key: "one", name: "One", ...fields }] }];
const prose = (text) => page({ type: "text", text });
const map = (link) => page({ type: "map", system: { map: { areas: [{ id: "a", name: "A" }], links: [link] } } });
const encounter = (system, more) => page({ type: "encounter", system, ...more });

test.each([
  ["an unknown type", hero({ type: "vehicle" }), "“vehicle” is not a type"],
  ["a rating out of range", hero({ system: { attributes: { might: 21 } } }), "system.attributes.might"],
  ["a number written as text", item("skill", { rating: "3" }), "system.rating must be a number"],
  ["an unknown choice", item("weapon", { kind: "laser" }), "laser"],
  ["an unknown key", hero({ sytem: {} }), "sytem is not a field"],
  ["an unknown key in its data", hero({ system: { attributes: { luck: 2 } } }), "attributes.luck is not a field"],
  ["an unknown key in a list", item("talent", { modifiers: [{ bonus: 1 }] }), "modifiers.0.bonus is not a field"],
  ["a card with a result of 0", item("deck", { cards: [[1, 0, 1, 1]] }), /\bresult\b/i],
  ["an element that fits nothing", item("style", { elements: [{ fits: ["tripp"] }] }), "not a complication"],
  ["an item of the other game", hero({ type: "cards", items: ["fighting"] }), "cannot own Fighting"],
  ["an item that no pack has", hero({ items: ["spork"] }), "no pack has an item with the key “spork”"],
  ["a link to an Area that is not on its map", map({ from: "a", to: "attic" }), "attic"],
  [
    "a foe that no pack has",
    encounter({ cast: [{ actor: "heroes/nobody" }] }),
    "no pack has the actor “heroes/nobody”",
  ],
  ["a map that no pack has", encounter({}, { map: "books/atlantis" }), "books/atlantis"],
  ["a party that starts off its map", encounter({ partyArea: "attic" }), "“attic” is not an Area of its map"],
  ["a dead link by key", prose("See @[kit/spork]."), "the link to kit/spork is dead"],
  ["a dead link by uuid", prose("@UUID[Actor.0123456789abcdef]{Him}"), "the link to Actor.0123456789abcdef is dead"],
  ["a link to a file", prose('<a href="more.md">More</a>'), "the link to more.md is dead"],
  ["a page that the manual lacks", ["books", { key: "bad", name: "Bad", manual: ["gone"] }], "docs/gone.md is missing"],
  ["no picture", hero({ icon: undefined }), "it needs an icon"],
  ["an unknown icon", hero({ icon: "no-such-icon" }), "icons/no-such-icon.svg is missing"],
  ["a missing picture", prose('<img src="systems/pool-and-pull/assets/inn.png">'), "assets/inn.png is missing"],
])("an entry with %s is refused, by its file and key", async (_name, [name, entry], cause) => {
  const built = pack({ "packs/kit/a.yml": KIT, [`packs/${name}/b.yml`]: entry });
  await expect(built).rejects.toThrow(`packs/${name}/b.yml: bad: `);
  await expect(built).rejects.toThrow(cause);
});

test("the manual becomes journal pages that need nothing outside Foundry", async () => {
  const { documents } = await pack({
    "packs/books/a.yml": "{ key: rules, name: Rules, manual: [one, two] }",
    "docs/one.md":
      "# First\n\n![A map](map.png)\n\nSee [dice](two.md#dice) and [setup](install.md). Type `@Roll[might]`.",
    "docs/two.md": "# Second\n\n## Dice",
  });
  const [{ _id, pages }] = documents;
  const second = `Compendium.pool-and-pull.books.JournalEntry.${_id}.JournalEntryPage.${pages[1]._id}`;
  expect(pages.map(({ name, text }) => [name, text.content.trim()])).toEqual([
    ["First", `<p>See @UUID[${second}#dice]{dice} and setup. Type <code><span>@</span>Roll[might]</code>.</p>`],
    ["Second", "<h2>Dice</h2>"],
  ]);
});
