// Reads what is to be forecast: a fight at the table, or an encounter that is only described.
import { mapValues } from "es-toolkit";
import { rulings } from "../../data/settings";
import { isRecord, type Rulings, text, valueAt } from "../../engine";
import { asset, isA } from "../../foundry";
import { messageIndex } from "../../foundry/live/chat";
import { LiveWorld } from "../../foundry/live/world";
import type { Compendium } from "../../sim/compendium";
import { checkEncounter, type Encounter } from "../../sim/encounter";
import { setUp } from "../../sim/set-up";
import { snapshotOf } from "../../sim/snapshot";
import { withTextRead } from "../../sim/text-actors";
import { snapshotOfFight } from "./fight-snapshot";
import type { Reading } from "./session";

/** `encounter` is asked again whenever the world changes. */
export type Subject = Combat | { name: string; encounter: () => Promise<Encounter> };

/** The same actors and maps that the library has, by pack and key. */
async function fetchCompendium(): Promise<Compendium> {
  const response = await fetch(asset("by-key.json"));
  if (!response.ok) throw new Error(`${response.url} could not be fetched: ${response.status}`);
  // The build writes this file.
  return response.json() as Promise<Compendium>;
}

function overWorldRulings(own: object | undefined): object {
  return mapValues(rulings(), (ofWorld: unknown, key) => {
    const given = valueAt(own, key);
    return isRecord(ofWorld) && isRecord(given) ? { ...ofWorld, ...given } : (given ?? ofWorld);
  });
}

/** An encounter under the world's rulings and complications. Any rulings of its own come first. */
export async function readEncounter(encounter: Encounter): Promise<Reading> {
  checkEncounter(encounter);
  const load = async (own: Rulings) => (await (await import("../character-text/vocabulary")).loadVocabulary(own))();
  const read = await withTextRead({ ...encounter, rulings: overWorldRulings(encounter.rulings) }, load);
  const start = await setUp(read, fetchCompendium);
  return { snapshot: { ...snapshotOf(start), library: new LiveWorld().library }, notes: [] };
}

export function readCombat(combat: Combat): Reading {
  const uuid = combat.uuid ?? "";
  const world = new LiveWorld(uuid);
  const { snapshot, notes } = snapshotOfFight(world, messageIndex(), uuid);
  const counted = new Set(snapshot.entities.map((entity) => entity.uuid));
  const strays = combat.combatants.filter((each) => !counted.has(each.uuid ?? "")).map(({ name }) => name ?? "");
  return { snapshot, notes: strays.length ? [...notes, text("PNP.Forecast.Note.Strays", { names: strays })] : notes };
}

export const read = async (subject: Subject): Promise<Reading> =>
  isA("Combat", subject) ? readCombat(subject) : readEncounter(await subject.encounter());
