import * as v from "valibot";
import type { Action, Character, Game, Objection, WorldReader } from "../../engine";
import { defineAction, impossibleUnless, mention, text } from "../../engine";
import { WITHDRAWALS } from "./character";
import type { GameActions } from "./game";
import { namedInTitle, requireCharacters, targetsArg } from "./several";

/** With `how` null, they come back. */
const withdrawArgs = v.object({ targets: targetsArg, how: v.nullable(v.picklist(WITHDRAWALS)) });
type Withdrawal = Character["system"]["withdrawn"];

/** G4: several characters flee, surrender or come back. The registry hands the games in. */
export function withdrawAction(actions: Record<Game, GameActions>): Action<v.InferInput<typeof withdrawArgs>> {
  // Whether someone gets away is the GM's to say. A player's character must be free to move.
  const objectionsTo = (world: WorldReader, character: Character, to: Withdrawal, byGM: boolean): Objection[] =>
    to === "fled" && !byGM ? actions[character.game].fleeObjections(world, character) : [];

  const action = defineAction({
    kind: "fight.withdraw",
    by: "targets",
    card: "step",
    args: withdrawArgs,
    run(context, { targets, how }) {
      const to = how ?? "none";
      const all = requireCharacters(context, targets);
      const characters = all.filter(({ system }) => system.withdrawn !== to);
      context.check([
        ...impossibleUnless(characters.length, `PNP.Withdraw.Already.${to}`, { who: all.map(mention) }),
        ...characters.flatMap((character) => objectionsTo(context, character, to, context.run.byGM)),
      ]);
      const who = namedInTitle(context, characters);
      context.title = text(`PNP.Withdraw.Title.${to}`, { who });
      context.announced = characters.some(({ hidden }) => !hidden);
      for (const character of characters) context.change(character, { system: { withdrawn: to } });
      if (how) for (const character of characters) actions[character.game].leaveFight(context, character);
    },
  });

  return {
    ...action,
    *options(world, subject, byGM) {
      const character = world.findCharacter(subject);
      if (!character) return;
      const { withdrawn } = character.system;
      if (withdrawn !== "none") yield { args: { targets: [subject], how: null } };
      for (const how of world.fightOf(character) ? WITHDRAWALS : []) {
        if (how !== withdrawn && !objectionsTo(world, character, how, byGM).length)
          yield { args: { targets: [subject], how } };
      }
    },
  };
}
