import { expect, test } from "vitest";
import { FRAMES } from "../../module/games/cards/rules/frames";
import { checkedEffect } from "../../module/games/common/effects";
import { TEMPERAMENTS } from "../../module/games/common/tactics/temperaments";
import { previewPlan } from "../../module/games/tactics";
import { FightLog } from "../../module/sim/fight-log";
import { MemoryWorld } from "../../module/sim/memory-world";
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

/** Edits that leave a character's list of items as it is, since that is what most values are remembered by. */
function editAtRandom(game, fight, random) {
  const fighter = random.any(game.world().fighters(fight));
  const character = game.get(fighter.actor);
  const isPool = character.game === "pool";
  const edit = (system) => game.edit(character.uuid, { system });
  const target = isPool ? random.of("defense", "toughness", "damage", "finesse") : random.of("attack", "parry", "harm");
  const modifiers = [{ target, skill: "", value: random.of(-2, 2), always: true }];
  const effect = { ...checkedEffect({ name: "Hex", modifiers }), id: "hex", inArea: false, fight, round: 1 };
  const grades = [{ size: "modest", effect: "out", bumps: 1, tests: 0, resists: 0, reductions: 0, fades: false }];
  const system = { key: "hex", description: "", column: "mental", grades, effects: [] };
  const fog = { name: "Fog", melee: true, ranged: true, movement: false };
  random.of(
    () => edit({ effects: [effect] }),
    () => game.entities.set(character.uuid, { ...character, activeEffects: [{ name: "Charm", modifiers }] }),
    () => edit({ rank: isPool ? random.of("major", "minor") : random.of("named", "mook") }),
    () =>
      edit(isPool ? { attributes: { might: random.of(1, 7) } } : { conditions: { knockedDown: true, pinned: true } }),
    () => game.entities.set(fighter.uuid, { ...fighter, friendly: !fighter.friendly }),
    () => game.entities.set(character.uuid, { ...character, name: "Twin" }),
    () => game.edit(fight, { round: game.get(fight).round + 1 }),
    () => game.edit(fight, { system: { cards: { frame: random.any(FRAMES) } } }),
    () => edit(isPool ? { wounds: { value: 1 }, help: { dice: 2 } } : { conditions: { disabled: true, aided: 1 } }),
    () => edit({ heldBy: random.any(game.world().fighters(fight)).actor }),
    () => edit({ withdrawn: "surrendered" }),
    () => game.edit(fight, { system: { pool: { complications: [fog] } } }),
    () => game.edit(fighter.uuid, { system: { place: { area: game.get(fight).system.map.areas.at(-1)?.id ?? "" } } }),
    () => game.library.splice(0, 1, { id: "hex", name: "Hex", img: "", type: "complication", system }),
  )();
}

test("in random worlds, a plan after an edit is the same as in a world of which nothing is remembered", async () => {
  for (let seed = 0; seed < 14; seed++) {
    const { game, setUp } = randomFight(seed);
    const random = new Random(seed, 4);
    for (const { uuid } of setUp.cast) game.edit(uuid, { system: { tactic: "smart" } });
    game.randomly = fightRandom(seed, 0);
    await game.advance(setUp.fight);
    const plan = { fight: setUp.fight, from: "", actors: setUp.cast.map(({ uuid }) => uuid), orders: [] };
    for (let step = 0; step < 12; step++) {
      editAtRandom(game, setUp.fight, random);
      const fresh = new MemoryWorld({ rulings: game.rulings, preferences: game.preferences });
      fresh.library.push(...structuredClone(game.library));
      for (const [uuid, entity] of game.entities) fresh.entities.set(uuid, structuredClone(entity));
      expect(previewPlan(game.memory, plan), `seed ${seed}, step ${step}`).toEqual(previewPlan(fresh, plan));
    }
  }
});
