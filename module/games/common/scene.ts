import * as v from "valibot";
import type { Action, ActionContext, Fight, Game, WorldReader } from "../../engine";
import { defineAction, impossibleUnless, ref, Refusal, text } from "../../engine";
import { GAME_IDS } from "./character";
import { turnStamp } from "./fights";
import type { Advance, GameActions, GameDefinition } from "./game";

type Games = Record<Game, GameDefinition>;
type Actions = Record<Game, GameActions>;

const advanceArgs = v.object({ fight: ref, to: v.picklist(["turn", "round"]), from: ref, actor: v.optional(ref) });

/** Ends a turn or a round. A character's option is to end their own turn, and a fight's options are the GM's. */
function advanceAction(games: Games, actions: Actions): Action<v.InferInput<typeof advanceArgs>> {
  const objectionsTo = (world: WorldReader, fight: Fight, game: Game, step: Advance, byGM: boolean) => [
    ...impossibleUnless(byGM || (step.to === "turn" && fight.round), "PNP.Refused.GMOnly"),
    ...actions[game].advanceObjections(world, fight, step, byGM),
  ];
  const action = defineAction({
    kind: "fight.advance",
    card: "step",
    args: advanceArgs,
    run(context, { fight: uuid, to, from, actor }) {
      const fight = context.fight(uuid);
      if (!fight.game) throw new Refusal("PNP.Refused.NobodyFights");
      if (from !== turnStamp(games, fight, context)) throw new Refusal("PNP.Refused.FightMovedOn");
      const step = { to: fight.round ? to : "round", actor } as const;
      context.check(objectionsTo(context, fight, fight.game, step, context.run.byGM));
      actions[fight.game].advance(context, fight, step);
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

/** P7: ends the scene for those in one fight, or for everyone if no fight is named. */
function endScene(actions: Actions, context: ActionContext, fight: string | undefined): void {
  context.title = text("PNP.Scene.Ends");
  // The card outlives the fight, which is deleted straight after it.
  const present = context.once("present", () =>
    fight ? context.fighters(context.fight(fight)).map(({ actor }) => actor) : null,
  );
  for (const game of GAME_IDS) {
    const characters = present
      ? [...new Set(present)].flatMap((uuid) => context.find(uuid, game) ?? [])
      : context.everyone(game);
    if (characters.length) actions[game].endScene(context, characters);
  }
  if (!context.lines.length) context.note(text("PNP.Scene.NothingToClear"));
}

/** P1, C5. Drama that the GM has awarded beyond the starting amount is kept. */
function refillDrama(games: Games, context: ActionContext): void {
  context.title = text("PNP.Scene.DramaRefilled");
  context.announced = true;
  for (const character of GAME_IDS.flatMap((game) => context.everyone(game))) {
    const { drama } = games[character.game].startingValues(character.system, context.rulings);
    if (character.system.drama < drama) context.change(character, { system: { drama } });
  }
}

/** The actions that serve both games. The registry hands the games in, since this folder imports neither. */
export function sceneActions(games: Games, actions: Actions) {
  return {
    advance: advanceAction(games, actions),
    endScene: defineAction({
      kind: "scene.end",
      by: "gm",
      card: "action",
      args: v.object({ fight: v.optional(ref) }),
      run: (context, { fight }) => endScene(actions, context, fight),
    }),
    refillDrama: defineAction({
      kind: "drama.refill",
      by: "gm",
      card: "step",
      args: v.object({}),
      run: (context) => refillDrama(games, context),
    }),
  };
}
