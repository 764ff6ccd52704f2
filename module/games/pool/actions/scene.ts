import { afterScene } from "../rules/mortal";
import { named, text } from "../../../engine/text";
import type { Play } from "../../../engine/action-context";
import type { Fight, PoolCharacter } from "../../../engine/world";
import { lapse } from "./clash";
import { bodyOf, fate, isStunned } from "../status";
import { unstun } from "./recovery";
import { offerFate, offerSettling, setBody } from "./survival";

function settleDying(play: Play, character: PoolCharacter): void {
  const { genre } = play.rulings.pool;
  const who = named(character);
  const before = fate(character, play);
  if (before !== "dying" && before !== "doomed") return;
  setBody(play, character, afterScene(bodyOf(character), play.rulings.pool));
  if (character.system.rank === "minor") return play.note(text("PNP.Pool.Scene.MinorDies", { who }));
  const waits = before === "doomed" || genre === "gritty";
  play.note(text(waits ? "PNP.Pool.Scene.ForTheGM" : "PNP.Pool.Scene.LastChance", { who }), { warning: true });
  (waits ? offerSettling : offerFate)(play, character);
}

/** P7, P18, P20-P22: Stun and holds end, and the dying are listed with what now falls due. */
export function endScene(play: Play, characters: PoolCharacter[]): void {
  const fights = new Set<Fight>(characters.flatMap((character) => play.placeOf(character)?.fight ?? []));
  for (const fight of fights) lapse(play, fight);
  for (const character of characters) {
    if (isStunned(character)) {
      unstun(play, character);
      if (fate(character, play) === "well") play.note(text("PNP.Pool.Recover.DoneDetail", { who: named(character) }));
    }
    play.change(character, { system: { heldBy: "" } });
  }
  for (const character of characters) settleDying(play, character);
}
