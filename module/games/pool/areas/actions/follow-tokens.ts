import { mention, Refusal, text } from "../../../../engine";
import { updateInsideEffects } from "../apply-contents";
import { mapAction } from "../editing";
import { meetContents } from "../placing";
import { areaOf } from "../rules/map";
import { FOLLOW_TOKENS } from "../token-moves";

/**
 * A7: the referee's record of tokens that have been dragged into or out of an Area that carries something. It leaves
 * `place.regions` to be stored afterwards, as after any move, so that an undo takes each token back.
 */
export const followTokens = mapAction({
  ...FOLLOW_TOKENS,
  run(context, fight, { places }) {
    const entered = new Map(
      context.fighters(fight).flatMap((fighter) => {
        const area = places.find((place) => place.fighter === fighter.id)?.area;
        return area === undefined || area === fighter.system.place.area ? [] : [[fighter, area] as const];
      }),
    );
    if (!entered.size) throw new Refusal("PNP.Area.NobodyMoved");
    const moves = [...entered].map(([fighter, id]) => {
      const [who, area] = [mention({ uuid: fighter.actor }), id ? areaOf(fight.system.map, id) : undefined];
      context.change(fighter, { system: { place: { area: id } } });
      updateInsideEffects(context, fight, fighter, area);
      return area ? text("PNP.Area.Step.Enters", { who, area: area.name }) : text("PNP.Area.Step.Leaves", { who });
    });
    context.title = text("PNP.Effect.Words", { words: moves });
    meetContents(context, fight, entered);
  },
});
