// A world as plain data, which can be kept, edited and sent to another thread.
import type { Entity, ItemState, Rulings } from "../engine/entities";
import type { Preferences } from "../engine/world";
import { MemoryWorld } from "./memory-world";
import type { CastMember, SetUp } from "./set-up";

export interface Snapshot {
  rulings: Rulings;
  preferences: Preferences;
  library: readonly ItemState[];
  entities: readonly Entity[];
  fight: string;
  cast: CastMember[];
}

export function snapshotOf({ world, fight, cast }: SetUp): Snapshot {
  const { rulings, preferences, library, entities } = world;
  return { rulings, preferences, library, entities: [...entities.values()], fight, cast };
}

export function restore({ rulings, preferences, library, entities, fight, cast }: Snapshot): SetUp {
  const world = new MemoryWorld({ rulings, preferences });
  world.library.push(...library);
  for (const entity of entities) world.entities.set(entity.uuid, entity);
  return { world, fight, cast };
}
