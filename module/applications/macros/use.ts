import * as v from "valibot";
import { checkedChoice, COLUMNS, type Game, parse, Refusal, text } from "../../engine";
import { actorAt, currentUser, isA } from "../../foundry";
import { gameOf } from "../../foundry/live/world";
import { ATTRIBUTES } from "../../games";
import { attack, owned, pull, roll } from "../games";
import { chosenTargets } from "../targets";

/**
 * What a hotbar macro rolls. `key` is an attribute, a column, or the name of a skill or a weapon. `item` is the id of
 * that skill or weapon, and its name counts only for a character who has no item with this id.
 */
export const usable = v.object({
  kind: v.picklist(["attribute", "skill", "column", "weapon", "unarmed"]),
  key: v.optional(v.string(), ""),
  item: v.optional(v.string()),
  actor: v.optional(v.string()),
});

export type Usable = v.InferInput<typeof usable>;

export function selectedActors(): Actor[] {
  return (canvas?.tokens?.controlled ?? []).flatMap(({ actor }) => (actor?.isOwner ? actor : []));
}

/** Whom a macro or a link rolls for: the selected tokens, else the user's character, else the only one that they own. */
export function actingActors(gameId?: Game): [Actor, ...Actor[]] {
  const { isGM, character } = currentUser();
  const plays = (actor: Actor) => (gameId ? gameOf(actor) === gameId : Boolean(gameOf(actor)));
  const owned = isGM ? [] : (game.actors?.contents.filter((actor) => actor.isOwner && plays(actor)) ?? []);
  const choices: Actor[][] = [selectedActors(), character ? [character] : [], owned.length === 1 ? owned : []];
  const [first, ...others] = choices.map((actors) => actors.filter(plays)).find((actors) => actors.length) ?? [];
  if (first) return [first, ...others];
  if (!gameId) throw new Refusal("PNP.Macro.Select");
  throw new Refusal("PNP.Macro.SelectOf", { game: text(`PNP.Game.${gameId}`) });
}

const GAME_OF = { attribute: "pool", skill: "pool", column: "cards", weapon: undefined, unarmed: undefined } as const;

/** The character that a macro was dragged from, or a selected token of theirs, such as one mook of five. */
function actorFor({ actor: uuid = "", kind }: Usable): Actor {
  const selected = selectedActors().find(({ id }) => id === uuid.split(".").at(-1));
  const source = actorAt(uuid);
  if (selected) return selected;
  // A macro that was made in a compendium, or by another user, serves whoever uses it.
  if (!source && uuid && !uuid.startsWith("Compendium.")) throw new Refusal("PNP.Macro.ActorGone");
  return source?.isOwner ? source : actingActors(GAME_OF[kind])[0];
}

/** An item's id, from the item, its id or its name. */
export function weaponId(actor: Actor, weapon: unknown): string {
  const [wanted, name] = isA("Item", weapon) ? [weapon.id, weapon.name] : [String(weapon), String(weapon)];
  const weapons = actor.items.contents.filter(({ type }: { type: string }) => type === "weapon");
  const found =
    weapons.find(({ id }) => id === wanted) ?? weapons.find(({ name }) => name.toLowerCase() === wanted?.toLowerCase());
  if (found?.id) return found.id;
  throw new Refusal("PNP.Macro.NoWeapon", { who: { who: actor.uuid ?? "" }, name });
}

/** A misspelt option is refused, since ignoring it would roll something else. */
export function checkOptionNames(given: string[], offered: string[]): void {
  const name = given.find((each) => !offered.includes(each));
  if (name) throw new Refusal("PNP.Macro.UnknownOption", { name, offered });
}

export function use(what: Usable, prompt: boolean): Promise<ChatMessage | undefined> {
  const { kind, item = "", ...named } = parse(usable, what);
  const actor = owned(actorFor(what));
  const key = actor.items.has(item) ? item : named.key;
  const options = { prompt, clicked: true };
  if (kind === "attribute")
    return roll(actor, { attribute: checkedChoice(text("PNP.Term.Attribute"), key, ATTRIBUTES), ...options });
  if (kind === "skill") return roll(actor, { skill: key, ...options });
  if (kind === "column")
    return pull(actor, { column: checkedChoice(text("PNP.Term.Column"), key, COLUMNS), ...options });
  const weapon = kind === "weapon" ? weaponId(actor, key) : undefined;
  return attack(actor, { weapon, targets: chosenTargets(), ...options });
}
