import { expect, test } from "vitest";
import { FRAMES } from "../../module/games/cards/rules/frames";
import { TEMPERAMENTS } from "../../module/games/common/tactics/temperaments";
import { previewPlan } from "../../module/games/tactics";
import { FightLog } from "../../module/sim/fight-log";
import { PlayedFight } from "../../module/sim/played-fight";
import { fightRandom } from "../../module/sim/random";
import { Random } from "../../tools/soak/random.mjs";
import { castWorld } from "../sim/support.js";

/** `TACTIC_SEEDS=2000` plays more. */
const SEEDS = Number(process.env.TACTIC_SEEDS ?? 42);

const TACTICS = Object.keys(TEMPERAMENTS);

function styleOf(random) {
  const fits = () => [random.of("disabling", "calledShot", "sweep"), random.of("subdual", "prone", "trip", "disarm")];
  const elements = [1, 2, 3].map((number) => ({ name: `Move ${number}`, fits: fits() }));
  return { id: "style", name: "Style", img: "", type: "style", system: { description: "", elements } };
}

/** One of the soak's worlds, in which the heroes have one temperament and each foe has any. */
function randomFight(seed) {
  const { game, fight, plan } = castWorld(seed);
  const random = new Random(seed, 3);
  game.preferences.showOdds = false;
  const cast = game.world().fighters(fight);
  for (const { actor, friendly } of cast) {
    game.edit(actor, {
      system: { tactic: friendly ? TACTICS[seed % TACTICS.length] : random.of("smart", ...TACTICS) },
    });
    if (plan.game === "cards") game.edit(actor, { items: [...game.get(actor).items, styleOf(random)] });
  }
  if (random.odds(0.4)) game.edit(fight, { system: { cards: { frame: random.any(FRAMES) } } });
  const members = cast.map(({ actor, friendly }) => ({ uuid: actor, side: friendly ? "heroes" : "foes" }));
  return { game, setUp: { world: game.memory, fight, cast: members } };
}

test("in random worlds, the rules accept every choice of every temperament, and nearly every fight is won", () => {
  let undecided = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const log = new FightLog();
    const fight = new PlayedFight(randomFight(seed).setUp, fightRandom(seed, 0), log);
    const { winner, rounds } = fight.play("either");
    if (!winner) undecided++;
    const refused = fight.refused.map(({ choice, refusal }) => [choice.kind, choice.args, refusal.text.key]);
    expect(refused, `seed ${seed}`).toEqual([]);
    expect(log.lines(fight.world, rounds).join("\n"), `seed ${seed}`).not.toMatch(/PNP\.|Actor\.|[{}]/);
  }
  // Some of the soak's small decks cannot beat each other.
  expect(undecided / SEEDS).toBeLessThan(0.1);
}, 600_000);

test("in random worlds, a plan has words for all that it says, and planning changes nothing", async () => {
  for (let seed = 0; seed < 28; seed++) {
    const { game, setUp } = randomFight(seed);
    game.randomly = fightRandom(seed, 0);
    await game.advance(setUp.fight);
    const before = structuredClone([...game.entities]);
    const plan = { fight: setUp.fight, from: "", actors: setUp.cast.map(({ uuid }) => uuid), orders: [] };
    const { lines } = previewPlan(game.world(), plan);
    expect(lines.flatMap(({ actors }) => actors).sort(), `seed ${seed}`).toEqual(plan.actors.toSorted());
    const words = lines.flatMap(({ reason, steps }) => [reason, ...steps.map(({ label }) => label)]);
    expect(words.map((each) => game.localize(each)).join(), `seed ${seed}`).not.toMatch(/[{}]/);
    expect([previewPlan(game.world(), plan).lines, [...game.entities]]).toEqual([lines, before]);
  }
});
