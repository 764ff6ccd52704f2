// A format that exists only in tests. `aged` undoes its step by hand, to make a world that needs it.
import { mapKeys, mapValues } from "es-toolkit";
import { packRecord } from "../../module/referee/pack";
import { unpackRecord } from "../../module/referee/unpack";

function rename(data, from, to) {
  if (!(from in data)) return;
  data[to] = data[from];
  delete data[from];
}

/** Doubling shows a step that is taken twice, and renaming one that comes after Foundry's cleaning. */
export const STEPS = [
  {
    Actor(system) {
      if ("drama" in system) system.drama *= 2;
      if (system.wounds) rename(system.wounds, "level", "value");
    },
    Item: (system) => rename(system, "blurb", "description"),
    Combat: (system) => rename(system, "chart", "map"),
    Combatant: (system) => rename(system, "spot", "place"),
    JournalEntryPage: (system) => rename(system, "chart", "map"),
    rulings(rulings) {
      if (rulings.pool?.restDays) rulings.pool.restDays *= 2;
    },
    intent(intent) {
      intent.kind = intent.kind.replace(/^old /, "");
    },
  },
];

const OLD_PATHS = [
  [/^system\.wounds\.value$/, "system.wounds.level"],
  [/^system\.map\./, "system.chart."],
  [/^system\.place\./, "system.spot."],
];

const oldPath = (path) => OLD_PATHS.reduce((each, old) => each.replace(...old), path);

function agedReads(reads) {
  const agedValues = (values) => mapValues(values, (value, path) => (path === "system.drama" ? value / 2 : value));
  return mapValues(reads, (values) => mapKeys(agedValues(values), (_, path) => oldPath(path)));
}

export function aged(world) {
  return JSON.parse(JSON.stringify(world), (key, value) => {
    if (key === "record") return packRecord(aged(unpackRecord(value)));
    if (key === "reads") return agedReads(value);
    if (["intent", "value"].includes(key) && /^\{/.test(value)) return JSON.stringify(aged(JSON.parse(value)));
    if (key === "restDays") return value / 2;
    if (value?.kind && value.args) value.kind = `old ${value.kind}`;
    if (value?.path === "system.drama") return { ...value, before: value.before / 2, after: value.after / 2 };
    if (value?.uuid && value.path) value.path = oldPath(value.path);
    if (key !== "system") return value;
    if ("drama" in value) value.drama /= 2;
    if (value.wounds) rename(value.wounds, "value", "level");
    for (const names of [
      ["description", "blurb"],
      ["map", "chart"],
      ["place", "spot"],
    ])
      rename(value, ...names);
    return value;
  });
}

/** What a migration leaves alike: everything but formats and times, with the cards' JSON read. */
export function content(documents) {
  return JSON.parse(JSON.stringify(documents), (key, value) => {
    if (key === "format" || key === "_stats") return undefined;
    if (key === "pool-and-pull" && !Object.keys(value).length) return undefined;
    if (key === "delta") return { ...value, _id: undefined };
    if (key === "record") return unpackRecord(value);
    return key === "intent" && typeof value === "string" ? JSON.parse(value) : value;
  });
}
