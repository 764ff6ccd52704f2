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

/** A refusal lists the keys of the pack that was named, or else the packs. */
export function lookUp<T>(entries: Record<string, T>, name: string): T {
  const found = Object.hasOwn(entries, name) ? entries[name] : undefined;
  if (found) return found;
  const packOf = (key: string) => key.replace(/\/.*/, "");
  const keys = Object.keys(entries);
  const inPack = keys.filter((key) => packOf(key) === packOf(name));
  const choices = inPack.length ? inPack : [...new Set(keys.map((key) => `${packOf(key)}/…`))];
  throw new Refusal("PNP.Sim.Bad.NoSuchEntry", { name, choices });
}
