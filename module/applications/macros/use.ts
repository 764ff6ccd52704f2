import * as v from "valibot";
import { COLUMNS, parse, Refusal } from "../../engine";
import { actorAt } from "../../foundry/documents";
import { ATTRIBUTES } from "../../games";
import { attack, pull, roll } from "../games";
import { chosenTargets } from "../targets";
import { actingActors, selectedActors } from "./acting";

/** What a hotbar macro rolls. `key` is an attribute, a column, or the name of a skill or a weapon. */
export const usable = v.object({
  kind: v.picklist(["attribute", "skill", "column", "weapon", "unarmed"]),
  key: v.optional(v.string(), ""),
  actor: v.optional(v.string()),
});

export type Usable = v.InferInput<typeof usable>;

const GAME_OF = { attribute: "pool", skill: "pool", column: "cards", weapon: undefined, unarmed: undefined } as const;

/** The character that it was dragged from. If a token of theirs is selected, such as one mook of five, that one. */
function actorFor({ actor: uuid = "", kind }: Usable): Actor {
  const sourceId = uuid.split(".").at(-1);
  const source = actorAt(uuid);
  return (
    selectedActors().find(({ id }) => id === sourceId) ?? (source?.isOwner ? source : actingActors(GAME_OF[kind])[0])
  );
}

/** An item's id, from the item, its id or its name. */
export function weaponId(actor: Actor, weapon: unknown): string {
  const wanted = weapon instanceof foundry.documents.Item ? weapon.id : String(weapon);
  const weapons = actor.items.contents.filter(({ type }: { type: string }) => type === "weapon");
  const found =
    weapons.find(({ id }) => id === wanted) ?? weapons.find(({ name }) => name.toLowerCase() === wanted?.toLowerCase());
  if (found?.id) return found.id;
  const name = weapon instanceof foundry.documents.Item ? weapon.name : String(weapon);
  throw new Refusal("PNP.Macro.NoWeapon", { who: { who: actor.uuid ?? "" }, name });
}

export function use(what: Usable, prompt: boolean): Promise<ChatMessage | undefined> {
  const { kind, key } = parse(usable, what);
  const actor = actorFor(what);
  const how = { prompt, clicked: true };
  if (kind === "attribute") return roll(actor, { attribute: parse(v.picklist(ATTRIBUTES), key), ...how });
  if (kind === "skill") return roll(actor, { skill: key, ...how });
  if (kind === "column") return pull(actor, { column: parse(v.picklist(COLUMNS), key), ...how });
  const weapon = kind === "weapon" ? weaponId(actor, key) : undefined;
  return attack(actor, { weapon, targets: chosenTargets(), ...how });
}
