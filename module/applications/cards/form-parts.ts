import type { WorldReader } from "../../engine";
import { viewerOf } from "../../foundry/live/viewer";
import { asPlayersSee } from "../../games/cards/attack/odds";
import type { CardCharacter } from "../../games/cards/schema/actor";
import { isTickedOnSheet, type OwnedModifier } from "../../games/common/modifiers";
import type { FormValues } from "../base/controls";

/** The modifiers that wait for a tick. Each has a box of its own, which starts as the sheet has it. */
export function tickBoxes(modifiers: OwnedModifier[], values: FormValues) {
  return modifiers
    .filter(({ always }) => !always)
    .map((modifier) => {
      const { id, item, target, value } = modifier;
      const on = values.get(`tick ${id}`) === undefined ? isTickedOnSheet(modifier) : values.flag(`tick ${id}`);
      return { id, name: item.name, value, on, what: `PNP.Choice.target.${target}` };
    });
}

export const tickedIn = (boxes: ReturnType<typeof tickBoxes>): string[] =>
  boxes.flatMap(({ id, on }) => (on ? id : []));

/** A character as this user's odds may count them. */
export function forOdds(character: CardCharacter, world: WorldReader): { seen: CardCharacter; guessed: boolean } {
  const guessed = !viewerOf(undefined, world).knows(character.uuid);
  return { seen: guessed ? asPlayersSee(character) : character, guessed };
}
