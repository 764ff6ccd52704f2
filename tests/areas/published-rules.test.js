import fc from "fast-check";
import { expect, test } from "vitest";
import { attack } from "../../module/games/pool/actions/attack";
import { loadMap } from "../../module/games/pool/areas/actions/reshape-map";
import { areas } from "../../module/games/rules";
import { randomMap } from "../rules/random-maps";
import { fightOnMap } from "./support";

const MAPS = fc.sample(randomMap, { seed: 7, numRuns: 30 });
const rolledAgainst = (card) => card.lines.find(({ type }) => type === "dice").against.value;

/** Calls `play` with a new round for each other Area of each map. Ada is in the first Area, and Goon is in the other. */
async function forEachArea(play) {
  for (const map of MAPS) {
    const table = await fightOnMap("Nowhere");
    await table.gm(loadMap, { name: "Random", map });
    const [from, ...others] = map.areas.map(({ id }) => id);
    for (const to of others) {
      await table.put("Ada", from);
      await table.put("Goon", to);
      await table.game.advance(table.fight);
      await play(table, map, from, to);
    }
  }
}

test.each(["foot", "flight"])("A2-A4: a move by %s has the path and cost that areas.route gives", async (mode) => {
  const outcomes = new Set();
  await forEachArea(async (table, map, from, to) => {
    const route = areas.route(map, from, to, mode);
    // Twenty sixes pay for any route, and the referee refuses a move whose route is not `path`.
    const moving = table.move("Ada", to, new Array(20).fill(6), { mode, bonus: 16, path: route?.path });
    if (route) expect(rolledAgainst(await moving)).toBe(route.cost);
    // With no route, the move is refused or stops at an obstacle.
    else await moving.catch((error) => expect(error.text.key).toMatch(/NoRoute|Obstacle/));
    expect(table.where("Ada") === to).toBe(route !== null);
    outcomes.add(route ? Math.min(route.path.length - 1, 3) : "none");
  });
  expect(outcomes, "the maps should cover routes of several lengths").toEqual(new Set(["none", 1, 2, 3]));
});

test("A5, P12: a shot has the difficulty that areas.rangedDifficulty gives, and is refused if that is null", async () => {
  const outcomes = new Set();
  await forEachArea(async ({ game, uuid }, map, from, to) => {
    const difficulty = areas.rangedDifficulty(map, from, to);
    // Every die shows a 1, so Goon is never hurt.
    game.randomly = () => 0;
    const shooting = game.submit(
      attack,
      { actor: uuid("Ada"), targets: [uuid("Goon")], weapon: "Pistol" },
      { as: "ann" },
    );
    if (difficulty === null)
      await expect(shooting).rejects.toMatchObject({ text: { key: "PNP.Pool.Refused.OutOfSight" } });
    else expect(rolledAgainst(await shooting)).toBe(difficulty);
    outcomes.add(difficulty && Math.min(difficulty, 4));
  });
  expect(outcomes, "the maps should cover several ranges").toEqual(new Set([null, 2, 3, 4]));
});
