// A world as plain data, which can be kept, edited and sent to another thread.
import type { Entity, Fight, ItemState, Rulings } from "../engine/entities";
import type { Preferences } from "../engine/world";
import type { Side } from "./encounter";
import { MemoryWorld } from "./memory-world";

/** Nothing waits for a click. Nobody reads the odds on a card, and working them out would take most of the time. */
export const FORECAST_PREFERENCES: Preferences = { autoApply: true, autoEndTurn: true, showOdds: false };

/** One character of the cast. Each copy is one. */
export interface CastMember {
  uuid: string;
  name: string;
  side: Side;
}

/** Where each fight of a forecast starts. */
export interface SetUp {
  world: MemoryWorld;
  fight: string;
  cast: CastMember[];
}

export interface Snapshot {
  rulings: Rulings;
  library: readonly ItemState[];
  entities: readonly Entity[];
  fight: string;
  cast: CastMember[];
}

/** The rounds that were over before a forecast took the fight up. */
export const roundsOver = ({ round }: Fight): number => Math.max(0, round - 1);

export function snapshotOf({ world, fight, cast }: SetUp): Snapshot {
  const { rulings, library, entities } = world;
  return { rulings, library, entities: [...entities.values()], fight, cast };
}

export function restore({ rulings, library, entities, fight, cast }: Snapshot): SetUp {
  const world = new MemoryWorld({ rulings, preferences: FORECAST_PREFERENCES });
  world.library.push(...library);
  for (const entity of entities) world.entities.set(entity.uuid, entity);
  return { world, fight, cast };
}
