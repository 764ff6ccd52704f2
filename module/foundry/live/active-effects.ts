// Foundry's own Active Effects on an actor, as the modifiers that the rules read.
import { groupBy, sumBy, uniq } from "es-toolkit";
import { isModel } from "../../data/model";
import type { ActiveEffectState, Game } from "../../engine";
import { changesOf } from "../compat";
import { modifiersFrom } from "./effect-changes";

/** The modifier that each change of the effects in force comes to. `index` is its place among its effect's changes. */
export function appliedChanges(actor: Actor, game: Game) {
  const changes = actor.appliedEffects.flatMap((effect) =>
    changesOf(effect).map((change, index) => ({ ...change, effect, index })),
  );
  const system: unknown = actor.system;
  if (!changes.length || !isModel(system)) return [];
  changes.sort((a, b) => Number(a.isFinal) - Number(b.isFinal) || a.priority - b.priority);
  return modifiersFrom(changes, { game, stored: system.stored, prepared: system });
}

/** Each effect that adds anything, with one modifier for each thing that it changes. */
export function activeEffectsOf(actor: Actor, game: Game): ActiveEffectState[] {
  const applied = appliedChanges(actor, game);
  return uniq(applied.map(({ change }) => change.effect)).flatMap((effect) => {
    const own = applied.filter(({ change }) => change.effect === effect);
    const modifiers = Object.values(groupBy(own, ({ target, skill }) => `${target} ${skill}`)).flatMap((same) => {
      const value = sumBy(same, (each) => each.value);
      return value && same[0] ? { target: same[0].target, skill: same[0].skill, value } : [];
    });
    return modifiers.length ? { name: effect.name, modifiers } : [];
  });
}
