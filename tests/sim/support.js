import { Refusal, WorldReader } from "../../module/engine";
import { GAMES } from "../../module/games";
import { typedMoves, weighOptions } from "../../tools/soak/arguments.mjs";
import { planOf } from "../../tools/soak/plan.mjs";
import { MemoryGame } from "../support/memory-game.js";

/** The referee's world for one of the soak's seeds, with a fight of that seed's game. Results apply at once. */
export function castWorld(seed) {
  const plan = planOf(seed);
  plan.preferences.autoApply = true;
  const game = new MemoryGame(plan);
  const cast = plan.cast.filter((member) => member.game === plan.game).flatMap((member) => game.addMember(member));
  return { game, plan, fight: game.fight(cast) };
}

/** The key of the refusal that some work ends in, if it does. Any other error is thrown on. */
export async function refusalOf(work) {
  try {
    await work();
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal) || error.message.includes("PNP.")) throw error;
    return error.text.key;
  }
}

const allOptions = (sim, fight) =>
  [...sim.world.fighters(fight).map(({ actor }) => actor), fight].flatMap((subject) => sim.options(subject));

/** Any option or typed edit. A kind that is not in `seen` yet is favoured. */
export function anyMove(sim, fight, random, seen) {
  const fighters = sim.world.fighters(fight);
  const { game, round, system } = sim.world.read(fight);
  const other = () => random.any(fighters).actor;
  const scene = { random, game, actor: other(), other, fight, round, map: system.map, fighters };
  const moves = [...weighOptions(allOptions(sim, fight), scene), ...typedMoves(scene)];
  const move = random.weighted(moves.map(([weight, move]) => [seen.has(move.kind) ? weight : weight + 200, move]));
  return JSON.parse(JSON.stringify(move));
}

/** A move that brings the end of the fight nearer: a strong attack on an enemy if there is one, or else the next turn. */
export function finishingMove(sim, fight, random) {
  const world = new WorldReader(sim.world);
  const sideOf = (actor) => sim.world.fighterOf(actor).friendly;
  const isUp = (actor) => !GAMES[world.read(actor).game].isBeaten(world.read(actor), world);
  const isOnEnemy = ({ args }) => args.targets?.some((target) => isUp(target) && sideOf(target) !== sideOf(args.actor));
  const options = allOptions(sim, fight);
  const ofKind = (pattern) => options.filter(({ kind }) => pattern.test(kind));
  const [lateClash] = ofKind(/lateClash$/);
  if (lateClash && random.odds(0.3)) return lateClash;
  const attack = random.any(ofKind(/attack$/).filter(isOnEnemy));
  if (attack && random.odds(0.9)) return { ...attack, args: { ...attack.args, bonus: 12, bumps: 4 } };
  const [land] = ofKind(/land$/);
  const [area] = world.fight(fight).system.map.areas;
  // Characters who wander at random may never meet, so now and then the GM puts them all in one Area.
  if (!land && area && random.odds(0.1)) {
    return {
      kind: "map.place",
      args: { fight, area: area.id, actors: sim.world.fighters(fight).map(({ actor }) => actor) },
    };
  }
  return land ?? random.any(ofKind(/advance$|\.move$|survive$/)) ?? random.any(options);
}
