import * as v from "valibot";
import { otherEnd } from "../rules/graph";
import { Refusal } from "../../../../engine/refusal";
import { named, text } from "../../../../engine/text";
import { ref } from "../../../../engine/intent";
import { procedure } from "../../../../engine/action";
import { isOut } from "../../status";
import { isSecret, linkOut, standpointOf, wayName } from "../position";
import { NO_BLOCK } from "../location";

/** A4: blocks one link of the character's Area, or with a blank link stands aside. It costs no action. */
export const block = procedure({
  kind: "area.block",
  by: "owner",
  card: "step",
  args: v.object({ actor: ref, link: ref }),
  run(play, { actor, link: id }) {
    const character = play.character(actor, "pool");
    const who = named(character);
    const standpoint = standpointOf(play, character, play.byGM);
    const { map, area, fighter } = standpoint;
    if (!id) {
      play.title = text("PNP.Area.Block.Ends", { who });
      play.announced = !area.hidden;
      return play.change(fighter, { system: { place: { block: NO_BLOCK } } });
    }
    const link = linkOut(standpoint, id);
    if (!link.move) throw new Refusal("PNP.Area.Block.NoPassage");
    if (isOut(character, play)) throw new Refusal("PNP.Pool.Refused.Out", { who });
    play.title = text("PNP.Area.Block.Begins", { who, way: wayName(map, link, otherEnd(link, area.id)) });
    play.announced = !isSecret(map, link);
    play.change(fighter, { system: { place: { block: { link: id, from: area.id } } } });
  },
});
