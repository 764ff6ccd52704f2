import { expect, test } from "vitest";
import { groupKey } from "../../module/games/common/groups";
import { forecast, MemoryWorld } from "../../module/sim";

function worldOf(...names) {
  const world = new MemoryWorld();
  const cast = names.map((name) => world.addCharacter({ name, type: "pool", system: { rank: "minor" } }));
  return { world, cast, fight: world.addFight(cast) };
}

test("who fights where follows every edit of the entities, and a copy goes its own way", () => {
  const { world, cast, fight } = worldOf("Ann", "Bo", "Cy");
  const actorsIn = (each) => each.fighters(fight).map(({ actor }) => actor);
  expect(actorsIn(world)).toEqual(cast);
  const copy = world.copy();
  world.entities.delete(cast[0]);
  expect([actorsIn(world), world.fighterOf(cast[0])]).toEqual([cast.slice(1), undefined]);
  const di = copy.addCharacter({ name: "Di", type: "pool" });
  copy.join(fight, di);
  expect([actorsIn(copy), actorsIn(world)]).toEqual([[...cast, di], cast.slice(1)]);
});

test("a character's group follows their name, their side and whether they are hidden", () => {
  const { world, cast } = worldOf("Goon 1", "Goon 2");
  const keyOf = (uuid, character, fighter) =>
    groupKey({ ...world.read(uuid), ...character }, { ...world.fighterOf(uuid), ...fighter });
  const usual = keyOf(cast[1]);
  for (const edit of [[{ name: "Cook" }], [{}, { friendly: true }], [{}, { hidden: true }]]) {
    expect(keyOf(cast[0])).toBe(usual);
    expect(keyOf(cast[0], ...edit)).not.toBe(usual);
  }
});

test("a rating that is given as text counts as its number", () => {
  const world = new MemoryWorld();
  const uuid = world.addCharacter({ name: "Ann", type: "pool", system: { attributes: { might: " 4 " } } });
  expect(world.read(uuid).system.attributes.might).toBe(4);
});

test.each(["pool", "cards"])("in %s, names with no Latin letter fight as any others do", async (game) => {
  const winsOf = async (hero, foe) => {
    const cast = [
      { actor: { name: hero }, side: "heroes", tactic: "plain" },
      { actor: { name: foe }, side: "foes", tactic: "plain" },
    ];
    const { heroesWin, undecided, rounds } = await forecast({ game, cast }, { fights: 20 });
    return { heroesWin, undecided, rounds };
  };
  expect(await winsOf("Иван", "鬼")).toEqual(await winsOf("Ivan", "Oni"));
});
