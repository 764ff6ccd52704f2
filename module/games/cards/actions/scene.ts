import { type ActionContext, actorArgs, characterAction, mention, text } from "../../../engine";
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

/** C2, C15: pulled cards return, harm and conditions clear, and those knocked out wake. */
export function endScene(context: ActionContext, characters: CardCharacter[]): void {
  const { harm, conditions } = cardActorFields;
  const woken = characters.filter(({ system }) => system.conditions.knockedOut && !system.conditions.out);
  const stillOut = characters.filter((each) => isOut(each, context) && !woken.includes(each));
  for (const character of characters) {
    const cleared = { ...conditions.initial(), out: stillOut.includes(character) };
    context.change(character, { system: { harm: harm.initial(), conditions: cleared, heldBy: "", deck: { out: [] } } });
  }
  context.note(text("PNP.Cards.Scene.Cleared"));
  for (const character of woken) context.note(text("PNP.Cards.Scene.Wakes", { who: mention(character) }));
  for (const character of stillOut) {
    const who = mention(character);
    context.note(text("PNP.Cards.Scene.StillOut", { who }), { warning: true });
    if (character.system.rank === "named")
      context.offer(text("PNP.Cards.Scene.Revive", { who }), null, revive, { actor: character.uuid });
  }
}
