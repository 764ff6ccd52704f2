import { uniq } from "es-toolkit";
import { type ActionContext, mention, text } from "../../../engine";
import { clearHelp } from "../help";
import type { PoolCharacter } from "../schema/actor";
import { changeMortal, endStun, fateOf, isStunned, KILLED } from "../status";
import { isSubdued, wake } from "../subdue";
import { AFTER_SCENE } from "../survival-offer";
import { dropHeldActions } from "./clash";
import { offerFateDecision, offerSurvival } from "./survival";

function endSceneForDying(context: ActionContext, character: PoolCharacter): void {
  const who = mention(character);
  const fate = fateOf(character, context);
  if (fate !== "dying" && fate !== "doomed") return;
  if (character.system.rank === "minor") {
    if (fate === "dying") changeMortal(context, character, KILLED);
    context.note(text("PNP.Pool.Scene.MinorDies", { who }));
  } else if (fate === "doomed" || context.rulings.pool.genre === "gritty") {
    if (fate === "dying") changeMortal(context, character, { tried: AFTER_SCENE });
    context.note(text("PNP.Pool.Scene.ForTheGM", { who }), { warning: true });
    offerFateDecision(context, character);
  } else {
    changeMortal(context, character, { lastChance: true });
    context.note(text("PNP.Pool.Scene.LastChance", { who }), { warning: true });
    offerSurvival(context, character);
  }
}

/** P18, P25, P26: Stuns, grapples and help end, and the subdued come round. */
export function clearScene(context: ActionContext, character: PoolCharacter): void {
  if (isStunned(character)) {
    endStun(context, character);
    if (fateOf(character, context) === "well")
      context.note(text("PNP.Pool.Recover.DoneDetail", { who: mention(character) }));
  }
  context.change(character, { system: { heldBy: "" } });
  clearHelp(context, character);
  if (fateOf(character, context) === "stable") changeMortal(context, character, { lastChance: false });
  if (isSubdued(character, context)) context.note(wake(context, character));
}

/** P7, P20-P22: besides that, the dying die, get a last roll, or wait for the GM's decision. */
export function endScene(context: ActionContext, characters: PoolCharacter[]): void {
  const fights = uniq(characters.flatMap((character) => context.fightOf(character)?.fight ?? []));
  for (const fight of fights) dropHeldActions(context, fight);
  for (const character of characters) clearScene(context, character);
  for (const character of characters) endSceneForDying(context, character);
}
