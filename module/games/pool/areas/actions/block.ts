import * as v from "valibot";
import { characterAction, impossibleUnless, mention, ref, text, type WorldReader } from "../../../../engine";
import { withdrawalObjections } from "../../../common/withdrawal";
import type { PoolCharacter } from "../../schema/actor";
import { isOut } from "../../status";
import { NO_BLOCK } from "../location";
import { linkOut, linksOut, positionObjections, positionOf, linkName } from "../position";
import { type Link, otherEnd, touchesHiddenArea } from "../rules/map";

const blockObjections = (world: WorldReader, character: PoolCharacter, link: Link) => [
  ...impossibleUnless(link.move, "PNP.Area.Block.NoPassage"),
  ...impossibleUnless(!isOut(character, world), "PNP.Pool.Refused.Out", { who: mention(character) }),
  ...withdrawalObjections(character).map((each) => ({ ...each, final: true as const })),
];

/** A4: blocks one link of the character's Area, or stops blocking if `link` is blank. It costs no action. */
export const block = characterAction("pool", {
  kind: "area.block",
  card: "step",
  args: v.object({ actor: ref, link: ref }),
  objections: positionObjections,
  *options(world, character, byGM) {
    const position = positionOf(world, character, byGM);
    if (position.fighter.system.place.block.link) yield { args: { link: "" } };
    for (const link of linksOut(position))
      if (!blockObjections(world, character, link).length) yield { args: { link: link.id } };
  },
  run(context, character, { link: id }) {
    const who = mention(character);
    const position = positionOf(context, character, context.run.byGM);
    const { map, area, fighter } = position;
    if (!id) {
      context.title = text("PNP.Area.Block.Ends", { who });
      context.announced = !area.hidden;
      return context.change(fighter, { system: { place: { block: NO_BLOCK } } });
    }
    const link = linkOut(position, id);
    context.check(blockObjections(context, character, link));
    context.title = text("PNP.Area.Block.Begins", { who, way: linkName(map, link, otherEnd(link, area.id)) });
    context.announced = !touchesHiddenArea(map, link);
    context.change(fighter, { system: { place: { block: { link: id, from: area.id } } } });
  },
});
