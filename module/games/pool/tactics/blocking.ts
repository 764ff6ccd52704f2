// A4: blocking the way that enemies would come by. It costs no action.
import { minBy, uniq } from "es-toolkit";
import type { Step } from "../../common/tactics/types";
import { block } from "../areas/actions/block";
import { canOvercome } from "../areas/actions/overcome-obstacle";
import { linkName, planFrom, positionOf } from "../areas/position";
import { otherEnd } from "../areas/rules/map";
import { stepLabel } from "./steps";
import type { Turn } from "./turn";

/** The block of the way to the nearest enemy who is elsewhere, unless they already block a way that one would take. */
export function blockStep({ world, fighter, character, area, opponents }: Turn): Step | undefined {
  if (!area) return undefined;
  const elsewhere = uniq(opponents.flatMap((each) => (each.isUp && each.area && each.area !== area ? each.area : [])));
  if (!elsewhere.length) return undefined;
  const position = { ...positionOf(world, character, !fighter.friendly), blockers: [] };
  const ways = elsewhere.flatMap(({ id }) => {
    const plan = position.map.areas.some((each) => each.id === id) ? planFrom(position, id, "foot") : null;
    if (!plan || (plan.obstacle && !canOvercome(plan.obstacle))) return [];
    const link = plan.legs[0]?.link ?? plan.obstacle?.link;
    return link ? { link, length: plan.path.length } : [];
  });
  const now = fighter.system.place.block;
  const { link } = minBy(ways, ({ length }) => length) ?? {};
  if (!link || (now.from === area.id && ways.some((way) => way.link.id === now.link))) return undefined;
  const way = linkName(position.map, link, otherEnd(link, area.id));
  return { kind: block.kind, args: { actor: character.uuid, link: link.id }, label: stepLabel("Block", { way }) };
}
