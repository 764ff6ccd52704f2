import { describe, expect, test } from "vitest";
import { RULES_ENGLISH } from "../../module/engine/english";
import { editsFor, readCharacters, Vocabulary, wholeActor, writeCharacter } from "../../module/games/character-text";
import { checkedRulings } from "../../module/games/schema";
import { forecast, playFight } from "../../module/sim";
import bundled from "../../packs/items.json" with { type: "json" };
import { actorOf, RAT, VANE, withoutIds } from "./support.js";

function worldWith(items, rulings = {}) {
  const all = [
    ...items.map((item) => ({ origin: "world", ...item })),
    ...bundled.map((item) => ({ ...item, origin: "bundled" })),
  ];
  return new Vocabulary((key) => RULES_ENGLISH.get(key), all, checkedRulings(rulings));
}

describe("in a world with items of its own", () => {
  const pistol = (dice) => ({ name: "Pistol", type: "weapon", system: { kind: "powered", dice } });
  const world = worldWith([pistol(7), { name: "Colt 45", type: "weapon", system: { area: true } }], {
    pool: { majorDrama: 5 },
  });

  test("they come before the compendiums', and the world's Drama is the start", () => {
    const [{ actor }] = readCharacters("Kid (major): pistol, Colt 45", world, "pool");
    expect(actor).toMatchObject({
      system: { drama: 5 },
      items: [{ system: { dice: 7 } }, { name: "Colt 45", system: { area: true } }],
    });
  });

  test("a copy reads the same there and in a world without them", () => {
    const [{ actor }] = readCharacters("Kid (major): pistol, Colt 45", world, "pool");
    const text = writeCharacter(actor, world);
    expect(withoutIds(actorOf(text))).toEqual(withoutIds(actor));
    expect(withoutIds(readCharacters(text, world)[0].actor)).toEqual(withoutIds(actor));
  });

  test("two different ones with one name are asked about, and two that are alike are not", () => {
    const reasons = (items) =>
      readCharacters("Kid (major): Pistol", worldWith(items), "pool")[0].problems.map(({ reason }) => reason.key);
    expect(reasons([pistol(7), pistol(6)])).toEqual(["PNP.Text.Bad.SeveralItems"]);
    expect(reasons([pistol(7), pistol(7)])).toEqual([]);
  });
});

describe("an edit of the text", () => {
  const world = worldWith([]);
  /** Opens a character as text, and saves it after `change`, once the stored character has become `now`. */
  function edits(source, change, now = (stored) => stored) {
    const stored = { ...source, items: source.items.map((item, at) => ({ ...item, _id: `i${at}` })) };
    const edited = actorOf(change(writeCharacter(stored, world)), source.type);
    const ids = stored.items.map(({ _id }) => _id);
    return editsFor(wholeActor(stored, world.rulings), ids, edited, now(structuredClone(stored)), () => "fresh");
  }
  const NOTHING = { update: {}, created: [], updated: [], deleted: [] };

  test.each([RAT, VANE, "Vane (named): deck Duelist, tactic Coward"])("that changes nothing writes nothing", (text) => {
    expect(edits(actorOf(text), String)).toEqual(NOTHING);
  });

  test("writes what was changed, and leaves a wound that was taken meanwhile", () => {
    const change = (text) =>
      text
        .replace("Might 2", "Might 4")
        .replace("Stealth 3", "Stealth 1")
        .replace("Club", "Rapier")
        .replace("Dock", "Wharf");
    const wounded = (stored) => ({ ...stored, system: { ...stored.system, wounds: { value: 1 } } });
    expect(edits(actorOf(RAT), change, wounded)).toEqual({
      update: { name: "Wharf rat", "system.attributes.might": 4 },
      updated: [{ _id: "i1", "system.rating": 1 }],
      created: [2],
      deleted: ["i2"],
    });
  });

  test("brings back an item that was deleted meanwhile only if it changes it", () => {
    const change = (text) => text.replace("Stealth 3", "Stealth 1").replace("Club, ", "");
    expect(edits(actorOf(RAT), change, (stored) => ({ ...stored, items: [] }))).toEqual({ ...NOTHING, created: [1] });
  });

  test("keeps the ids of cards, and what effects have done meanwhile", () => {
    const actor = actorOf(`${VANE}\nEffect "Slowed" (until rounds, rounds 2)\nEffect "Dazed"\nEffect "Cold"`);
    actor.system.deck.cards = [1, 2].map((combat) => ({
      id: `k${combat}`,
      name: "",
      combat,
      physical: 1,
      social: 1,
      mental: 1,
    }));
    const change = (text) =>
      text
        .replace("Combat 1", "Combat 3")
        .replace("rounds 2", "rounds 4")
        .replace(/Effect "Cold"\n/, "");
    const later = (stored) => {
      const [slowed, , cold] = stored.system.effects;
      stored.system.effects = [{ ...slowed, fight: "Combat.a", round: 3 }, cold, { id: "late", name: "On fire" }];
      return stored;
    };
    expect(edits(actor, change, later).update).toMatchObject({
      "system.deck.cards": [{ id: "fresh", combat: 3 }, { id: "k2" }],
      "system.effects": [{ name: "Slowed", rounds: 4, fight: "Combat.a", round: 3 }, { id: "late" }],
    });
  });
});

describe("an encounter", () => {
  const hero = { actor: actorOf("Pip (major): Fighting 3, Rapier"), side: "heroes" };
  const against = (actor, more) => ({ game: "pool", cast: [hero, { actor, side: "foes", ...more }] });

  test("plays a character who is given as text as it does their data", async () => {
    const asData = await playFight(against(actorOf(RAT), { copies: 2 }), { seed: 4 });
    expect(await playFight(against(RAT.replace("rat", "rat x2")), { seed: 4 })).toEqual(asData);
    expect(asData.log.join()).toContain("Dock rat 2");
  });

  test.each([
    [
      "Goon (minor): Might 99, Finess 2",
      /cast\[1\]\.actor.*Line 1, “Might 99”: Might must be from 0 to 20, not 99\. More .*: 1\./,
    ],
    [`${RAT}\nGoon (minor): Club`, /takes one character, and the text has 2: Dock rat, Goon/],
  ])("refuses %j", async (text, message) => {
    await expect(forecast(against(text), { fights: 1, workers: 0 })).rejects.toThrow(message);
  });
});
