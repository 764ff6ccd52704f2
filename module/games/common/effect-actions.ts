import { isEqual, uniqWith } from "es-toolkit";
import * as v from "valibot";
import { defineAction, mention, ref, Refusal, text } from "../../engine";
import type { EffectData } from "./effect-fields";
import { durationText, effectTexts } from "./effect-text";
import { checkedEffect, effectLimitObjections, giveEffect, setEffects } from "./effects";
import { namedInTitle, requireCharacters, targetsArg } from "./several";

/** G2: gives one effect to several characters, of either game. */
export const addEffect = defineAction({
  kind: "effect.add",
  by: "targets",
  card: "step",
  args: v.object({ targets: targetsArg, effect: v.custom<Partial<EffectData>>(() => true) }),
  run(context, args) {
    const effect = checkedEffect(args.effect);
    const characters = requireCharacters(context, args.targets);
    context.check(characters.flatMap((character) => effectLimitObjections(character, effect)));
    context.title = text("PNP.Effect.Added", { name: effect.name, who: namedInTitle(context, characters) });
    context.announced = true;
    const [does = [], inOtherGame] = uniqWith(
      characters.map(({ game }) => effectTexts(game, effect)),
      isEqual,
    );
    // It does something else in each game, so the chips must say what.
    const words = inOtherGame ? [] : does;
    context.subtitle = text("PNP.Effect.Words", { words: [...words, durationText(effect)] });
    if (!does.length && !inOtherGame && effect.modifiers.length)
      context.note(text("PNP.Effect.OtherGame", { name: effect.name }), { warning: true });
    for (const character of characters) giveEffect(context, character, effect);
  },
});

const removal = defineAction({
  kind: "effect.remove",
  card: "step",
  args: v.object({ actor: ref, effect: ref }),
  run(context, args) {
    for (const character of requireCharacters(context, [args.actor])) {
      const { effects } = character.system;
      const removed = effects.find(({ id }) => id === args.effect);
      if (!removed) throw new Refusal("PNP.Effect.Gone", { who: mention(character) });
      context.title = text("PNP.Effect.Removed", { name: removed.name, who: mention(character) });
      context.announced = true;
      setEffects(
        context,
        character,
        effects.filter((each) => each !== removed),
      );
    }
  },
});

/** G2: ends one of a character's effects early. */
export const removeEffect: typeof removal = {
  ...removal,
  options: (world, actor) =>
    world.findCharacter(actor)?.system.effects.map(({ id }) => ({ args: { actor, effect: id } })) ?? [],
};
