// A simulated fight has no chat cards, so it cannot finish an action that the table has begun. Such an action is taken
// back, and its character chooses again. That also keeps the dice of a held action out of the figures.
import { uniq } from "es-toolkit";
import { type Entity, type Fight, type Fighter, valueAt, withChanges, type World } from "../../engine";
import { byPlace, type Exchange, isWaiting } from "../../referee/exchange";
import type { MessageIndex } from "../../referee/message-index";
import { stageOf, valueBefore } from "../../referee/stored-changes";

const heldBy = ({ system }: Fighter, { round }: Fight) => (system.pool.round === round ? system.pool.held : []);

/** The actions of this round that wait for an answer, for the GM's Apply, or to land in a clash. */
export function unfinishedActions(world: World, fight: Fight, index: MessageIndex): Exchange[] {
  const isOfThisRound = ({ intent, runs }: Exchange) =>
    intent.fight === fight.uuid && (runs[0]?.reads[fight.uuid]?.round ?? fight.round) === fight.round;
  const inClash = world
    .fighters(fight.uuid)
    .flatMap((fighter) => heldBy(fighter, fight))
    .flatMap(({ exchange }) => index.get(exchange)?.exchange ?? [])
    .filter((exchange) => exchange.state === "held" || isWaiting(exchange));
  return uniq([...index.waiting().filter(isOfThisRound), ...inClash]);
}

/**
 * P8: actions land in another order than they were rolled in, so those of a clash are counted back and not reversed. The
 * blows that have landed stand, and nobody can call a late clash for them.
 */
function withoutHeld(fighter: Fighter, fight: Fight, ids: Set<string>): Fighter {
  const { pool } = fighter.system;
  if (pool.round !== fight.round) return fighter;
  const held = pool.held.filter(({ exchange }) => !ids.has(exchange));
  const count = pool.held.length - held.length;
  const used = Math.max(0, pool.used - count);
  const actions = { ...pool, held, used, passed: pool.passed && !count, blows: [], wasHit: false };
  return { ...fighter, system: { ...fighter.system, pool: actions } };
}

/** The entities as they would be without some actions. A value that has changed again since is left as it is. */
export function takenBack(entities: Entity[], actions: Exchange[], world: World, fight: Fight): Entity[] {
  const byUuid = new Map(entities.map((entity) => [entity.uuid, entity]));
  const inClash = new Set(world.fighters(fight.uuid).flatMap((each) => heldBy(each, fight).map((one) => one.exchange)));
  const runs = actions.flatMap(({ intent, runs }) =>
    runs.map((run) => ({ ...run, isInClash: inClash.has(intent.id) })),
  );
  for (const { changes, isInClash } of runs.sort(byPlace).reverse()) {
    for (const change of changes.toReversed()) {
      const { uuid, path } = change;
      const entity = byUuid.get(uuid);
      if (!entity || (entity.kind === "fighter" && isInClash && path.startsWith("system.pool."))) continue;
      const value = valueAt(entity, path);
      if (stageOf(change, value, world.mutable) !== "after") continue;
      byUuid.set(uuid, withChanges(entity, [{ path, after: valueBefore(change, value, world.mutable) }]));
    }
  }
  const ids = new Set(actions.map(({ intent }) => intent.id));
  return [...byUuid.values()].map((entity) => (entity.kind === "fighter" ? withoutHeld(entity, fight, ids) : entity));
}
