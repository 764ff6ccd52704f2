import path from "node:path";
import { parseArgs } from "node:util";
import { main } from "../command.mjs";
import { openBench } from "./bench.mjs";
import { Episode } from "./episode.mjs";
import { Figures } from "./figures.mjs";
import { planOf } from "./plan.mjs";
import { Random } from "./random.mjs";
import { shrink } from "./shrink.mjs";
import { chooseStep, simpler } from "./steps.mjs";

/** @import { Bench } from "./bench.mjs" */
/** @import { Breach } from "./state.mjs" */

/** A world is left after this many actions, so that chat stays short and a failure is quick to shrink. */
const EPISODE = 125;

/** @type {(name: string, given: string, min: number) => number} */
function whole(name, given, min) {
  if (/^\d{1,9}$/.test(given) && Number(given) >= min) return Number(given);
  throw new Error(`--${name} takes a whole number from ${min} to 999999999, not “${given}”.`);
}

function options() {
  const { values } = parseArgs({
    options: {
      seed: { type: "string", default: "1" },
      actions: { type: "string", default: "1000" },
      shrink: { type: "string", default: "300" },
      dist: { type: "string" },
    },
  });
  return {
    seed: whole("seed", values.seed, 0),
    actions: whole("actions", values.actions, 1),
    shrinkSeconds: whole("shrink", values.shrink, 0),
    dist: values.dist && path.resolve(values.dist),
  };
}

/** @type {(episode: Episode) => number} */
const actionsIn = ({ steps }) => steps.reduce((sum, { acts }) => sum + acts.length, 0);

/** @type {(bench: Bench, failed: Episode, first: Breach, seconds: number) => Promise<string>} */
async function shortest(bench, failed, first, seconds) {
  const end = Date.now() + seconds * 1000;
  let [best, breach] = [failed, first];
  const fails = async (/** @type {Episode["steps"]} */ steps) => {
    const episode = new Episode(bench, failed.plan);
    const found = await episode.run((played) => steps[played.steps.length], first.invariant === "undo restores");
    if (found?.invariant !== first.invariant) return undefined;
    [best, breach] = [episode, found];
    return episode.steps;
  };
  await shrink(failed.steps, fails, { simpler, budget: () => Date.now() < end });
  const lines = best.steps.map((step, at) => {
    const pressed = best.outcomes[at]?.pressed.map(({ seat, control }) => ` (${seat} pressed ${control})`) ?? [];
    return `  ${JSON.stringify(step)}${pressed.join("")}`;
  });
  const how = Date.now() < end ? "Shortest failing sequence" : `Shortest failing sequence found in ${seconds} s`;
  return [`${how}, ${lines.length} of ${failed.steps.length} steps:`, ...lines, breach.message].join("\n");
}

await main(async () => {
  const { seed: firstSeed, actions, shrinkSeconds, dist } = options();
  const began = Date.now();
  const figures = new Figures();
  const bench = await openBench(dist);
  let done = 0;
  try {
    for (let seed = firstSeed; done < actions; seed++) {
      const length = Math.min(EPISODE, actions - done);
      const [plan, random] = [planOf(seed), new Random(seed, 1)];
      const episode = new Episode(bench, plan);
      const breach = await episode.run((played) => {
        return actionsIn(played) < length ? chooseStep({ ...played, random, n: played.steps.length + 1 }) : undefined;
      });
      const world = `${plan.game}, generation ${plan.generation}${plan.tidy ? "" : ", with deletions"}`;
      if (breach) {
        console.error(`Seed ${seed} (${world}) breaks “${breach.invariant}”. Shrinking…`);
        const repeat = `To repeat it: npm run soak -- --seed ${seed} --actions ${length}`;
        throw new Error(`${await shortest(bench, episode, breach, shrinkSeconds)}\n${repeat}`);
      }
      done += actionsIn(episode);
      figures.add(episode);
      console.log(`Seed ${seed} (${world}) holds: ${done} actions`);
    }
  } finally {
    await bench.close();
  }
  console.log(`Every invariant held through ${done} actions, in ${Math.round((Date.now() - began) / 1000)} s.`);
  console.log(`${figures}`);
});
