// A fight at the table, as the start of a forecast.
import { uniqBy } from "es-toolkit";
import { type Entity, mention, Refusal, type Text, text, type World, WorldReader } from "../../engine";
import type { MessageIndex } from "../../referee/message-index";
import { MAX_CAST, SIDES } from "../../sim/encounter";
import type { CastMember, Snapshot } from "../../sim/snapshot";
import { takenBack, unfinishedActions } from "./unfinished";

/** `notes` say where the snapshot differs from the table. */
export function snapshotOfFight(
  world: World,
  index: MessageIndex,
  uuid: string,
): { snapshot: Snapshot; notes: Text[] } {
  const fight = new WorldReader(world).fight(uuid);
  const members = uniqBy(world.fighters(uuid), ({ actor }) => actor).flatMap((fighter) => {
    const character = world.read(fighter.actor);
    return character?.kind === "character" ? { fighter, character } : [];
  });
  const cast = members.map(({ character: { uuid, name }, fighter }): CastMember => {
    return { uuid, name, side: fighter.friendly ? "heroes" : "foes" };
  });
  const missing = SIDES.find((wanted) => !cast.some(({ side }) => side === wanted));
  if (missing) throw new Refusal(`PNP.Forecast.NoSide.${missing}`);
  if (cast.length > MAX_CAST) throw new Refusal("PNP.Sim.Bad.CastTooLarge", { max: MAX_CAST, count: cast.length });

  // No tactic attacks someone who is hidden, so they could never be beaten.
  const revealed = members.flatMap<Entity>(({ character, fighter }) => [
    { ...character, hidden: false },
    { ...fighter, hidden: false },
  ]);
  const hidden = members.filter(({ character, fighter }) => character.hidden || fighter.hidden);
  const unfinished = unfinishedActions(world, fight, index);
  const entities = takenBack([fight, ...revealed], unfinished, world, fight);
  const notes = [
    hidden.length && text("PNP.Forecast.Note.Hidden", { who: hidden.map(({ character }) => mention(character)) }),
    unfinished.length && text("PNP.Forecast.Note.Unfinished", { count: unfinished.length }),
  ].filter((note) => note !== 0);
  return { snapshot: { rulings: world.rulings, library: world.library, entities, fight: uuid, cast }, notes };
}
