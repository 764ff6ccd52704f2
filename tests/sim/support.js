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

/** A random answer, option or typed edit, and the user who submits it. A kind that is rare in `seen` is favoured. */
export function nextMove(sim, fight, game, random, seen) {
  const userOf = (actor) => game.ownerOf(actor) ?? "gm";
  const question = random.any(sim.questions());
  if (question && random.odds(0.9)) return { ...random.any(question.answers), as: userOf(question.who) };

  const fighters = sim.world.fighters(fight);
  const { game: played, round, system } = sim.world.read(fight);
  const other = () => random.any(fighters).actor;
  const scene = { random, game: played, actor: other(), other, fight, round, map: system.map, fighters };
  const options = [...fighters.map(({ actor }) => actor), fight].flatMap((subject) => sim.options(subject));
  const moves = [...weighOptions(options, scene), ...typedMoves(scene).map(([weight, move]) => [weight / 2, move])];
  const move = random.weighted(moves.map(([weight, move]) => [seen.has(move.kind) ? weight : weight + 20, move]));
  const isOwn = game.findAction(move.kind)?.by === "owner" && random.odds(0.8);
  return JSON.parse(JSON.stringify({ ...move, as: isOwn ? userOf(move.args.actor) : "gm" }));
}
