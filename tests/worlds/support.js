import { readdirSync, readFileSync } from "node:fs";
import { planMigration, WORLD_DOCUMENTS } from "../../module/data/migrations/plan";
import { unpackRecord } from "../../module/referee/unpack";

/** The formats that have a saved world. */
export const FORMATS = readdirSync(import.meta.dirname)
  .flatMap((file) => /^format-(\d+)\.json$/.exec(file)?.[1] ?? [])
  .map(Number);

export const savedWorld = (format) =>
  JSON.parse(readFileSync(new URL(`format-${format}.json`, import.meta.url), "utf8"));

const EMBEDDED = { Item: "items", Token: "tokens", Combatant: "combatants", JournalEntryPage: "pages" };

/** Every document that has a `system`, as `[document name, source]`. A token's delta is not one, but its items are. */
export function documentsIn(world) {
  const within = (parents, name) => parents.flatMap((parent) => parent?.[EMBEDDED[name]] ?? []);
  const deltas = within(world.Scene, "Token").map(({ delta }) => delta);
  return Object.entries({
    Actor: world.Actor,
    Combat: world.Combat,
    ChatMessage: world.ChatMessage,
    Item: [...world.Item, ...within([...world.Actor, ...deltas], "Item")],
    Combatant: within(world.Combat, "Combatant"),
    JournalEntryPage: within(world.JournalEntry, "JournalEntryPage"),
  }).flatMap(([name, sources]) => sources.filter(({ system }) => system?.format).map((source) => [name, source]));
}

export function settingIn(world, key) {
  const stored = world.Setting.find((setting) => setting.key === `pool-and-pull.${key}`);
  return stored && JSON.parse(stored.value);
}

export const recordsIn = (world) =>
  world.ChatMessage.flatMap(({ system }) => (system.record ? unpackRecord(system.record) : []));

/** A copy of a saved world's documents after a migration, or after only its first `writes`. */
export function migrated(world, steps, writes = Infinity) {
  const copy = structuredClone(world);
  const batches = WORLD_DOCUMENTS.flatMap((name) => planMigration(name, copy[name] ?? [], steps).batches);
  const updates = batches.flatMap(({ updates, ...batch }) => updates.map((update) => ({ ...batch, update })));
  for (const { name, parent, update } of updates.slice(0, writes)) {
    const [parentName, id] = parent?.split(".") ?? [];
    const siblings = parent ? copy[parentName].find(({ _id }) => _id === id)[EMBEDDED[name]] : copy[name];
    Object.assign(
      siblings.find(({ _id }) => _id === update._id),
      update,
    );
  }
  return copy;
}
