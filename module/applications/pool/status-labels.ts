import { mention, text, type WorldReader } from "../../engine";
import { localizeForViewer } from "../../foundry/live/viewer";
import { owesRoll } from "../../games/pool/actions/survival";
import type { PoolCharacter } from "../../games/pool/schema/actor";
import { fateOf, grapplerOf } from "../../games/pool/status";

/** Labels for the parts of a character's status that no marker shows. */
export function statusLabels(character: PoolCharacter, world: WorldReader): string[] {
  const fate = fateOf(character, world);
  const grappler = grapplerOf(character, world);
  const { going, unconscious } = character.system.mortal;
  const { dice } = character.system.help;
  const alive = fate === "dying" || fate === "stable";
  return [
    fate !== "well" && fate !== "dying" && text(`PNP.Pool.Fate.${fate}`),
    alive && going && text("PNP.Pool.Passed.keepGoing"),
    alive && unconscious && text("PNP.Pool.State.Unconscious"),
    owesRoll(character, world) && text("PNP.Pool.State.Owes"),
    dice > 0 && text("PNP.Pool.State.Helped", { dice }),
    grappler && text("PNP.Pool.State.HeldBy", { who: mention(grappler) }),
  ].flatMap((each) => (each ? localizeForViewer(each, world) : []));
}
