import { expect, test } from "vitest";
import { playFight } from "../../module/sim";

const against = (actor, more) => ({
  game: "pool",
  cast: [
    { actor: { name: "Ann" }, side: "heroes", tactic: "plain" },
    { actor: { name: "Bo", ...actor }, side: "foes", tactic: "plain" },
  ],
  ...more,
});

const withItem = (item) => against({ items: [{ name: "Hat", type: "gear" }, item] });
const withCards = (...cards) => against({ system: { deck: { cards } } }, { game: "cards" });

test.each([
  [against({}, { rulings: { genre: "epic" } }), "rulings has no “genre”. It can have: pool, cards"],
  [against({}, { rulings: { pool: { gnere: "epic" } } }), "rulings.pool has no “gnere”"],
  [against({}, { map: { areas: [{ id: "a", hiden: true }] } }), "map.areas[0] has no “hiden”"],
  [against({ rank: "minor" }), "cast[1].actor has no “rank”. It can have: name, type, system, items, activeEffects."],
  [against({ system: { might: 4 } }), "cast[1].actor.system has no “might”"],
  [against({ system: { attributes: { might: 40 } } }), "cast[1].actor.system.attributes.might must be from 0 to 20"],
  [against({ system: "minor" }), "cast[1].actor.system must be an object"],
  [withItem({ name: "Fighting", type: "skill", rating: 3 }), "cast[1].actor.items[1] has no “rating”"],
  [withItem({ type: "weapon" }), "cast[1].actor.items[1].name must be given"],
  [withItem({ name: "Axe", type: "axe" }), "cast[1].actor.items[1].type must be one of skill"],
  [
    withItem({ name: "Mail", type: "armor", system: { modifiers: [{}, { target: "tough" }] } }),
    "cast[1].actor.items[1].system.modifiers[1].target must be one of defense",
  ],
  [withCards({ id: "a" }, { id: "b", combat: 0 }), "cast[1].actor.system.deck.cards[1].combat: A card has no result"],
  [withCards({ id: "a" }, { id: "a" }), "cast[1].actor.system.deck.cards: "],
])("a mistake in what is written out is refused with its whole path: %#", async (encounter, message) => {
  await expect(playFight(encounter)).rejects.toThrow(message);
});

test("what Foundry adds to an exported actor changes nothing", async () => {
  const sword = { name: "Sword", type: "weapon" };
  const added = { img: "a.svg", effects: [], folder: null, flags: {}, system: { format: 2 } };
  const exported = { ...added, prototypeToken: { name: "Bo" }, items: [{ ...sword, ...added, sort: 0 }] };
  const expected = await playFight(against({ items: [sword] }));
  expect(await playFight(against(exported))).toEqual(expected);
  expect(await playFight(against({ ...exported, _stats: {}, keyOfALaterFoundry: 1 }))).toEqual(expected);
});
