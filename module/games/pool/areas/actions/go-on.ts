// A2, A7: how a mover goes along the route that their roll has paid for.
import { takeWhile } from "es-toolkit";
import * as v from "valibot";
import type { ActionContext, Text } from "../../../../engine";
import { defineAction, GM_ONLY, mention, ref, text } from "../../../../engine";
import { followAtEnd } from "../../../common/follow";
import { leavingObjections } from "../../dice-pool";
import type { PoolCharacter } from "../../schema/actor";
import { isOut, isStunned } from "../../status";
import { applyContents, strikesOnEntry } from "../apply-contents";
import { publicName } from "../location";
import { arrive, describeObstacle, isStillIn, obstacleOn, type Position, positionOf } from "../position";
import { areaOf, MAX_AREAS, touches, touchesHiddenArea } from "../rules/map";
import type { Obstacle } from "../rules/move";
import { canOvercome, overcomeObstacle } from "./overcome-obstacle";

const GO_ON = {
  kind: "area.goOn",
  args: v.object({
    actor: ref,
    /** The Area whose hazard has just struck, and those that are still to be entered. */
    from: ref,
    path: v.pipe(v.array(ref), v.minLength(1), v.maxLength(MAX_AREAS)),
    /** The link with the obstacle that the route ends at, if it does. */
    link: v.optional(ref),
  }),
};

/** Shows the obstacle that stopped the mover, and offers the roll that gets past it. */
export function showObstacle(context: ActionContext, position: Position, obstacle: Obstacle): void {
  context.once("obstacle", () => {
    const secret = touchesHiddenArea(position.map, obstacle.link) ? GM_ONLY : undefined;
    context.note(describeObstacle(position, obstacle), { secret });
    if (secret || !canOvercome(obstacle)) return;
    const actor = position.character.uuid;
    const args = { actor, link: obstacle.link.id, obstacle: obstacle.kind };
    context.offer(text(`PNP.Area.Tackle.Do.${obstacle.kind}`), actor, overcomeObstacle, args);
  });
}

/**
 * Takes a mover through the Areas of `path`, and calls `showEnd` if they get to the last. A hazard on the way could stop
 * them, so they go only as far as that, and the rest of the move follows its card. It says whether they got to the end.
 */
export function walk(
  context: ActionContext,
  position: Position,
  { path, link }: { path: string[]; link?: string },
  showEnd: () => void,
): boolean {
  const { character, fight, fighter } = position;
  const area = (id: string) => areaOf(fight.system.map, id);
  const passed = takeWhile(path.slice(0, -1), (id) => !strikesOnEntry(context, fight, fighter, area(id)));
  const [stop = "", ...rest] = path.slice(passed.length);
  if (!rest.length) showEnd();
  else
    context.outcome(
      "plain",
      text("PNP.Area.Move.Enters", { area: publicName(area(stop)) }),
      text("PNP.Area.Move.HazardFirst"),
    );
  for (const id of passed) applyContents(context, fight, id, [fighter], "enter");
  arrive(context, position, stop);
  if (rest.length) followAtEnd(context, "on", GO_ON, { actor: character.uuid, from: stop, path: rest, link });
  return !rest.length;
}

/** P17: why a hazard has stopped a mover, unless the GM lets them go on. */
function whyStopped(context: ActionContext, character: PoolCharacter): Text | undefined {
  const [why] = isOut(character, context)
    ? [text("PNP.Pool.Refused.Out", { who: mention(character) })]
    : leavingObjections(character, isStunned(character), false);
  if (!why) return undefined;
  const options = ["stops", "goesOn"].map((value) => ({ value, label: text(`PNP.Area.GoOn.${value}`) }));
  return context.choice("stopped", text("PNP.Area.GoOn.Choice"), "stops", options) === "stops" ? why : undefined;
}

/** A7: the rest of a move, after a hazard on the way has struck. */
export const goOn = defineAction({
  ...GO_ON,
  by: "gm",
  card: "action",
  run(context, args) {
    const character = context.character(args.actor, "pool");
    const who = mention(character);
    context.title = text("PNP.Area.GoOn.Title", { who });
    // The hazard's results wait for the GM's Apply, and until then it cannot have stopped anyone.
    if (!context.preferences.autoApply) {
      const options = [{ value: "done", label: text("PNP.Area.GoOn.Continue") }];
      context.answer("applied", null, text("PNP.Area.GoOn.ApplyFirst", { who }), options);
    }
    if (!isStillIn(context, character, args.from)) return;

    const position = positionOf(context, character, true);
    const { map } = position;
    const path = takeWhile(args.path, (id) => map.areas.some((area) => area.id === id));
    const end = path.at(-1);
    const why = whyStopped(context, character);
    if (why || !end)
      return context.outcome("bad", text("PNP.Area.GoOn.Stopped", { area: publicName(position.area) }), why);

    const showEnd = () =>
      context.outcome("good", text("PNP.Area.Move.Reaches", { area: publicName(areaOf(map, end)) }));
    if (!walk(context, position, { path, link: args.link }, showEnd)) return;
    const link = map.links.find((each) => each.id === args.link && touches(each, end));
    const obstacle = link && obstacleOn(position, link, end);
    if (obstacle) showObstacle(context, position, obstacle);
  },
});
