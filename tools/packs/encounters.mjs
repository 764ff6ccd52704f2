import { isRecord } from "../files.mjs";
import { stableId } from "./ids.mjs";

/** @import { Fields } from "./sources.mjs" */

/** @type {(list: unknown) => Fields[]} */
const recordsIn = (list) => (Array.isArray(list) ? list.filter(isRecord) : []);

/**
 * A saved encounter's `system`, with each "pack/key" turned into an actor's uuid and name.
 * @param {Map<string, Fields>} entries Every pack's sources, by "pack/key".
 * @param {Fields} system
 */
export function withActors(entries, system) {
  /** @param {Fields} row */
  function actorOf({ actor }) {
    const source = entries.get(String(actor));
    if (!source) throw new Error(`no pack has the actor “${String(actor)}”.`);
    if (source.type !== system.game) throw new Error(`${String(actor)} does not play ${String(system.game)}.`);
    const [pack = "", key = ""] = String(actor).split("/");
    return { actor: `Compendium.pool-and-pull.${pack}.Actor.${stableId(pack, key)}`, name: source.name };
  }
  return {
    ...system,
    cast: recordsIn(system.cast).map((row) => ({ ...row, ...actorOf(row) })),
    party: recordsIn(system.party).map((row) => ({ area: system.partyArea, ...row, actor: actorOf(row).actor })),
  };
}

/**
 * Refuses an encounter that leaves someone off its map, or names a tactic that does not exist.
 * @param {Fields} system
 * @param {string[]} tactics
 */
export function checkPlaces({ map, cast, party, partyArea }, tactics) {
  const ids = recordsIn(isRecord(map) && map.areas).map(({ id }) => id);
  const rows = [...recordsIn(cast), ...recordsIn(party), { area: partyArea, tactic: "" }];
  for (const { area, tactic } of rows) {
    if (ids.length ? !ids.includes(area) : area) throw new Error(`“${String(area)}” is not an Area of its map.`);
    if (tactic && !tactics.includes(String(tactic))) throw new Error(`“${String(tactic)}” is not a tactic.`);
  }
}
