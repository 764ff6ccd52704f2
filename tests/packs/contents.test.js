import { describe, expect, test } from "vitest";
import { SAMPLES } from "../../module/applications/samples/fights";
import { attack as cardAttack } from "../../module/games/cards/actions/attack";
import { COMPLICATIONS } from "../../module/games/cards/rules/complications";
import { MODIFIER_TARGETS } from "../../module/games/common/items";
import { attack as poolAttack } from "../../module/games/pool/actions/attack";
import { loadMap } from "../../module/games/pool/areas/actions/reshape-map";
import { formatCharacter } from "../../module/games/rules";
import { readText, ROOT } from "../../tools/files.mjs";
import { ITEMS_FILE, itemsText } from "../../tools/packs/items.mjs";
import { addresses } from "../../tools/packs/links.mjs";
import { actorOf, withoutIds } from "../character-text/support.js";
import { MemoryGame } from "../support/memory-game.js";
import { bring, everyOf, packOf, PACKS } from "./support.js";

const itemsOf = (...types) => everyOf("Item").filter(({ type }) => types.includes(type));
const names = (documents) => documents.map(({ name }) => name);
const maps = packOf("maps").documents.map(({ name, pages }) => [name, pages[0].system.map]);

test("the items that `parseCharacters` knows in Node are today's: `node tools/packs/list-ids.mjs` writes them", () => {
  expect(JSON.parse(readText(ROOT, ITEMS_FILE))).toEqual(JSON.parse(itemsText(PACKS)));
});

test.each(everyOf("Actor").map((actor) => [actor.name, actor]))("%s reads back the same from text", (_, actor) => {
  const text = formatCharacter(actor);
  expect(withoutIds(actorOf(text))).toEqual(
    withoutIds({ ...actor, items: actor.items.map(({ name, type, system }) => ({ name, type, system })) }),
  );
  expect(text, "needs no quotes and lists no cards").not.toMatch(/"|^Card /m);
});

describe("ids", () => {
  const lines = readText(ROOT, "packs/ids.txt").trim().split(/\r?\n/);
  const uuidOf = (line) => line.split(" ")[0];
  const built = PACKS.flatMap((pack) => pack.documents.flatMap((document) => addresses(pack, document)));

  test("that were ever listed are all still there", () => {
    expect(lines.filter((line) => !built.some(({ uuid }) => uuid === uuidOf(line)))).toEqual([]);
  });

  test("are all listed: `node tools/packs/list-ids.mjs` adds new ones", () => {
    const listed = new Set(lines.map(uuidOf));
    expect(names(built.filter(({ uuid }) => !listed.has(uuid)))).toEqual([]);
  });
});

test.each([
  ["pool", ["major", "minor"]],
  ["cards", ["mook", "named"]],
])("%s has 6 heroes, and 12 foes of both ranks, across three settings", (game, ranks) => {
  const [heroes, foes] = [packOf(`${game}-heroes`), packOf(`${game}-foes`)];
  expect(heroes.documents.length).toBeGreaterThanOrEqual(6);
  expect(foes.documents.length).toBeGreaterThanOrEqual(12);
  expect([...new Set(foes.documents.map(({ system }) => system.rank))].sort()).toEqual(ranks);
  for (const { folders, documents } of [heroes, foes]) {
    expect(names(folders).sort()).toEqual(["Modern", "Science Fiction", "Swashbuckling"]);
    expect(names(documents.filter(({ type }) => type !== game))).toEqual([]);
  }
});

test.each([
  [25, ["weapon", "armor"]],
  [15, ["talent"]],
  [15, ["ability"]],
  [6, ["style"]],
  [4, ["deck"]],
])("there are at least %i of %j", (count, types) => {
  expect(itemsOf(...types).length).toBeGreaterThanOrEqual(count);
});

test("the complications include the system's thirteen, and a style fits each", () => {
  const packed = itemsOf("complication").flatMap(({ system }) => (system.key ? [[system.key, system.grades]] : []));
  expect(Object.fromEntries(packed)).toEqual(COMPLICATIONS);
  const fitted = itemsOf("style").flatMap(({ system }) => system.elements.flatMap(({ fits }) => fits));
  expect(new Set(fitted)).toEqual(new Set(Object.keys(COMPLICATIONS)));
});

test("every Talent, ability, and piece of armor or gear does something in its game", () => {
  const works = (game) => (item) =>
    item.system.modifiers.some(({ target, value }) => value > 0 && MODIFIER_TARGETS[game].includes(target));
  const pool = itemsOf("talent", "armor", "gear").filter(({ system }) => (system.frame ?? "physical") === "physical");
  expect(names(pool.filter((item) => !works("pool")(item)))).toEqual([]);
  const flagged = ({ system }) => system.speed || system.parriesRanged || system.precise;
  expect(names(itemsOf("ability", "gear").filter((item) => !flagged(item) && !works("cards")(item)))).toEqual([]);
});

test("every modifier and obstacle names a trait that exists", () => {
  const traits = [...names(itemsOf("skill")), "Might", "Finesse", "Will", "Cunning"];
  const wanted = [
    ...everyOf("Item").flatMap(({ system }) => system.modifiers?.map(({ skill }) => skill) ?? []),
    ...maps.flatMap(([, { links }]) => links.flatMap((link) => [link.test?.trait, link.opens?.trait])),
  ];
  expect(wanted.filter((name) => name && !traits.includes(name))).toEqual([]);
});

test.each(everyOf("Actor").map((actor) => [actor.name, actor]))("%s can make each attack", async (_name, source) => {
  const weapons = source.items.filter(({ type }) => type === "weapon");
  expect(weapons).not.toEqual([]);
  for (const weapon of weapons) {
    const game = new MemoryGame();
    // Every die shows its top face, and every pull is the first card of its deck.
    game.faces = Array(100).fill(6);
    const actor = bring(game, source);
    const isPool = source.type === "pool";
    const target = game.character(source.type, "Dummy", isPool ? {} : { conditions: { unaware: true } });
    // A weapon that is carried for one use is not equipped.
    const force = !weapon.system.equipped;
    await game.submit(isPool ? poolAttack : cardAttack, { actor, weapon: weapon._id, targets: [target] }, { force });
    const { wounds, harm } = game.system(target);
    expect((wounds ?? harm[weapon.system.frame]).value, weapon.name).toBeGreaterThan(0);
  }
});

test("each of at least 6 maps loads into a fight, with every Area pinned apart from the rest", async () => {
  expect(maps.length).toBeGreaterThanOrEqual(6);
  for (const [name, map] of maps) {
    const game = new MemoryGame();
    const fight = game.fight([game.character("pool", "Scout")]);
    await game.submit(loadMap, { fight, name, map });
    const { areas, pins } = game.system(fight).map;
    expect(pins.map(({ area }) => area)).toEqual(areas.map(({ id }) => id));
    const overlap = (a, b) => a !== b && Math.abs(a.x - b.x) < 280 && Math.abs(a.y - b.y) < 170;
    expect(pins.filter((a) => pins.some((b) => overlap(a, b)))).toEqual([]);
  }
});

test.each(Object.entries(SAMPLES))("the %s sample names only what the compendiums hold", (game, { cast, map }) => {
  const held = (pack, id) => packOf(pack).documents.find(({ _id }) => _id === id);
  const areas = map ? held("maps", map).pages[0].system.map.areas.map(({ id }) => id) : [undefined];
  expect(cast.filter(({ side, id, area }) => !held(`${game}-${side}`, id) || !areas.includes(area))).toEqual([]);
});
