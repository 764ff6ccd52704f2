// Which stored fields a character's text can hold, and the word that names each.
import { camelCase } from "es-toolkit";
import { cachedByIdentity } from "../../engine/caches";
import type { Field, Fields } from "../../engine/fields";
import { ACTOR_FIELDS } from "../schema";

export interface Property {
  /** The id of its word. A list is named for one of its entries. */
  word: string;
  path: string;
  field: Field<unknown>;
}

/** These point into one world or one round, so they would mean nothing in a copy. An edit leaves them as they are. */
const UNWRITTEN = [
  ...["heldBy", "help", "wounds.rested", "stun.disturbed", "mortal.tried", "deck.out"],
  ...["conditions.distractedBy", "conditions.dropped", "conditions.engaging"],
  ...["id", "fight", "round", "inArea"],
];

/** The choices of these fields are plain without the field's own word, as in "Rapier (light)". */
const SPEAK_FOR_THEMSELVES = ["rank", "size", "kind", "weight", "attribute", "frame"];

export const speaksForItself = ({ path }: Property): boolean => SPEAK_FOR_THEMSELVES.includes(path);

function wordFor(path: string, { element }: Field<unknown>): string {
  const [last = "", ...outer] = path.split(".").reverse();
  if (last === "value" || last === "cause") return outer.length ? camelCase(outer.join(" ")) : last;
  return element ? last.replace(/s$/, "") : last;
}

function flattened(fields: Fields, prefix = ""): Property[] {
  return Object.entries(fields).flatMap(([key, field]) => {
    const path = prefix + key;
    if (UNWRITTEN.includes(path)) return [];
    return field.fields ? flattened(field.fields, `${path}.`) : { word: wordFor(path, field), path, field };
  });
}

export const propertiesOf = cachedByIdentity((fields: Fields) => flattened(fields));

export const isFlag = ({ field }: Property): boolean => typeof field.initial() === "boolean";

export const CHARACTER_PROPERTIES = Object.values(ACTOR_FIELDS).flatMap((fields) => propertiesOf(fields));

export const RANKS = [...(ACTOR_FIELDS.pool.rank.choices ?? []), ...(ACTOR_FIELDS.cards.rank.choices ?? [])];

/** The words that come before a list of items, and the type of item that each means. `stats` means none. */
export const LABELS = {
  skills: "skill",
  talents: "talent",
  abilities: "ability",
  weapons: "weapon",
  armor: "armor",
  equipment: "gear",
  styles: "style",
  complications: "complication",
  stats: undefined,
} as const;

export type Label = keyof typeof LABELS;

export const LABEL_IDS = Object.keys(LABELS).filter((id): id is Label => id in LABELS);
