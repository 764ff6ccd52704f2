import { Refusal, type WorldReader } from "../../engine";
import { viewerOf } from "../../foundry/live/viewer";
import { asPlayersSee } from "../../games/cards/attack/odds";
import { isPresent } from "../../games/cards/contests";
import type { CardCharacter } from "../../games/cards/schema/actor";
import { isTickedOnSheet, type OwnedModifier } from "../../games/common/modifiers";
import type { FormValues } from "../base/controls";
import { targetChoices } from "../targets";
import { withKnownDeck } from "./decks/known";

/** A checkbox for each modifier that counts only when ticked. It starts as it is on the sheet. */
export function tickBoxes(modifiers: OwnedModifier[], values: FormValues) {
  return modifiers
    .filter(({ always }) => !always)
    .map((modifier) => {
      const { id, name, target, value } = modifier;
      const on = values.get(`tick ${id}`) === undefined ? isTickedOnSheet(modifier.item) : values.flag(`tick ${id}`);
      return { id, name, value, on, what: `PNP.Choice.target.${target}` };
    });
}

export const tickedIn = (boxes: ReturnType<typeof tickBoxes>): string[] =>
  boxes.flatMap(({ id, on }) => (on ? id : []));

/** Whom this user can pick for a character to contest, aid or cover. */
export const presentChoices = (world: WorldReader, actor: string) =>
  targetChoices(world, actor, "cards").filter(({ uuid }) => isPresent(world.character(uuid, "cards")));

export function requirePicked(other: string | undefined): string {
  if (!other) throw new Refusal("PNP.Cards.Form.NobodyElse");
  return other;
}

/** Whether this user may not know a character's deck and items, so that odds against them are a guess. */
export const isGuessed = ({ uuid }: CardCharacter, world: WorldReader) => !viewerOf(undefined, world).knows(uuid);

export const asUserSees = (character: CardCharacter, world: WorldReader): CardCharacter =>
  isGuessed(character, world) ? asPlayersSee(character) : withKnownDeck(character);
