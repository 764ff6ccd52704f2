// Makes actors of characters that have been read from text.
import { omit } from "es-toolkit";
import { Refusal, text, valueAt } from "../../engine";
import { currentUser, type Data, isA, localize } from "../../foundry";
import { gameOfCombat } from "../../foundry/live/world";
import type { ReadCharacter } from "../../games/character-text";
import { textToHtml } from "../../games/common/text-to-html";
import { usualArea } from "../encounters/add-form";
import { addToFight } from "../encounters/add-to-fight";
import { Created } from "../encounters/created";

export function requireMayCreate(): void {
  if (!currentUser().can("ACTOR_CREATE")) throw new Refusal("PNP.Text.Bad.MayNotCreate");
}

/** What was not understood goes at the end of the notes, so that nothing that was typed is lost. */
export function withUnreadInNotes(character: ReadCharacter, source: string): ReadCharacter {
  const { actor, problems } = character;
  if (!problems.length) return character;
  const words = problems.map(({ from, to }) => source.slice(from, to)).join("\n");
  const notes = actor.system.notes + textToHtml(localize(text("PNP.Text.InNotes", { words })));
  return { ...character, actor: Object.assign({ ...actor }, { system: { ...actor.system, notes } }) };
}

/** One of a character's items. A copy of another item brings that one's Active Effects and flags. */
export async function itemData({ actor, originals }: ReadCharacter, index: number): Promise<Data> {
  const uuid = originals[index]?.uuid;
  const original: unknown = uuid && (await foundry.utils.fromUuid(uuid));
  if (!isA("Item", original)) return { ...actor.items[index] };
  const source: Data = { ...original.toObject() };
  const _stats = { compendiumSource: original.pack ? uuid : valueAt(source, "_stats.compendiumSource") };
  return { ...omit(source, ["_id", "folder", "ownership", "sort"]), ...actor.items[index], _stats };
}

async function actorData(character: ReadCharacter): Promise<Data> {
  const items = await Promise.all(character.actor.items.map((_, index) => itemData(character, index)));
  return { ...character.actor, items };
}

/** Refuses characters who cannot all be in one fight, or in this one. */
export function checkOneGame(characters: readonly ReadCharacter[], combat: Combat | undefined): void {
  const played = (combat && gameOfCombat(combat)) ?? characters[0]?.actor.type;
  const other = characters.find(({ actor }) => actor.type !== played);
  if (other) throw new Refusal("PNP.Refused.OtherGame", { who: other.actor.name, game: text(`PNP.Game.${played}`) });
}

/** Creates them all, or none. With `fight`, they join its combat, or a new one if it has none. */
export async function createActors(characters: readonly ReadCharacter[], fight?: { combat: Combat | undefined }) {
  requireMayCreate();
  if (fight) checkOneGame(characters, fight.combat);
  const created = new Created();
  try {
    const actors = await created.add("Actor", await Promise.all(characters.map(actorData)));
    const area = usualArea(fight?.combat, false);
    const parts = actors.map((actor, index) => ({ actor, area, copies: characters[index]?.copies ?? 1 }));
    if (fight) await addToFight(fight.combat, parts);
    return actors;
  } catch (error) {
    await created.deleteAll();
    throw error;
  }
}
