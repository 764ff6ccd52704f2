import * as v from "valibot";
import { cardActorFields } from "../schema/actor";
import { named, text } from "../../../engine/text";
import { ref } from "../../../engine/intent";
import type { Play } from "../../../engine/action-context";
import { procedure } from "../../../engine/action";
import type { CardCharacter } from "../../../engine/world";
import { revived } from "../markers";
import { isOut } from "../status";

/** C15: the GM's word that someone who is out comes round. */
export const revive = procedure({
  kind: "cards.revive",
  by: "gm",
  card: "step",
  args: v.object({ actor: ref }),
  run(play, { actor }) {
    const character = play.character(actor, "cards");
    play.title = text("PNP.Cards.Scene.Revived", { who: named(character) });
    play.announced = true;
    play.change(character, { system: revived(character, play) });
  },
});

/** C2, C15: decks are whole again, harm and conditions clear, and those knocked out wake. */
export function endScene(play: Play, characters: CardCharacter[]): void {
  const { harm, conditions } = cardActorFields;
  const woken = characters.filter(({ system }) => system.conditions.knockedOut && !system.conditions.out);
  const fallen = characters.filter((each) => isOut(each, play) && !woken.includes(each));
  for (const character of characters) {
    const cleared = { ...conditions.initial(), out: fallen.includes(character) };
    play.change(character, { system: { harm: harm.initial(), conditions: cleared, heldBy: "", deck: { out: [] } } });
  }
  play.note(text("PNP.Cards.Scene.Cleared"));
  for (const character of woken) play.note(text("PNP.Cards.Scene.Wakes", { who: named(character) }));
  for (const character of fallen) {
    const who = named(character);
    play.note(text("PNP.Cards.Scene.StillOut", { who }), { warning: true });
    const matters = character.system.rank === "named";
    if (matters) play.offer(text("PNP.Cards.Scene.Revive", { who }), null, revive, { actor: character.uuid });
  }
}
