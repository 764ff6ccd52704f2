import { expect, test } from "vitest";
import { renamedSkill } from "../../module/games";
import { diceLines, faces, modifier, PoolGame, skill, talent } from "./support";

const quiet = talent("Quiet", modifier("skill", 2, { skill: "Stealth" }));

/** A skill as it is stored after being given each of some names in turn. */
function renamed(first, ...names) {
  const start = { name: first, system: { countsAs: "own", formerNames: [] } };
  const { name, system } = names.reduce(
    (was, name) => ({ name, system: { ...was.system, ...renamedSkill(was, name) } }),
    start,
  );
  return skill(name, 1, { ...system, id: "mine" });
}

function dice(items, args) {
  const game = new PoolGame();
  return game.preview("roll", { actor: game.add("Ann", { items }), ...args }).pool.dice;
}

test("K23: a Talent's bonus follows its skill through renames, and the first name still rolls it", () => {
  const items = [renamed("Stealth", "Sneaking", "Skulking"), quiet];
  expect(["mine", "Skulking", "stealth "].map((name) => dice(items, { skill: name }))).toEqual(
    Array(3).fill(3 + 1 + 2),
  );
});

test("a former name gives way to a skill that has it now", () => {
  const items = [renamed("Stealth", "Cooking"), skill("Stealth", 0), quiet];
  expect([dice(items, { skill: "Cooking" }), dice(items, { skill: "Stealth" })]).toEqual([3 + 1, 3 + 0 + 2]);
});

test("a skill that was Fighting by its name alone is still Fighting under another", () => {
  expect(renamed("Fighting", "Brawling")).toMatchObject({ countsAs: "fighting", formerNames: [] });
  expect(renamed("Fighting", "Healing")).toMatchObject({ countsAs: "own" });
  expect(renamed("Stealth", "Sneaking", "Stealth").formerNames).toEqual(["Sneaking"]);
});

test("P1: a skill that is asked for is rolled untrained, with a Talent's bonus, but a bare unknown name is refused", async () => {
  const game = new PoolGame();
  const args = { actor: game.add("Ann", { items: [quiet] }), skill: "Stealth" };
  await expect(game.do("roll", args)).rejects.toThrow("no skill called “Stealth”");
  const [line] = diceLines(await game.do("roll", { ...args, untrained: true }, faces(1, 5)));
  expect(line.pool.value).toBe(3 + 0 + 2);
});
