import { cachedByItems } from "../../engine";
import type { PoolCharacter } from "./schema/actor";

type Source = "uuid" | "attributes" | "effects" | "activeEffects";

/**
 * Remembers what follows from a character's attributes, items and effects, for each `key`. Wounds and the like change
 * with every blow, and these hardly ever do. `compute` may read nothing else of them but their uuid.
 */
export function cachedByRatings<T, Key = void>(compute: (character: PoolCharacter, key: Key) => T) {
  const lastOf = cachedByItems((): Record<Source, unknown> & { values: Map<Key, T> } => ({
    uuid: null,
    attributes: null,
    effects: null,
    activeEffects: null,
    values: new Map(),
  }));
  return (character: PoolCharacter, key: Key): T => {
    const last = lastOf(character);
    const { uuid, activeEffects } = character;
    const { attributes, effects } = character.system;
    const isSame =
      last.uuid === uuid &&
      last.attributes === attributes &&
      last.effects === effects &&
      last.activeEffects === activeEffects;
    if (!isSame) Object.assign(last, { uuid, attributes, effects, activeEffects, values: new Map() });
    let value = last.values.get(key);
    if (value === undefined) last.values.set(key, (value = compute(character, key)));
    return value;
  };
}
