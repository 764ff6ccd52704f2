import { uniq } from "es-toolkit";
import * as v from "valibot";
import type { Action, ActionContext, Character, Fight, Game, WorldReader } from "../../engine";
import { defineAction, impossibleUnless, ref, Refusal, text } from "../../engine";
import { GAME_IDS } from "./character";
import { endEffects } from "./effects";
import { END_SCENE_KIND, fromTurnStamp, turnStamp } from "./fights";
import type { Advance, GameActions, GameDefinition } from "./game";
import { namedInTitle, requireCharacters, targetsArg } from "./several";
import { endingNotes } from "./summary";

type Games = Record<Game, GameDefinition>;
type Actions = Record<Game, GameActions>;

/** It is set when the action comes a second time, after what had to land first has landed. */
const landed = v.optional(v.boolean());

const advanceArgs = v.object({
  fight: ref,
  to: v.picklist(["turn", "round"]),
  from: ref,
  actor: v.optional(ref),
  landed,
});
const ADVANCE = { kind: "fight.advance", args: advanceArgs };
const END_SCENE = { kind: END_SCENE_KIND, args: v.object({ fight: v.optional(ref), landed }) };

/** Ends a turn or a round. A character's option is to end their own turn, and a fight's options are the GM's. */
function advanceAction(games: Games, actions: Actions): Action<v.InferInput<typeof advanceArgs>> {
  const objectionsTo = (world: WorldReader, fight: Fight, game: Game, step: Advance, byGM: boolean) => [
    ...impossibleUnless(byGM || (step.to === "turn" && fight.round), "PNP.Refused.GMOnly"),
    ...actions[game].advanceObjections(world, fight, step, byGM),
  ];
  const action = defineAction({
    ...ADVANCE,
    card: "step",
    run(context, args) {
      const { from, actor } = args;
      const fight = context.fight(args.fight);
      const { game } = fight;
      if (!game) throw new Refusal("PNP.Refused.NobodyFights");
      const { isReplay, byGM } = context.run;
      const { round, active, index } = fromTurnStamp(from);
      // With nobody acting, the GM's Next Turn ends the round.
      const step = { to: round && (active || actor) ? args.to : "round", actor } as const;
      const endsTurn = step.to === "turn";
      if (isReplay)
        context.once("turn", () => actions[game].restoreTurn?.(context, fight, round, endsTurn ? active : "", index));
      const isSame = isReplay
        ? round === fight.round && (!endsTurn || active === (games[game].active(fight, context) ?? ""))
        : from === turnStamp(games, fight, context);
      if (!isSame) throw new Refusal("PNP.Refused.FightMovedOn");
      if (!isReplay && !args.landed)
        context.check(objectionsTo(context, fight, game, { actor, to: round ? args.to : "round" }, byGM));
      if (endsTurn || args.landed || !actions[game].landBeforeEnd?.(context, fight)) {
        return actions[game].advance(context, fight, step);
      }
      context.follow("again", ADVANCE, { ...args, landed: true });
    },
  });
  return {
    ...action,
    *options(world, subject, byGM) {
      const own = world.fightOf({ uuid: subject });
      const fight = own?.fight ?? world.findFight(subject);
      if (!fight?.game) return;
      const active = games[fight.game].active(fight, world);
      const steps: Advance[] = own || !byGM ? [] : [{ to: "round" }];
      if (active && (own ? own.fighter.id === active : byGM)) steps.unshift({ to: "turn", actor: own && subject });
      for (const step of steps) {
        if (objectionsTo(world, fight, fight.game, step, byGM).length) continue;
        yield { args: { fight: fight.uuid, from: turnStamp(games, fight, world), ...step } };
      }
    },
  };
}

/** G2, G4: what ends with a scene in both games. */
export function endSceneEffects(context: ActionContext, character: Character): void {
  endEffects(context, character, ({ until }) => until !== "removed");
  context.change(character, { system: { withdrawn: "none" } });
}

/** P7: ends the scene for those in one fight, or for everyone if no fight is named. */
function endScene(
  games: Games,
  actions: Actions,
  context: ActionContext,
  args: v.InferOutput<typeof END_SCENE.args>,
): void {
  const { fight } = args;
  context.title = text("PNP.Scene.Ends");
  const ending = fight ? context.fight(fight) : undefined;
  const present = ending && context.fighters(ending).map(({ actor }) => actor);
  const casts = GAME_IDS.map((game) => {
    const characters = present
      ? uniq(present).flatMap((uuid) => context.find(uuid, game) ?? [])
      : context.everyone(game);
    return { game, characters, fights: uniq(characters.flatMap((each) => context.fightOf(each)?.fight ?? [])) };
  });
  if (!args.landed && !context.run.isReplay)
    for (const { game, fights } of casts)
      context.check(fights.flatMap((each) => actions[game].endObjections?.(context, each) ?? []));
  const landing = (args.landed ? [] : casts).flatMap(({ game, fights }) =>
    fights.filter((each) => actions[game].landBeforeEnd?.(context, each)),
  );
  if (landing.length) return context.follow("again", END_SCENE, { fight, landed: true });
  const recap = ending?.round && ending.game ? endingNotes(context, ending, games[ending.game]) : [];
  for (const { game, characters } of casts) if (characters.length) actions[game].endScene(context, characters);
  for (const character of casts.flatMap<Character>(({ characters }) => characters)) endSceneEffects(context, character);
  if (!context.lines.length) context.note(text("PNP.Scene.NothingToClear"));
  for (const line of recap) context.show(line);
}

/** P1, C5. Drama that the GM has awarded beyond the starting amount is kept. */
export function refillDramaOf(games: Games, context: ActionContext, characters: Character[]): void {
  for (const character of characters) {
    const { drama } = games[character.game].startingValues(character.system, context.rulings);
    if (character.system.drama < drama) context.change(character, { system: { drama } });
  }
}

/** With no `targets` it is for everyone in the world, foes included. */
function refillDrama(games: Games, context: ActionContext, targets: string[] | undefined): void {
  const named = targets && requireCharacters(context, targets);
  context.title = named
    ? text("PNP.Party.Drama.Refilled", { who: namedInTitle(context, named) })
    : text("PNP.Scene.DramaRefilled");
  context.announced = true;
  refillDramaOf(games, context, named ?? GAME_IDS.flatMap((game) => context.everyone(game)));
}

/** The actions that serve both games. The registry hands the games in, since this folder imports neither. */
export function sceneActions(games: Games, actions: Actions) {
  return {
    advance: advanceAction(games, actions),
    endScene: defineAction({
      ...END_SCENE,
      by: "gm",
      card: "action",
      run: (context, args) => endScene(games, actions, context, args),
    }),
    refillDrama: defineAction({
      kind: "drama.refill",
      by: "gm",
      card: "step",
      args: v.object({ targets: v.optional(targetsArg) }),
      run: (context, { targets }) => refillDrama(games, context, targets),
    }),
  };
}
