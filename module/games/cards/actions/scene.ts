import { type ActionContext, actorArgs, characterAction, mention, text, type WorldReader } from "../../../engine";
import type { Rested } from "../../common/game";
import { revived } from "../markers";
import { cardActorFields, type CardCharacter } from "../schema/actor";
import { isOut } from "../status";

/** C15: the GM rules that someone who is out recovers. */
export const revive = characterAction("cards", {
  kind: "cards.revive",
  by: "gm",
  card: "step",
  args: actorArgs,
  options: (world, character) => (isOut(character, world) ? [{ args: {} }] : []),
  run(context, character) {
    context.title = text("PNP.Cards.Scene.Revived", { who: mention(character) });
    context.announced = true;
    context.change(character, { system: revived(character, context) });
  },
});

const wakes = ({ system }: CardCharacter): boolean => system.conditions.knockedOut && !system.conditions.out;

/** C15: anyone who is out, and not just knocked out, waits for the GM's word. */
export const staysOut = (character: CardCharacter, world: WorldReader): boolean =>
  isOut(character, world) && !wakes(character);

function clearScene(context: ActionContext, character: CardCharacter, out: boolean): void {
  const { harm, conditions } = cardActorFields;
  const cleared = { ...conditions.initial(), out };
  context.change(character, { system: { harm: harm.initial(), conditions: cleared, heldBy: "", deck: { out: [] } } });
}

function offerToRevive(context: ActionContext, character: CardCharacter): void {
  if (character.system.rank !== "named") return;
  context.offer(text("PNP.Cards.Scene.Revive", { who: mention(character) }), null, revive, { actor: character.uuid });
}

/** C2, C15: pulled cards return, harm and conditions clear, and those knocked out wake. */
export function endScene(context: ActionContext, characters: CardCharacter[]): void {
  const woken = characters.filter(wakes);
  const stillOut = characters.filter((each) => staysOut(each, context));
  for (const character of characters) clearScene(context, character, stillOut.includes(character));
  context.note(text("PNP.Cards.Scene.Cleared"));
  for (const character of woken) context.note(text("PNP.Cards.Scene.Wakes", { who: mention(character) }));
  for (const character of stillOut) {
    context.note(text("PNP.Cards.Scene.StillOut", { who: mention(character) }), { warning: true });
    offerToRevive(context, character);
  }
}

/** G7: harm lasts only for a scene, so a rest of any length does what the scene's end does. */
export function rest(context: ActionContext, character: CardCharacter): Rested {
  const isStillOut = staysOut(character, context);
  clearScene(context, character, isStillOut);
  if (!isStillOut) return { tone: "good", result: text("PNP.Party.Rest.Rested") };
  offerToRevive(context, character);
  const detail = text("PNP.Cards.Scene.StillOut", { who: mention(character) });
  return { tone: "bad", result: text("PNP.Party.Rest.StillOut"), detail };
}
