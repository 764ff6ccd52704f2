import * as v from "valibot";
import { defineAction } from "../../../../engine/action";
import { ref } from "../../../../engine/intent";
import { Refusal } from "../../../../engine/refusal";
import { mention, text } from "../../../../engine/text";
import { isOut } from "../../status";
import { NO_BLOCK } from "../location";
import { isSecret, linkOut, positionOf, wayName } from "../position";
import { otherEnd } from "../rules/graph";

/** A4: blocks one link of the character's Area, or with a blank link stands aside. It costs no action. */
export const block = defineAction({
  kind: "area.block",
  by: "owner",
  card: "step",
  args: v.object({ actor: ref, link: ref }),
  run(context, { actor, link: id }) {
    const character = context.character(actor, "pool");
    const who = mention(character);
    const standpoint = positionOf(context, character, context.byGM);
    const { map, area, fighter } = standpoint;
    if (!id) {
      context.title = text("PNP.Area.Block.Ends", { who });
      context.announced = !area.hidden;
      return context.change(fighter, { system: { place: { block: NO_BLOCK } } });
    }
    const link = linkOut(standpoint, id);
    if (!link.move) throw new Refusal("PNP.Area.Block.NoPassage");
    if (isOut(character, context)) throw new Refusal("PNP.Pool.Refused.Out", { who });
    context.title = text("PNP.Area.Block.Begins", { who, way: wayName(map, link, otherEnd(link, area.id)) });
    context.announced = !isSecret(map, link);
    context.change(fighter, { system: { place: { block: { link: id, from: area.id } } } });
  },
});
