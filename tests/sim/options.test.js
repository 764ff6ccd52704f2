import { expect, test } from "vitest";
import { intentSchema, parse } from "../../module/engine";
import { ACTIONS, optionsOf } from "../../module/games/actions";
import { Simulation } from "../../module/sim";
import { Random } from "../../tools/soak/random.mjs";
import { anyMove, castWorld, refusalOf } from "./support.js";

/** `SIM_SEEDS=500` plays more. */
const SEEDS = Number(process.env.SIM_SEEDS ?? 16);

/** The referee runs a user's options as far as the first roll. Of each kind, it takes one at random. */
async function tryOptions(game, subject, user, random, offered, where) {
  const options = optionsOf(game.reader(), subject, user === "gm");
  for (const kind of new Set(options.map((option) => option.kind))) {
    const option = random.any(options.filter((each) => each.kind === kind));
    const intent = parse(intentSchema, JSON.parse(JSON.stringify({ id: "intentTried", ...option })));
    const refusal = await refusalOf(() => game.processor.dryRun(ACTIONS.get(kind), intent, game.sender(user)));
    expect(refusal, `${where}: ${user} submits ${JSON.stringify(option)}`).toBeUndefined();
    offered.add(kind);
  }
}

test("in random fights, the referee accepts the options of the GM and of each player", async () => {
  const [seen, offered] = [new Set(), new Set()];
  for (let seed = 0; seed < SEEDS; seed++) {
    const { game, fight, plan } = castWorld(seed);
    const random = new Random(seed, 2);
    // The simulation plays, because it is quick. The referee then judges the options in the world that it has reached.
    const sim = new Simulation(plan);
    for (const [uuid, entity] of game.entities) sim.world.entities.set(uuid, entity);
    game.memory = sim.world;
    const subjects = [fight, ...sim.world.fighters(fight).map(({ actor }) => actor)];

    for (let step = 0; step < 35; step++) {
      // Everyone is tried at the start, since some options are there only before the fight or for a scarred character.
      for (const subject of subjects.filter(() => step < 2 || random.odds(0.4))) {
        const user = random.of("gm", subject === fight ? "player1" : (game.ownerOf(subject) ?? "gm"));
        await tryOptions(game, subject, user, random, offered, `seed ${seed}, step ${step}`);
      }
      // Some, such as a late clash, are there only for a moment, so a kind that has not been tried yet is looked for.
      const untried = [...ACTIONS.keys()].filter((kind) => !offered.has(kind));
      const hasUntried = (subject) => untried.some((kind) => optionsOf(game.reader(), subject, true, kind).length);
      for (const subject of subjects.filter(hasUntried))
        await tryOptions(game, subject, "gm", random, offered, `seed ${seed}, step ${step}`);
      const question = random.maybe(0.8, random.any(sim.questions()));
      const move = question ? random.any(question.answers) : anyMove(sim, fight, random, seen);
      if (!(await refusalOf(() => sim.submit(move)))) seen.add(move.kind);
    }
  }
  const typed = /^(map\.|area\.goOn|scene\.end|drama\.|party\.|pool\.complicate|effect\.add|\w+\.hazard)/;
  expect([...ACTIONS.keys()].filter((kind) => !offered.has(kind) && !typed.test(kind))).toEqual([]);
});
