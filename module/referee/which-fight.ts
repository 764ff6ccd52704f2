import { type Text, text, type World, WorldReader } from "../engine";

/** Names the fight that a character's action counts in, if they are also in another that has begun. */
export function whichFight(world: World, actor: string): Text | undefined {
  const reader = new WorldReader(world);
  const [fight, ...others] = world.fightsOf(actor).map((uuid) => reader.fight(uuid));
  if (!fight || !others.some(({ round }) => round)) return undefined;
  const { scene, round } = fight;
  return text("PNP.Card.WhichFight", {
    who: { who: actor },
    fight: scene ? text("PNP.Card.FightOn", { scene }) : text("PNP.Card.FightNowhere"),
    stage: round ? text("PNP.Card.FightRound", { round }) : text("PNP.Card.FightNotBegun"),
  });
}
