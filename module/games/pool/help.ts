// P25: how help is gained, used up and lost.
import { type ActionContext, mention, text } from "../../engine";
import { MAX_HELP, NO_HELP, type PoolCharacter } from "./schema/actor";

/** At the limit, the new die takes the place of the oldest. */
export function gainHelp(context: ActionContext, ally: PoolCharacter): void {
  const { dice, thisRound } = ally.system.help;
  const help = { dice: Math.min(MAX_HELP, dice + 1), thisRound: Math.min(MAX_HELP, thisRound + 1) };
  context.change(ally, { system: { help } });
}

export function clearHelp(context: ActionContext, character: PoolCharacter): void {
  if (character.system.help.dice) context.change(character, { system: { help: NO_HELP } });
}

/** Call it as a round ends. Only the help that was given in that round lasts into the next. */
export function endOldHelp(context: ActionContext, character: PoolCharacter): void {
  if (!character.system.help.dice) return;
  const { dice, thisRound } = character.system.help;
  context.change(character, { system: { help: { dice: thisRound, thisRound: 0 } } });
  if (dice > thisRound) context.note(text("PNP.Pool.Help.Ends", { who: mention(character), dice: dice - thisRound }));
}
