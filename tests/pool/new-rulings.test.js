import { expect, test } from "vitest";
import { WorldReader } from "../../module/engine";
import { GAMES } from "../../module/games";
import { checkedRulings } from "../../module/games/schema";
import { poolFor } from "../../module/games/pool/dice-pool";
import { actionPenalty, fateOf } from "../../module/games/pool/status";
import { traitOf } from "../../module/games/pool/traits";
import { faces, PoolGame } from "./support";

const under = (game, pool) => new WorldReader(game.world(), checkedRulings({ pool }));

test.each([
  ["dead", { dead: true }, "dead"],
  ["doomed", { doomed: true }, "doomed"],
  ["dying", {}, "well"],
])("P19: with the Mortal Wound raised from 4 to 6, one who was %s", (_, mortal, fate) => {
  const game = new PoolGame();
  const ann = game.get(game.add("Ann", { wounds: { value: 4 }, mortal }));
  expect(fateOf(ann, under(game, { mortalWound: 6 }))).toBe(fate);
});

test("one who died before it was raised stays dead with more wounds, and lives again with fewer", () => {
  const game = new PoolGame({ mortalWound: 6 });
  const ann = game.get(game.add("Ann", { wounds: { value: 4 }, mortal: { dead: true } }));
  expect(GAMES.pool.afterEdit(ann, { wounds: { value: 5 } }, game.reader()).mortal).toBeUndefined();
  const out = GAMES.pool.markers.find(({ id }) => id === "out");
  expect(out.toggle(ann, false, game.reader())).toMatchObject({ wounds: { value: 3 }, mortal: { dead: false } });
});

test("P20: a minor character who is killed in a Gritty game is still dead in a Cinematic one", async () => {
  const game = new PoolGame({ genre: "gritty" });
  const [struck, typed] = [
    game.add("Struck", { rank: "minor" }),
    game.add("Typed", { rank: "minor", wounds: { value: 1 } }),
  ];
  await game.do("attack", { actor: game.add("Bo"), targets: [struck] }, [faces(3, 6), faces(4, 4)]);
  const cinematic = under(game, { genre: "cinematic" });
  game.edit(typed, { system: GAMES.pool.afterNewRulings(game.get(typed), game.reader(), cinematic) });
  expect([struck, typed].map((uuid) => fateOf(game.get(uuid), cinematic))).toEqual(["dead", "dead"]);
});

test("C15: with the harm limit raised from 6 to 10, one who was out stays out, and nobody else is touched", () => {
  const game = new PoolGame();
  const raised = new WorldReader(game.world(), checkedRulings({ cards: { harmLimit: 10 } }));
  const patches = [5, 6, 10].map((value) => {
    const character = game.get(game.character("cards", `Harm${value}`, { harm: { physical: { value } } }));
    return GAMES.cards.afterNewRulings(character, game.reader(), raised);
  });
  expect(patches).toEqual([undefined, { conditions: { out: true } }, undefined]);
});

test("a minor character who was stabilized is not killed by a harsher genre", () => {
  const game = new PoolGame({ genre: "gritty" });
  expect(game.fate(game.add("Goon", { rank: "minor", wounds: { value: 1 }, mortal: { stable: true } }))).toBe("stable");
});

test("P19: with the Mortal Wound lowered to 4, five wounds cost 4D", () => {
  const game = new PoolGame({ genre: "epic" });
  const [ann, world] = [game.get(game.add("Ann", { wounds: { value: 5 } })), game.reader()];
  expect(actionPenalty(ann, world)).toBe(4);
  expect(poolFor(world, ann, { trait: traitOf(world, ann, { skill: "fighting" }) }).dice).toBe(6 - 4);
});

test.each([
  ["major", 3, "minor", 0],
  ["minor", 0, "major", 5],
  ["minor", 7, "major", 7],
])("P1: a %s character with %i Drama who becomes %s has %i", (from, drama, rank, after) => {
  const game = new PoolGame({ majorDrama: 5 });
  const ann = game.get(game.add("Ann", { rank: from, drama }));
  expect(GAMES.pool.afterEdit(ann, { rank }, game.reader())).toEqual({ drama: after });
});
