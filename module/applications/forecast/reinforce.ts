// What if, at the table: who the newcomers would be, and putting the counts into the real fight.
import { type Character, Refusal, withChanges } from "../../engine";
import { actorAt, writable } from "../../foundry";
import { LiveWorld } from "../../foundry/live/world";
import { addToFight, areasOf } from "../encounters/add-to-fight";
import type { Part } from "../encounters/members";
import { originalOf, worldVersionOf } from "../encounters/originals";
import { restedValues } from "../encounters/rest";
import { arriving, type FoeKind, leaving, type Steps } from "./what-if";

/** A newcomer of each kind, as `addToFight` would make them: a rested copy of the original. */
export async function freshFoes(kinds: FoeKind[]): Promise<Map<string, Character>> {
  const fresh = new Map<string, Character>();
  for (const { name, model } of kinds) {
    const actor = actorAt(model.character.uuid);
    const original = actor && worldVersionOf(await originalOf(actor));
    const character = original && new LiveWorld().character(original);
    if (!character) continue;
    const rested = Object.entries(restedValues(original)).map(([path, after]) => ({ path, after }));
    fresh.set(name, withChanges(character, rested));
  }
  return fresh;
}

/** Newcomers are hidden if their model is. Those who leave lose only their combatant: their token and actor stay. */
export async function putIntoFight(combat: Combat, kinds: FoeKind[], steps: Steps): Promise<void> {
  const parts = kinds.flatMap((kind): Part[] => {
    const [copies, { id, system }] = [arriving(kind, steps), kind.model.fighter];
    if (!copies) return [];
    const { actor, hidden, token } = combat.combatants.get(id) ?? {};
    if (!actor) throw new Refusal("PNP.Refused.CharacterGone");
    const area = areasOf(combat).find((each) => each.id === system.place.area)?.id;
    return [{ actor, copies, area, side: "foes", tactic: system.tactic, hidden: hidden || token?.hidden }];
  });
  // This can be refused, so it comes before anyone is taken out.
  if (parts.length) await addToFight(combat, parts);
  const ids = kinds.flatMap((kind) => leaving(kind, steps)).map(({ fighter }) => fighter.id);
  const present = ids.filter((id) => combat.combatants.has(id));
  if (present.length) await writable(combat).deleteEmbeddedDocuments("Combatant", present);
}
