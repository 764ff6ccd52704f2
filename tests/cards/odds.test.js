import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { cardGame } from "../../module/games/cards";
import { attack } from "../../module/games/cards/actions/attack";
import { attackArgs } from "../../module/games/cards/attack/args";
import { asPlayersSee, attackChance } from "../../module/games/cards/attack/odds";
import { previewComplications } from "../../module/games/cards/attack/pricing";
import { attackProfile } from "../../module/games/cards/attack/profile";
import { standardDeck } from "../../module/games/cards/rules/deck";
import { Simulation } from "../../module/sim";
import { bow, CardGame, cardsOf, sword } from "./support";

/** The chance that the dialog shows against the last of `targets`. */
function shownChance(game, actor, targets, more = {}, seen = (target) => target) {
  const world = game.reader();
  const args = v.parse(attackArgs, { actor, targets, ...more });
  const attacker = game.get(actor);
  const attempt = { attacker, targets: targets.map((each) => game.get(each)), args, byGM: false };
  attempt.profile = attackProfile(world, attacker, args);
  const complications = previewComplications(world, attempt);
  return attackChance(world, attempt, complications, seen(attempt.targets.at(-1)), targets.length - 1, seen);
}

describe("odds", () => {
  const deck = (results, out = []) => ({ deck: { cards: cardsOf(results), out } });

  it("come from the cards left in both decks, with and without a complication", () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [], deck([4, 2, 1, -1], ["c0"]));
    const vex = game.foe("Vex", [], deck([1, -1, 4], ["c2"]));
    // Of six pairs, +2 beats both and +1 beats −1. Bumped to +2 and +1, only +2 against +1 hits.
    expect(shownChance(game, ann, [vex])).toBeCloseTo(3 / 6, 12);
    expect(shownChance(game, ann, [vex], { complications: [{ id: "disarm" }] })).toBeCloseTo(1 / 6, 12);
  });

  it("reveal nothing about a hidden deck", () => {
    const game = new CardGame();
    const ann = game.hero("Ann", [3, 2, 1]);
    const foes = [game.foe("Ace", [], deck([4])), game.foe("Dud", [], { ...deck([-4]), standingDefense: "dodge" })];
    expect(shownChance(game, ann, [foes[0]], {}, asPlayersSee)).toBe(
      shownChance(game, ann, [foes[1]], {}, asPlayersSee),
    );
    expect(shownChance(game, ann, [foes[0]])).toBe(0);
  });

  it("K10: against the second target of a sweep tell a player nothing of the first one's deck", () => {
    const game = new CardGame();
    const [ann, last] = [game.hero("Ann", [3]), game.foe("Last")];
    const firsts = [game.foe("Ace", [], deck([4])), game.foe("Dud", [], deck([-4]))];
    const [pastAce, pastDud] = firsts.map((first) => shownChance(game, ann, [first, last], {}, asPlayersSee));
    expect(pastAce).toBeGreaterThan(0);
    expect([pastAce, shownChance(game, ann, [firsts[0], last])]).toEqual([pastDud, 0]);
  });

  it("of Parry, Dodge and a repull are on the card, for their own character's player", async () => {
    const game = new CardGame();
    const cards = [{ combat: -1, physical: 2 }, { combat: 3, physical: 3 }, -2, { combat: -3, physical: 2 }];
    const ann = game.hero("Ann", [], { ...deck(cards), standingDefense: "ask" });
    const card = await game.attack(game.foe("Vex", [2]), ann);
    expect(game.view(card, "Ann").questions[0].options.map(({ odds }) => odds)).toEqual([1 / 4, 3 / 4]);
    await game.answer(card, "parry", "Ann");
    const { pulls } = game.view(card, "Ann").lines.find((line) => line.pulls);
    expect(cardGame.repullOdds(pulls[1], pulls, game.reader())).toBe(1 / 3);
  });

  it("are left off the card when the GM turns them off", async () => {
    const game = new CardGame({ preferences: { showOdds: false } });
    const card = await game.attack(game.foe("Vex", [2]), game.hero("Ann", [], { standingDefense: "ask" }));
    expect(card.questions[0].options.map(({ odds }) => odds)).toEqual([undefined, undefined]);
  });

  const partlySpent = { deck: { cards: standardDeck(), out: ["s1", "s2", "s9", "s14", "s21"] } };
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
  ])("match seeded runs of %s", (_, hero, foe, args, count) => {
    const game = new CardGame();
    const targets = [game.foe("Zog", [], partlySpent), game.foe("Vex", [], { ...partlySpent, ...foe })].slice(-count);
    const actor = game.hero("Ann", [], { ...partlySpent, ...hero });
    const runs = 800;
    let hits = 0;
    for (let seed = 0; seed < runs; seed++) {
      const simulation = new Simulation({ seed });
      for (const [uuid, character] of game.entities) simulation.world.entities.set(uuid, character);
      simulation.submit({ kind: attack.kind, args: { actor, targets, ...args } }, { byGM: false });
      hits += Number(simulation.world.read(targets.at(-1)).system.harm.physical.value > 0);
    }
    const chance = shownChance(game, actor, targets, args);
    expect(Math.abs(hits / runs - chance)).toBeLessThan(3 * Math.sqrt((chance * (1 - chance)) / runs));
  });
});
