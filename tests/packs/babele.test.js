import { forecast } from "pool-and-pull/sim";
import { mapValues } from "es-toolkit";
import { expect, test } from "vitest";
import { group } from "../../module/engine/fields";
import { complicationId } from "../../module/games/cards/catalog";
import { encounterPageFields } from "../../module/games/saved-encounter";
import { ACTOR_FIELDS, ITEM_FIELDS, mapPageFields } from "../../module/games/schema";
import { PoolGame } from "../pool/support";
import { extract, translate, translateAll } from "../support/babele.js";
import { disguised } from "../support/generated-language.js";
import { bring, everyOf, packOf } from "./support.js";

const SCHEMAS = {
  Actor: ACTOR_FIELDS,
  Item: ITEM_FIELDS,
  JournalEntryPage: { map: mapPageFields, encounter: encounterPageFields },
};

/** The strings that are not words, by the end of their path. Any new one must be mapped, or listed here. */
const NOT_WORDS = [
  // Pictures
  ...["img", "image"],
  // Ids, uuids and stamps
  ...["id", "key", "actor", "area", "partyArea", "from", "to", "region", "fight", "tactic", "heldBy", "distractedBy"],
  ...["dropped", "engaging", "out", "disturbed", "tried", "fits", "save.attribute", "save.usual"],
  // These must stay as they were.
  "formerNames",
];

/** A value for a field, in which each list has one entry and each string is its own path. */
function filled(field, path) {
  if (field.element) return [filled(field.element, path)];
  if (field.fields) return mapValues(field.fields, (each, key) => filled(each, `${path}.${key}`));
  return field.initial() === "" && !field.choices ? path : field.initial();
}

const stringsIn = (value) => (typeof value === "object" && value ? Object.values(value).flatMap(stringsIn) : [value]);

test.each(Object.keys(SCHEMAS))("every text field of %s is mapped, and nothing else is changed", (documentName) => {
  for (const [type, fields] of Object.entries(SCHEMAS[documentName])) {
    const system = filled(group(fields), "system");
    const translated = translateAll(documentName, { name: "Name", type, system, items: [] }, (words) => `${words}!`);
    const paths = stringsIn(translated.system).filter((each) => String(each).startsWith("system."));
    const isWords = (path) => !NOT_WORDS.some((end) => path.replace("!", "").endsWith(`.${end}`));
    expect(
      paths.filter((path) => path.endsWith("!") !== isWords(path)),
      type,
    ).toEqual([]);
    expect(paths).toHaveLength(stringsIn(system).filter((each) => String(each).startsWith("system.")).length);
  }
});

const named = (type, name) => everyOf(type).find((each) => each.name === name);

test("a translation changes only the words that it gives, whatever else it holds", () => {
  const [page] = packOf("maps").documents.find(({ pages }) => pages[0].system.map.areas[1].id === "room").pages;
  const room = { name: "Zimmer", id: "zimmer", hidden: true, cost: "viel" };
  const areas = { room, alley: { name: 7 }, hallway: { name: "" }, cellar: { name: "Keller" } };
  const expected = structuredClone(page);
  expected.system.map.areas[1].name = "Zimmer";
  expect(translate("JournalEntryPage", page, { details: { map: { areas, links: "keine" } } })).toEqual(expected);
  expect(extract("JournalEntryPage", page).details.map.areas.room).toEqual({ name: "Room" });
});

test.each([
  ["only the skill", { Taunt: { name: "Spott" } }],
  [
    "the skill and its modifier",
    { Taunt: { name: "Spott" }, "Razor tongue": { details: { modifiers: { Taunt: { skill: "Spott" } } } } },
  ],
])("with %s translated, a Talent still adds to it, under either name", (_, items) => {
  const game = new PoolGame();
  const actor = bring(game, translate("Actor", named("Actor", "Isaude Verrin"), { items }));
  // Cunning 3, Taunt 2 and Razor tongue 2.
  expect(["Spott", "Taunt"].map((skill) => game.preview("roll", { actor, skill }).pool.dice)).toEqual([7, 7]);
});

test("styles and the barred list still know a translated complication by its English name", () => {
  const item = translate("Item", named("Item", "Leg shot"), { name: "Beinschuss" });
  expect([item.name, complicationId(item, [])]).toEqual(["Beinschuss", "Leg shot"]);
});

/** The figures of a few fights of a ready encounter, with every compendium document put through `change`. */
async function played(page, change) {
  const { game, map, party, cast } = change("JournalEntryPage", page).system;
  const entries = [...party.map((hero) => ({ ...hero, side: "heroes" })), ...cast].map(
    ({ actor: uuid, side, copies, area }) => {
      const { name, type, system, items } = change(
        "Actor",
        everyOf("Actor").find(({ _id }) => uuid.endsWith(`.${_id}`)),
      );
      return { actor: { name, type, system, items }, side, copies, ...(area && { area }) };
    },
  );
  const result = await forecast({ game, cast: entries, ...(game === "pool" && { map }) }, { fights: 3, workers: 0 });
  return stringsIn(result).filter((each) => typeof each === "number");
}

test("every ready encounter plays the same when all is translated", async () => {
  for (const { name, pages } of packOf("encounters").documents) {
    const english = await played(pages[0], (_, data) => data);
    expect(await played(pages[0], (type, data) => translateAll(type, data, disguised)), name).toEqual(english);
  }
});
