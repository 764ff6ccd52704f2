import { expect, test } from "vitest";
import { intentSchema, parse, Refusal } from "../../module/engine";
import { ACTIONS, optionsOf } from "../../module/games/actions";
import { Simulation } from "../../module/sim";
import { Random } from "../../tools/soak/random.mjs";
import { castWorld, nextMove } from "./support.js";

const SEEDS = Number(process.env.SIM_SEEDS ?? 12);

/** The referee works every option out as far as its first roll, for the GM and for the character's own player. */
async function tryEveryOption(game, fight, offered, where) {
  for (const subject of [
    ...game
      .world()
      .fighters(fight)
      .map(({ actor }) => actor),
    fight,
  ]) {
    for (const user of ["gm", subject === fight ? "player1" : game.ownerOf(subject)].filter(Boolean)) {
      for (const option of optionsOf(game.reader(), subject, user === "gm")) {
        offered.add(option.kind);
        const intent = parse(intentSchema, JSON.parse(JSON.stringify({ id: "intentTried", ...option })));
        await game.processor.dryRun(ACTIONS.get(option.kind), intent, game.sender(user)).catch((error) => {
          expect.fail(`${where}: ${user} is refused ${JSON.stringify(option)}: ${error.text?.key ?? error.stack}`);
        });
      }
    }
  }
}

test.each(["pool", "cards"])("in random %s fights, the referee accepts every option", async (played) => {
  const [seen, offered] = [new Map(), new Set()];
  for (let seed = played === "pool" ? 0 : 1; seed < SEEDS; seed += 2) {
    const { game, fight, plan } = castWorld(seed);
    const random = new Random(seed, 2);
    game.randomly = random.next;
    // The simulation only lists the moves here. It looks at the referee's world.
    const sim = Object.assign(new Simulation(plan), { world: game.memory });
    for (let step = 0; step < 40; step++) {
      const { as, ...intent } = nextMove(sim, fight, game, random, seen);
      try {
        await game.submit(intent, intent.args, { as });
        seen.set(intent.kind, 1);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      if (step % 3 === 0) await tryEveryOption(game, fight, offered, `seed ${seed}, step ${step}`);
    }
  }
  expect(offered.size).toBeGreaterThan(18);
});
