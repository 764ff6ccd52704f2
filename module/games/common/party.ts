// What the GM does for the whole party between fights. The heroes may play either game.
import { groupBy, uniqBy } from "es-toolkit";
import * as v from "valibot";
import type { ActionContext, Character, Game, Text, WorldReader } from "../../engine";
import { anyNumber, defineAction, GM_ONLY, GROUP_CHECK, LEFT_OUT, mention, normalizeTyped } from "../../engine";
import { mentions, objectUnless, shortText, text, wholeNumber } from "../../engine";
import { askedRoll } from "./asked-roll";
import { MAX_DRAMA } from "./character";
import type { GameActions, GameDefinition, Rested } from "./game";
import { endSceneEffects, refillDramaOf } from "./scene";
import { forOneOfSeveral, namedInTitle, requireCharacters, targetsArg } from "./several";

type Games = Record<Game, GameDefinition>;
type Actions = Record<Game, GameActions>;

/** P1, C5 */
export const awardDrama = defineAction({
  kind: "drama.award",
  by: "gm",
  card: "step",
  args: v.object({ targets: targetsArg, amount: v.optional(anyNumber, 1) }),
  run(context, args) {
    const amount = wholeNumber(text("PNP.Party.Drama.Amount"), args.amount, 1, MAX_DRAMA);
    const characters = requireCharacters(context, args.targets);
    context.title = text("PNP.Party.Drama.Awarded", { amount, who: namedInTitle(context, characters) });
    context.announced = true;
    for (const character of characters)
      context.change(character, { system: { drama: Math.min(MAX_DRAMA, character.system.drama + amount) } });
  },
});

export const inFightObjections = (world: WorldReader, character: Character) =>
  objectUnless(!world.fightOf(character)?.fight.round, "PNP.Party.Rest.InFight", { who: mention(character) });

/** Those with the same result share an outcome, unless there is more to say of them, or they are hidden. */
function showRested(context: ActionContext, results: (Rested & { character: Character })[]): void {
  const alike = groupBy(results, ({ character: { uuid, hidden }, result, detail }) =>
    hidden || detail || result.args ? uuid : result.key,
  );
  for (const [first, ...others] of Object.values(alike)) {
    if (!first) continue;
    const { character, tone, result, detail } = first;
    const who = [first, ...others].map((each) => mention(each.character));
    const named = detail ? text("PNP.Party.Rest.Detail", { who, detail }) : text("PNP.Effect.Words", { words: who });
    forOneOfSeveral(context, character, () => context.outcome(tone, result, mentions(detail).length ? detail : named));
  }
}

/** G7 */
function restAction(games: Games, actions: Actions) {
  return defineAction({
    kind: "party.rest",
    by: "gm",
    card: "action",
    args: v.object({
      targets: targetsArg,
      days: v.optional(anyNumber),
      care: v.optional(v.boolean(), false),
      /** Their Drama is refilled too. */
      refill: v.optional(v.boolean(), false),
    }),
    run(context, { targets, refill, ...rest }) {
      const characters = requireCharacters(context, targets);
      context.check(characters.flatMap((character) => inFightObjections(context, character)));
      context.title = text("PNP.Party.Rest.Title");
      const results = characters.map((character) =>
        forOneOfSeveral(context, character, () => {
          const rested = actions[character.game].rest(context, character, rest);
          if (!rested.isRefused) endSceneEffects(context, character);
          return { ...rested, character };
        }),
      );
      showRested(context, results);
      if (!refill) return;
      refillDramaOf(games, context, characters);
      context.note(text("PNP.Party.Rest.Refilled"));
    },
  });
}

const TAKES_PART = [
  { value: "in", label: text("PNP.Check.TakesPart") },
  { value: LEFT_OUT, label: text("PNP.Check.LeftOut") },
];

/** G6: asks each hero for a roll. They are not its `targets`, since being asked must not close anyone's repull. */
function checkAction(actions: Actions) {
  return defineAction({
    kind: GROUP_CHECK,
    by: "gm",
    card: "action",
    args: v.object({ heroes: targetsArg, name: v.optional(shortText, ""), ...askedRoll.entries }),
    run(context, { heroes, name, ...asked }) {
      const names: Text[] = [];
      for (const hero of requireCharacters(context, heroes)) {
        const roll = actions[hero.game].checkRoll(context, hero, asked);
        const label = text(`PNP.Check.For.${hero.game}`, { who: mention(hero) });
        names.push(roll.name);
        context.offer(label, hero.uuid, roll.action, { ...roll.args, actor: hero.uuid, free: true });
        context.choice(hero.uuid, label, "in", TAKES_PART, { secret: GM_ONLY });
      }
      const words = normalizeTyped(name);
      context.title = words ? text("PNP.Check.Named", { name: words }) : text("PNP.Check.Title");
      context.subtitle = text("PNP.Effect.Words", { words: uniqBy(names, ({ key }) => key) });
    },
  });
}

/** The registry hands the games in, since this folder imports neither. */
export const partyActions = (games: Games, actions: Actions) => ({
  restParty: restAction(games, actions),
  groupCheck: checkAction(actions),
});
