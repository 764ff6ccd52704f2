import { expect, test } from "vitest";
import { PoolGame, skill, weapon } from "../pool/support";

const goon = (fighting = 2, might = 2) => ({
  rank: "minor",
  attributes: { might },
  items: [skill("Fighting", fighting)],
});

/** Isaude Verrin's numbers: 8 dice to hit and 4 for damage. */
async function fencerAgainst(foes, preferences) {
  const game = new PoolGame({}, preferences);
  const items = [skill("Fighting", 4), weapon("Rapier", "melee")];
  const actor = game.add("Fencer", { owner: "ann", attributes: { finesse: 4 }, items });
  const uuids = foes.map((foe, index) => game.add(`Foe ${index}`, foe));
  await game.begin([actor, ...uuids]);
  const preview = (knows, name = "attack") => game.preview(name, { actor, targets: [uuids[0]] }, knows);
  return { game, actor, uuids, preview, figures: (knows) => preview(knows).byActions.map(({ expected }) => expected) };
}

/** The chance of each number of successes, from the faces of a d6. It shares no code with the rules. */
function successes(dice) {
  if (dice <= 0) return [1];
  const chances = Array(2 * dice + 1).fill(0);
  for (const [count, chance] of successes(dice - 1).entries())
    for (const face of [0, 0, 0, 1, 1, 2]) chances[count + face] += chance / 6;
  return chances;
}

/** The wounds expected from some attacks on a queue of equal foes, by going through every result in turn. */
function woundsFrom(attacks, dice, { foes, rating, limit }) {
  const damage = successes(dice).map((_, hits) => successes(4 + hits - rating));
  let states = new Map([["0 0", 1]]);
  for (let left = attacks; left > 0; left--) {
    const next = new Map();
    const add = (key, chance) => next.set(key, (next.get(key) ?? 0) + chance);
    for (const [key, before] of states) {
      const [total, stunned] = key.split(" ").map(Number);
      for (const [hits, toHit] of successes(dice).entries()) {
        for (const [rolled, chance] of damage[hits].entries()) {
          const room = limit - (total % limit);
          const wounds = Math.min(room, rolled - rating + stunned);
          const isHarmless = hits < rating || rolled < rating || total === foes * limit;
          add(isHarmless ? key : `${total + wounds} ${Number(wounds < room)}`, before * toHit * chance);
        }
      }
    }
    states = next;
  }
  return [...states].reduce((sum, [key, chance]) => sum + parseInt(key) * chance, 0);
}

test("the fencer drops 0.8, 1.6, 2.2 and 2.6 goons with one to four actions, and the table reaches past the best", async () => {
  const { preview, figures } = await fencerAgainst(Array(8).fill(goon()));
  expect(
    figures()
      .slice(0, 4)
      .map((each) => each.toFixed(1)),
  ).toEqual(["0.8", "1.6", "2.2", "2.6"]);
  const exact = [1, 2, 3, 4, 5, 6, 7, 8].map((count) => woundsFrom(count, 9 - count, { foes: 8, rating: 2, limit: 1 }));
  const best = exact.indexOf(Math.max(...exact)) + 1;
  expect(preview().advice).toMatchObject({ measure: "putOut", best });
  expect(figures()).toEqual(exact.slice(0, best + 1).map((each) => expect.closeTo(each, 10)));
});

test("against major characters it counts wounds, up to each one's Mortal Wound", async () => {
  const { preview } = await fencerAgainst([{}, {}]);
  const { advice, byActions } = preview();
  expect(advice.measure).toBe("wounds");
  for (const { actions, expected } of byActions)
    expect(expected).toBeCloseTo(woundsFrom(actions, 9 - actions, { foes: 2, rating: 3, limit: 4 }), 10);
});

test("only enemies who are up, seen and in reach count", async () => {
  const others = [{ hidden: true }, { wounds: { value: 1 } }, { owner: "bo" }, {}];
  const { game, actor, uuids, figures } = await fencerAgainst([
    goon(),
    ...others.map((each) => ({ ...goon(), ...each })),
  ]);
  expect(figures()[2]).toBeCloseTo(woundsFrom(3, 6, { foes: 2, rating: 2, limit: 1 }), 10);
  const area = (id) => ({ id, name: id, visibility: null, hidden: false, complications: [], effects: [], hazards: [] });
  game.edit(game.combat, { system: { map: { areas: [area("a"), area("b")] } } });
  for (const uuid of [actor, ...uuids]) game.place(uuid, Number(uuid === uuids.at(-1)));
  expect(figures()[2]).toBeCloseTo(woundsFrom(3, 6, { foes: 1, rating: 2, limit: 1 }), 10);
});

test("a player who may not know the ratings gets the figures for those that the dialog names", async () => {
  const { game, actor, preview, figures } = await fencerAgainst([goon(5, 1), goon(1, 5), goon(4, 4)]);
  const onlyOwn = (uuid) => uuid === actor;
  expect(figures(onlyOwn)[2]).toBeCloseTo(woundsFrom(3, 6, { foes: 3, rating: 2, limit: 1 }), 10);
  const said = (knows) =>
    preview(knows)
      .advice.assumptions.map((each) => game.localize(each))
      .join();
  expect(said(onlyOwn)).toContain("Defense and Toughness 2 for a minor character");
  expect(said()).not.toContain("Toughness");
});

test("in a clash, an attack that would have moved on is wasted", async () => {
  const { game, figures } = await fencerAgainst(Array(8).fill(goon()));
  await game.submit({ kind: "pool.clash" }, { fight: game.combat, round: 1, clash: true });
  expect(figures()[2]).toBeCloseTo(3 * woundsFrom(1, 6, { foes: 1, rating: 2, limit: 1 }), 10);
});

test("other rolls count their passes, a long table skips to its best, and nothing shows with the odds off", async () => {
  const { game, actor } = await fencerAgainst([goon()]);
  const { byActions, advice } = game.preview("roll", { actor, skill: "Fighting", bonus: 8 });
  // One success is needed, and each die misses half the time. Thirteen rolls of 4 dice pass 12.19 times, and fourteen of 3 pass 12.25.
  expect(byActions.map(({ actions }) => actions)).toEqual([1, 2, 3, 13, 14, 15]);
  expect([advice.best, byActions[4].expected]).toEqual([14, expect.closeTo(12.25, 10)]);

  const { preview } = await fencerAgainst([goon()], { showOdds: false });
  expect(preview().advice).toBeUndefined();
  expect(preview().byActions).toEqual([1, 2, 3].map((actions) => ({ actions, dice: 9 - actions })));
});
