import { CharacterCache } from "../../engine";
import type { PoolCharacter } from "./schema/actor";

/**
 * Remembers what follows from a character's attributes, items and effects, for each `key`. Wounds and the like change
 * with every blow, and these hardly ever do. `compute` may read nothing else of them but their uuid.
 */
export function cachedByRatings<T, Key = void>(compute: (character: PoolCharacter, key: Key) => T) {
  const known = new CharacterCache<Map<Key, T>>();
  const noValues = () => new Map<Key, T>();
  return (character: PoolCharacter, key: Key): T => {
    const { uuid, system, activeEffects } = character;
    const values = known.get(character, [uuid, system.attributes, system.effects, activeEffects], noValues);
    let value = values.get(key);
    if (value === undefined) values.set(key, (value = compute(character, key)));
    return value;
  };
}
