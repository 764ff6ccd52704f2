import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { attackArgs } from "../../module/games/cards/attack/args";
import { asPlayersSee, attackChance } from "../../module/games/cards/attack/odds";
import { mixLeft, priceComplications } from "../../module/games/cards/attack/pricing";
import { attackProfile } from "../../module/games/cards/attack/profile";
import { standardDeck } from "../../module/games/cards/rules/deck";
import { seeded } from "../../tools/soak/random.mjs";
import { bow, CardGame, cardsOf, sword } from "./support";

/** The chance that the dialog shows against the last of `targets`. */
function shown(game, actor, targets, more = {}, seen = (target) => target) {
  const stage = game.reader();
  const args = v.parse(attackArgs, { actor, targets, ...more });
  const attacker = game.get(actor);
  const attempt = { attacker, targets: targets.map((each) => game.get(each)), args, byGM: false };
  attempt.blow = attackProfile(stage, attacker, args);
  const costed = priceComplications(stage, attempt, args.offsets).priced.map((each) => ({
    ...each,
    mix: mixLeft(each),
  }));
  return attackChance(stage, attempt, costed, seen(attempt.targets.at(-1)), targets.length - 1);
}

describe("odds", () => {
  const deck = (results, out = []) => ({ deck: { cards: cardsOf(results), out } });

  it("come from the cards left in both decks, with and without a complication", () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [], deck([4, 2, 1, -1], ["c0"]));
    const vex = game.foe("Vex", [], deck([1, -1, 4], ["c2"]));
    // Of six pairs, +2 beats both and +1 beats −1. Bumped to +2 and +1, only +2 against +1 hits.
    expect(shown(game, ann, [vex])).toBeCloseTo(3 / 6, 12);
    expect(shown(game, ann, [vex], { complications: [{ id: "disarm" }] })).toBeCloseTo(1 / 6, 12);
  });

  it("say nothing of a hidden deck", () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [3, 2, 1]);
    const foes = [game.foe("Ace", [], deck([4])), game.foe("Dud", [], { ...deck([-4]), standingDefense: "dodge" })];
    expect(shown(game, ann, [foes[0]], {}, asPlayersSee)).toBe(shown(game, ann, [foes[1]], {}, asPlayersSee));
    expect(shown(game, ann, [foes[0]])).toBe(0);
  });

  it("of Parry, Dodge and a repull are on the card, for their own character's player", async () => {
    const game = new CardGame();
    const cards = [{ combat: -1, physical: 2 }, { combat: 3, physical: 3 }, -2, { combat: -3, physical: 2 }];
    const ann = game.hero("Ann", [], { ...deck(cards), standingDefense: "ask" });
    const card = await game.attack(game.foe("Vex", [2]), ann);
    expect(game.view(card, "Ann").questions[0].options.map(({ odds }) => odds)).toEqual([1 / 4, 3 / 4]);
    await game.answer(card, "parry", "Ann");
    const { pulls } = game.view(card, "Ann").lines.find((line) => line.pulls);
    expect(pulls.map(({ betterOdds }) => betterOdds)).toEqual([undefined, 1 / 3]);
  });

  it("are left off the card when the GM turns them off", async () => {
    const game = new CardGame({ preferences: { showOdds: false } });
    const card = await game.attack(game.foe("Vex", [2]), game.hero("Ann", [], { standingDefense: "ask" }));
    expect([card.questions[0].options[0].odds, game.pulls(card)[0].betterOdds]).toEqual([undefined, undefined]);
  });

  const worn = { deck: { cards: standardDeck(), out: ["s1", "s2", "s9", "s14", "s21"] } };
  it.each([
    ["a plain attack on the likelier defense", { items: [sword] }, { standingDefense: "likelier" }, {}, 1],
    [
      "a disarm on a large foe",
      { conditions: { aided: 1 } },
      { size: "large" },
      { complications: [{ id: "disarm" }] },
      1,
    ],
    ["the second target of a sweep", {}, { conditions: { disabled: true } }, {}, 2],
    ["a shot into melee", { items: [bow] }, { conditions: { engaging: ["Actor.Zog"] } }, {}, 1],
  ])("match seeded runs of %s", async (_, hero, foe, args, count) => {
    const random = seeded(6);
    const setUp = () => {
      const game = Object.assign(new CardGame(), { randomly: random });
      const targets = [game.foe("Zog", [], worn), game.foe("Vex", [], { ...worn, ...foe })].slice(-count);
      return { game, ann: game.hero("Ann", [], { ...worn, ...hero }), targets };
    };
    const runs = 800;
    let hits = 0;
    for (let run = 0; run < runs; run++) {
      const { game, ann, targets } = setUp();
      await game.attack(ann, targets, args);
      hits += Number(game.harm(targets.at(-1)) > 0);
    }
    const { game, ann, targets } = setUp();
    const chance = shown(game, ann, targets, args);
    expect(Math.abs(hits / runs - chance)).toBeLessThan(3 * Math.sqrt((chance * (1 - chance)) / runs));
  });
});
