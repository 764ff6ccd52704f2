import fc from "fast-check";
import { expect, test } from "vitest";
import english from "../../lang/en/rules/character-text.json" with { type: "json" };
import { propertiesOf } from "../../module/games/character-text/properties";
import { readCharacters } from "../../module/games/character-text/read";
import { Vocabulary } from "../../module/games/character-text/vocabulary";
import { wholeActor } from "../../module/games/whole-actor";
import { writeCharacter } from "../../module/games/character-text/write";
import { textToHtml } from "../../module/games/common/text-to-html";
import { formatCharacter, parseCharacters } from "../../module/games/rules";
import { ACTOR_FIELDS, checkedRulings, ITEM_FIELDS, ITEM_TYPES } from "../../module/games/schema";
import bundled from "../../packs/items.json" with { type: "json" };
import { actorOf, actorsOf, RAT, VANE, withoutIds } from "./support.js";

/** `TEXT_RUNS=5000` tries more. */
const runs = (usual) => ({ seed: 18, numRuns: Number(process.env.TEXT_RUNS ?? usual) });
const RULINGS = checkedRulings({});

const WORDS = Object.entries(english).flatMap(([key, list]) => (key.includes(".Word.") ? list.split(", ") : []));
const MARKS = [
  ...'()[]"“\\,;:.|*_#->×+\n\n\t ',
  "\r\n",
  "2",
  "3D",
  "+1",
  "-2",
  "99",
  "x3",
  "(minor)",
  "(named)",
  "Notes:",
];
const piece = fc.oneof(
  fc.constantFrom(...WORDS),
  fc.constantFrom(...bundled.map(({ name }) => name)),
  fc.constantFrom(...MARKS),
  fc.string({ unit: "grapheme", maxLength: 4 }),
);
const soup = (maxLength) =>
  fc
    .tuple(fc.array(piece, { maxLength, size: "max" }), fc.constantFrom(" ", " ", ", ", ""))
    .map(([pieces, gap]) => pieces.join(gap));
const name = fc.oneof(piece, soup(3)).filter((each) => each.trim());

/** Any value that a field can store, in the parts that a text carries. */
function valueOf(field) {
  if (field.fields) {
    const properties = propertiesOf(field.fields).filter(({ path }) => path !== "deck.cards");
    const values = fc.record(
      Object.fromEntries(
        properties.map(({ path, field: each }) => [
          path,
          path === "tactic" ? fc.oneof(fc.constantFrom("coward", "fair"), name) : valueOf(each),
        ]),
      ),
      {
        requiredKeys: [],
      },
    );
    return values.map((flat) => {
      const data = {};
      for (const [path, value] of Object.entries(flat)) {
        const keys = path.split(".");
        keys.slice(0, -1).reduce((at, key) => (at[key] ??= {}), data)[keys.at(-1)] = value;
      }
      return data;
    });
  }
  if (field.element) return fc.array(valueOf(field.element), { maxLength: 3 });
  if (field.choices) return fc.constantFrom(...field.choices);
  if (field.range) return fc.integer(field.range).filter((value) => value || field.range.min !== -4);
  if (field.isRichText) return fc.oneof(soup(8).map(textToHtml), soup(4));
  return typeof field.initial() === "boolean" ? fc.boolean() : soup(3);
}

const cards = fc.array(valueOf(ITEM_FIELDS.deck.cards.element), { maxLength: 4 });
const deck = fc.oneof(
  cards.map((list) => list.map((card, at) => ({ ...card, id: `c${at}` }))),
  fc.constantFrom(...bundled.flatMap(({ system }) => (system.cards ? [system.cards] : []))),
);

function anyActor(type) {
  const made = ITEM_TYPES[type].map((each) =>
    fc.record({ name, type: fc.constant(each), system: valueOf({ fields: ITEM_FIELDS[each] }) }),
  );
  const known = fc.constantFrom(...bundled.filter((item) => ITEM_TYPES[type].includes(item.type)));
  const system = fc
    .tuple(valueOf({ fields: ACTOR_FIELDS[type] }), fc.option(deck))
    .map(([own, list]) => (type === "cards" && list ? { ...own, deck: { cards: list } } : own));
  return fc.record({
    name,
    type: fc.constant(type),
    system,
    items: fc.array(fc.oneof(known, ...made), { maxLength: 5 }),
  });
}

test.each(["pool", "cards"])("any two characters of %s read back the same", { timeout: 600_000 }, (game) => {
  const property = fc.property(fc.array(anyActor(game), { minLength: 1, maxLength: 2 }), (actors) => {
    const text = actors.map((actor) => formatCharacter(actor)).join("\n\n");
    const expected = actors.map((actor) => withoutIds(wholeActor(actor, RULINGS)));
    expect(actorsOf(text, game).map(withoutIds), text).toEqual(expected);
    expect(actorsOf(text).map(withoutIds), text).toEqual(expected);
  });
  fc.assert(property, runs(40));
});

test("any text gives characters who can be stored and written, and quotes only its own words", () => {
  const letters = (text) => text.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");
  const property = fc.property(soup(30), fc.constantFrom("pool", "cards"), (text, game) => {
    for (const { actor, unread, problems } of parseCharacters(text, { game })) {
      expect(actor.type).toBe(game);
      expect(withoutIds(actorOf(formatCharacter(actor), game))).toEqual(withoutIds(actor));
      expect(problems).toHaveLength(unread.length);
      for (const words of unread) expect(letters(text)).toContain(letters(words).slice(0, 3));
      expect(problems.join()).not.toContain("PNP.");
    }
  });
  fc.assert(property, runs(150));
});

test("every field and every choice has a word", () => {
  const wordsOf = (fields) =>
    propertiesOf(fields).flatMap(({ word, field }) => [
      word,
      ...(field.choices ?? []),
      ...wordsOf(field.element?.fields ?? {}),
    ]);
  const owned = Object.values(ITEM_TYPES).flatMap((types) => types.map((type) => ITEM_FIELDS[type]));
  const ids = [...Object.values(ACTOR_FIELDS), ...owned].flatMap(wordsOf);
  expect(ids.filter((id) => !english[`PNP.Text.Word.${id}`])).toEqual([]);
});

test("in another language, its words are read and written, and the English ones are not", () => {
  const shifted = (words) =>
    words.replace(/[a-z]/gi, (letter) => String.fromCharCode(letter.toLowerCase().charCodeAt(0) + 0x3cf));
  const items = bundled.map((item) => ({ ...item, origin: "bundled" }));
  const foreign = new Vocabulary((key) => shifted(english[key]), items, RULINGS);
  for (const actor of actorsOf(`${RAT}, Drama 2, tactic Brute\n${VANE}, 2 turns`)) {
    const text = writeCharacter(actor, foreign);
    expect(text).not.toMatch(/might|minor|named|weapons|heavy|turns|brute/i);
    expect(readCharacters(text, foreign)).toMatchObject([{ actor: withoutIds(actor), problems: [] }]);
  }
  const [read] = readCharacters(
    `Rat (${shifted("minor")}): ${shifted("Might 4, Fighting 3, big club")}, Will 5`,
    foreign,
    "pool",
  );
  expect(read.actor.system).toMatchObject({ rank: "minor", attributes: { might: 4, will: 2 } });
  expect(read.totals).toEqual({ defense: 3, toughness: 4 });
  expect(read.actor.items.map(({ type }) => type)).toEqual(["skill", "weapon", "skill"]);
});
