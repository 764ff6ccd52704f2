// The part of a weapon's or a complication's sheet that holds the effects that it leaves.
import { type Game, type ItemState, text } from "../../engine";
import { translate } from "../../foundry";
import { gameOf, itemStateOf } from "../../foundry/live/world";
import { GAME_IDS } from "../../games/common/character";
import { type EffectData, effectsLeft } from "../../games/common/effect-fields";
import { edit } from "../base/edit";
import { promptEffect } from "./effect-form";
import { droppedEffect, effectDataOf } from "./ready";
import { effectRows } from "./view";

const effectsOn = (item: ItemState | undefined): EffectData[] | undefined =>
  item && "effects" in item.system ? item.system.effects : undefined;

function gameFor(item: Item): Game | undefined {
  return gameOf(item.actor) ?? (itemStateOf(item)[0]?.type === "complication" ? "cards" : undefined);
}

/** What the `pnp-effect-list` partial draws, if the item can leave effects. */
export function effectsLeftView(item: Item) {
  const [effects, game] = [effectsOn(itemStateOf(item)[0]), gameFor(item)];
  return effects && { rows: effectRows(effects, game ? [game] : GAME_IDS) };
}

/** Stores an effect at `index`, or after the others. */
function store(item: Item, effect: EffectData, index = Infinity): Promise<unknown> {
  return edit(item, "system.effects", (stored) => {
    const effects = [stored].flat().toSpliced(index, 1, effect);
    effectsLeft.check(effects, text("PNP.Effect.Leaves.Heading"));
    return effects;
  });
}

/** Asks for a new effect, or for changes to the one at `index`. */
export async function editEffect(item: Item, index: number | undefined): Promise<unknown> {
  const initial = index === undefined ? undefined : effectsOn(itemStateOf(item)[0])?.[index];
  const effect = await promptEffect({ title: translate("PNP.Effect.Leaves.Heading"), game: gameFor(item), initial });
  return effect && store(item, effect, index);
}

export async function dropOnItem(item: Item, data: unknown): Promise<unknown> {
  const effect = effectsOn(itemStateOf(item)[0]) && effectDataOf(await droppedEffect(data));
  return effect && store(item, effect);
}
