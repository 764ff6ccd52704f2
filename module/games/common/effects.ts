// G2: how effects begin and end.
import { isEqual, partition, pick } from "es-toolkit";
import type { ActionContext, Character, Fight, Objection, Text } from "../../engine";
import { checkedNonBlank, completed, impossibleUnless, mention, normalizeTyped, parse } from "../../engine";
import { Refusal, shortText, text } from "../../engine";
import { type Effect, type EffectData, effectData, MAX_EFFECTS } from "./effect-fields";
import { roundsLeft } from "./effect-text";

/** An effect as a user gives it, with whatever they left out. It refuses a bad value by name. */
export function checkedEffect(given: unknown): EffectData {
  const effect = completed(effectData, given, "effect");
  const name = checkedNonBlank("effect.name", normalizeTyped(parse(shortText, effect.name, "effect.name")));
  if (effect.modifiers.some(({ target, skill }) => target === "skill" && !normalizeTyped(skill)))
    throw new Refusal("PNP.Effect.NoSkill", { name });
  return { ...effect, name, modifiers: effect.modifiers.map((each) => ({ ...each, always: true })) };
}

const whatItDoes = (effect: EffectData) => pick(effect, ["name", "modifiers", "damage", "harm"]);

/** Whether two effects have the same name and do the same. */
export const isSameEffect = (one: EffectData, other: EffectData): boolean =>
  isEqual(whatItDoes(one), whatItDoes(other));

const sameEffect = ({ system }: Character, data: EffectData): Effect | undefined =>
  system.effects.find((each) => isSameEffect(each, data));

export function effectLimitObjections(character: Character, data: EffectData): Objection[] {
  const hasRoom = character.system.effects.length < MAX_EFFECTS || sameEffect(character, data);
  return impossibleUnless(hasRoom, "PNP.Effect.TooMany", { who: mention(character), max: MAX_EFFECTS });
}

function lengthOf(effect: Effect, fight: Fight | undefined): number {
  // An Area gives its effect again when a timed one runs out, so any other duration takes its place.
  if (effect.inArea) return -1;
  return { rounds: roundsLeft(effect, fight), scene: Number.MAX_SAFE_INTEGER, removed: Infinity }[effect.until];
}

export function setEffects(context: ActionContext, character: Character, effects: Effect[]): void {
  context.change(character, { system: { effects } });
}

/**
 * Gives a character an effect. The same effect never counts twice: it lasts for the longer of the two times. `key`
 * tells apart the effects that one card gives to one character.
 */
export function giveEffect(context: ActionContext, character: Character, data: EffectData, key = ""): void {
  const fight = context.fightOf(character)?.fight;
  // The round is kept, so that an Apply in a later round does not move it.
  const round = context.once(`effect round ${character.uuid}`, () => fight?.round ?? 0);
  const same = sameEffect(character, data);
  const added = { id: same?.id ?? `${context.run.id}${key}`, inArea: false, ...data, fight: fight?.uuid ?? "", round };
  const { effects } = character.system;
  if (!same) setEffects(context, character, [...effects, added]);
  else if (lengthOf(added, fight) > lengthOf(same, fight))
    setEffects(
      context,
      character,
      effects.map((each) => (each === same ? added : each)),
    );
}

/** Gives a target the effects that a weapon, a maneuver or a complication leaves, and a sentence about each. */
export function leaveEffects(context: ActionContext, target: Character, effects: EffectData[], key = ""): Text[] {
  return effects.map((data, index) => {
    const [objection] = effectLimitObjections(target, data);
    if (objection) return text(objection.key, objection.args);
    giveEffect(context, target, data, `/${key}${index}`);
    return text("PNP.Effect.Left", { who: mention(target), name: data.name });
  });
}

/** Ends those of a character's effects for which `ends` holds, and says so on the card. */
export function endEffects(context: ActionContext, character: Character, ends: (effect: Effect) => boolean): void {
  if (!character.system.effects.length) return;
  const [ended, kept] = partition(character.system.effects, ends);
  if (!ended.length) return;
  setEffects(context, character, kept);
  context.note(text("PNP.Effect.Ends", { who: mention(character), names: ended.map(({ name }) => name) }));
}

/** Call it when a round has begun. It ends the effects whose last round is over, and is safe to repeat. */
export function endExpiredEffects(context: ActionContext, fight: Fight): void {
  const isUncounted = (effect: Effect) => effect.until === "rounds" && effect.fight !== fight.uuid;
  for (const { actor } of context.fighters(fight)) {
    const character = context.findCharacter(actor);
    if (!character?.system.effects.length) continue;
    const { effects } = character.system;
    // An effect that came into the fight with its character counts from the round that has just ended.
    const counted = (effect: Effect) => ({ ...effect, fight: fight.uuid, round: fight.round - 1 });
    if (effects.some(isUncounted))
      setEffects(
        context,
        character,
        effects.map((each) => (isUncounted(each) ? counted(each) : each)),
      );
    endEffects(context, character, (each) => each.until === "rounds" && roundsLeft(each, fight) < 0);
  }
}
