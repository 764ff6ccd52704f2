import { type ActionContext, type Fight, mention, text } from "../../../engine";
import { afterScene } from "../rules/mortal";
import type { PoolCharacter } from "../schema/actor";
import { bodyOf, fateOfCharacter, isStunned } from "../status";
import { dropHeldActions } from "./clash";
import { unstun } from "./recovery";
import { offerFateDecision, offerSurvival, setBody } from "./survival";

function endSceneForDying(context: ActionContext, character: PoolCharacter): void {
  const { genre } = context.rulings.pool;
  const who = mention(character);
  const before = fateOfCharacter(character, context);
  if (before !== "dying" && before !== "doomed") return;
  setBody(context, character, afterScene(bodyOf(character), context.rulings.pool));
  if (character.system.rank === "minor") return context.note(text("PNP.Pool.Scene.MinorDies", { who }));
  const waits = before === "doomed" || genre === "gritty";
  context.note(text(waits ? "PNP.Pool.Scene.ForTheGM" : "PNP.Pool.Scene.LastChance", { who }), { warning: true });
  (waits ? offerFateDecision : offerSurvival)(context, character);
}

/** P7, P18, P20-P22: Stun and holds end, and the dying are listed with what now falls due. */
export function endScene(context: ActionContext, characters: PoolCharacter[]): void {
  const fights = new Set<Fight>(characters.flatMap((character) => context.fightOf(character)?.fight ?? []));
  for (const fight of fights) dropHeldActions(context, fight);
  for (const character of characters) {
    if (isStunned(character)) {
      unstun(context, character);
      if (fateOfCharacter(character, context) === "well")
        context.note(text("PNP.Pool.Recover.DoneDetail", { who: mention(character) }));
    }
    context.change(character, { system: { heldBy: "" } });
  }
  for (const character of characters) endSceneForDying(context, character);
}
