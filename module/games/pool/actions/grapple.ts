import * as v from "valibot";
import { defineAction } from "../../../engine/action";
import { ref } from "../../../engine/intent";
import { Refusal } from "../../../engine/refusal";
import { mention, text } from "../../../engine/text";
import { distance } from "../areas/distance";
import { spoilQuietRound } from "../damage";
import { defineRoll, distanceOnLanding, figureOf, isClear, strikeAt, targetOf } from "../roll-action";
import { passes } from "../rolling";
import { endGrapples, grappledBy, grapplerOf } from "../status";
import { takeAction } from "../take-action";
import { chosenTargeting, isUnaware, targetingOf, withTypedDifficulty } from "../targeting";
import { traitOf } from "../traits";
import { opposition, overcomes } from "./rolls";

/** P16 */
export const grapple = defineRoll({
  kind: "pool.grapple",
  card: "attack",
  attempt: (world, character, { attribute }) => ({
    trait: traitOf(world, character, { skill: "fighting", attribute }),
    kind: "melee",
  }),
  aim(world, character, args) {
    const target = targetOf(world, args);
    const quarry = target && { target, apart: distance(world, character, target) };
    return withTypedDifficulty(targetingOf(quarry, false, Boolean(args.unaware)), args);
  },
  run(context, character, attempt, args) {
    const target = targetOf(context, args);
    const who = mention(character);
    context.require(target !== character, "PNP.Pool.Refused.Self", { who });
    context.title = target
      ? text("PNP.Pool.Hold.Title", { who, target: mention(target) })
      : text("PNP.Pool.Hold.TitleAlone", { who });
    const action = takeAction(context, character, attempt);
    if (!action) return;
    const quarry = target && { target, apart: distanceOnLanding(context, character, target) };
    const aim = chosenTargeting(context, targetingOf(quarry, false, isUnaware(context, args)), args);
    if (!isClear(context, action, aim.obstacles)) return;
    if (target) spoilQuietRound(context, target);
    const hit = passes(context, action, figureOf(context, aim.difficulty));
    context.strike(strikeAt(target, hit), () => {
      if (!hit) return context.outcome("plain", text("PNP.Pool.Attack.Miss"));
      if (target) context.change(target, { system: { heldBy: character.uuid } });
      context.outcome(
        "bad",
        text("PNP.Pool.Part.Held"),
        target && text("PNP.Pool.Hold.Taken", { who: mention(target) }),
      );
    });
  },
});

const MIGHT = { attribute: "might" };

/** P16 */
export const breakFree = defineRoll({
  kind: "pool.breakFree",
  card: "action",
  attempt(world, character, args) {
    if (!grapplerOf(character, world)) throw new Refusal("PNP.Pool.Refused.NotHeld", { who: mention(character) });
    const { might, finesse } = character.system.attributes;
    const trait = traitOf(world, character, { attribute: args.attribute || (finesse > might ? "finesse" : "might") });
    const fits = trait.attribute === "might" || trait.attribute === "finesse";
    return { trait, atLeastOne: true, objections: fits ? [] : [text("PNP.Pool.Refused.BreakFreeWith")] };
  },
  aim(world, character) {
    const holder = grapplerOf(character, world);
    return { opposed: holder && opposition(world, holder, traitOf(world, holder, MIGHT)) };
  },
  run(context, character, attempt) {
    const who = mention(character);
    context.title = text("PNP.Pool.Hold.Struggles", { who });
    const action = takeAction(context, character, attempt);
    if (!action) return;
    const holder = context.find(
      context.once("holder", () => grapplerOf(character, context)?.uuid ?? ""),
      "pool",
    );
    if (holder && !overcomes(context, action, holder, traitOf(context, holder, MIGHT))) {
      return context.outcome("plain", text("PNP.Pool.Hold.Still"), text("PNP.Pool.Hold.Taken", { who }));
    }
    context.change(character, { system: { heldBy: "" } });
    context.outcome("good", text("PNP.Pool.Hold.Free"));
  },
});

/** P16: letting go is not an action. */
export const letGo = defineAction({
  kind: "pool.letGo",
  by: "owner",
  card: "step",
  args: v.object({ actor: ref }),
  run(context, { actor }) {
    const holder = context.character(actor, "pool");
    if (!grappledBy(holder, context).length)
      throw new Refusal("PNP.Pool.Refused.HoldsNobody", { who: mention(holder) });
    context.title = text("PNP.Pool.Hold.LetsGo", { who: mention(holder) });
    context.announced = true;
    endGrapples(context, holder);
  },
});
