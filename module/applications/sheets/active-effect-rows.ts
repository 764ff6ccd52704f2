// The Active Effects that a character's sheet lists, in words.
import { type Character, excerpt, signed, type Text, text, type TextArg, type WorldReader } from "../../engine";
import { changesOf, currentUser, EFFECT_IMAGE, isA, lookUp } from "../../foundry";
import { appliedChanges } from "../../foundry/live/active-effects";
import { type EffectChange, numberOf, targetOf } from "../../foundry/live/effect-changes";
import { isMirror, markerOf } from "../../foundry/live/own-effects";
import { coreNamed, findSkill, GAMES } from "../../games";
import { GAME_IDS } from "../../games/common/character";
import { isKnownSkill } from "../known-skills";
import { shownTrait } from "../trait-names";

interface Line {
  words: Text;
  warning?: boolean;
}

const warning = (key: string, args: Record<string, TextArg>): Line => ({ words: text(key, args), warning: true });

function uncountedLine({ key }: EffectChange, effect: ActiveEffect): Line {
  const { parent } = effect;
  // Foundry gives the changes of an item's effect to the item's actor, and never to the item.
  if (key === "system.rating" && isA("Item", parent) && String(parent.type) === "skill")
    return warning("PNP.ActiveEffect.OwnRating", { key, skill: parent.name });
  const isOtherGames = GAME_IDS.some((game) => targetOf(game, key));
  return warning(isOtherGames ? "PNP.ActiveEffect.OtherGame" : "PNP.ActiveEffect.UnknownKey", { key });
}

/** `amount` is what the change adds now, and undefined while its effect is not in force. */
function changeLines(change: EffectChange, effect: ActiveEffect, character: Character, amount?: number): Line[] {
  const { target, skill = "" } = targetOf(character.game, change.key) ?? {};
  if (!target) return [uncountedLine(change, effect)];
  const what = shownTrait(skill) || text(`PNP.Choice.target.${target}`);
  const value = numberOf(change);
  if (value === undefined) {
    if (amount) return [{ words: text("PNP.Item.Modifier", { value: signed(amount), what }) }];
    const typed = typeof change.value === "string" ? change.value : (JSON.stringify(change.value) ?? "");
    const isNumber = numberOf({ ...change, type: "add" }) !== undefined;
    const key = isNumber ? "PNP.ActiveEffect.UnknownType" : "PNP.ActiveEffect.NoNumber";
    return [warning(key, { what, value: excerpt(typed) })];
  }
  const added = { add: value, subtract: -value }[change.type];
  const asked =
    added === undefined
      ? text(`PNP.ActiveEffect.Type.${change.type}`, { what, value })
      : text("PNP.Item.Modifier", { value: signed(added), what });
  const differs = amount !== undefined && amount !== added;
  const now = amount ? "PNP.ActiveEffect.ComesTo" : "PNP.ActiveEffect.ComesToNothing";
  const isMisspelt = skill && !coreNamed(skill) && !findSkill(character, skill) && !isKnownSkill(skill);
  return [
    { words: differs ? text(now, { change: asked, amount: signed(amount) }) : asked },
    ...(isMisspelt ? [warning("PNP.Item.UnknownSkill", { skill })] : []),
  ];
}

/** The statuses of ours that an effect claims, and that the character does not have. */
function statusLines({ statuses, name }: ActiveEffect, character: Character, world: WorldReader): Line[] {
  return GAMES[character.game].markers
    .filter((marker) => statuses.has(marker.id) && !marker.isOn(character, world))
    .map(({ id }) => warning("PNP.ActiveEffect.OnlyLooks", { name, status: text(`PNP.Marker.${id}`) }));
}

/** The item that holds an effect, or else its origin. A foe goes by their token's name, and their items are secret. */
function sourceOf({ parent, origin }: ActiveEffect): TextArg | undefined {
  const source = isA("Item", parent) ? parent : lookUp(origin ?? "");
  if (isA("Item", source) && source.testUserPermission(currentUser(), "OBSERVER")) return source.name;
  const actor = isA("Item", source) ? source.actor : source;
  return isA("Actor", actor) && actor.uuid ? { who: actor.uuid } : undefined;
}

/** Those that a module, a macro or an item has put on the actor, whether or not they are in force. */
export const listedEffects = (actor: Actor): ActiveEffect[] =>
  [...actor.allApplicableEffects()].filter((effect) => !isMirror(effect) && !markerOf(effect));

export function activeEffectRows(actor: Actor, character: Character, world: WorldReader): object[] {
  const applied = appliedChanges(actor, character.game);
  return listedEffects(actor).map((effect) => {
    const { uuid, name, img, active, disabled, isSuppressed, parent } = effect;
    const amountAt = (index: number) =>
      applied.find(({ change }) => change.effect === effect && change.index === index)?.value;
    const changes = changesOf(effect).flatMap((change, index) =>
      change.key ? changeLines(change, effect, character, amountAt(index)) : [],
    );
    const isStowed = character.items.some(
      ({ id, system }) => id === parent?.id && "equipped" in system && !system.equipped,
    );
    const lines = [
      ...(isSuppressed ? [{ words: text(isStowed ? "PNP.ActiveEffect.Stowed" : "PNP.ActiveEffect.Suppressed") }] : []),
      ...changes,
      ...(active ? statusLines(effect, character, world) : []),
    ];
    return { uuid, name, img: img || EFFECT_IMAGE, active, on: !disabled, source: sourceOf(effect), lines };
  });
}
