import { uniq } from "es-toolkit";
import { valueAt } from "../engine/changes";
import { Refusal } from "../engine/refusal";
import type { ActorSource } from "./memory-world";

/** The bundled actors and maps, by pack and key. */
export interface Compendium {
  actors: Record<string, ActorSource>;
  maps: Record<string, object>;
}

/** The build writes this file. The path leads to it from this folder, and from the built library's too. */
const FILE = "../../lib/packs/by-key.mjs";

export const NO_COMPENDIUM: Compendium = { actors: {}, maps: {} };

/** It is loaded only for an encounter that names something in it. */
export const loadCompendium = () => import(/* @vite-ignore */ FILE) as Promise<Compendium>;

/** A refusal lists the keys of the entries with that name, or else of the pack that was named, or else the packs. */
export function lookUp<T>(entries: Record<string, T>, name: string): T {
  const found = Object.hasOwn(entries, name) ? entries[name] : undefined;
  if (found) return found;
  const packOf = (key: string) => key.replace(/\/.*/, "");
  const keys = Object.keys(entries);
  const inPack = keys.filter((key) => packOf(key) === packOf(name));
  const isCalled = (key: string) =>
    [key.replace(/.*\//, ""), valueAt(entries[key], "name")].some(
      (each) => String(each).toLowerCase() === name.toLowerCase(),
    );
  const packs = uniq(keys.map((key) => `${packOf(key)}/…`));
  const choices = [keys.filter(isCalled), inPack].find(({ length }) => length) ?? (packs.length > 1 ? packs : keys);
  throw new Refusal("PNP.Sim.Bad.NoSuchEntry", { name, choices });
}
