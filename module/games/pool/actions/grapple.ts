import { actorArgs, characterAction, impossibleUnless, mention, objectUnless, text } from "../../../engine";
import { spoilQuietRound } from "../damage";
import { defineRoll, isClear, strikeAt, targetOf } from "../roll-action";
import { difficultyFigure, passes } from "../rolling";
import type { Attribute } from "../rules/dice";
import { endGrapples, grappledBy, grapplerOf, isOut } from "../status";
import { takeAction } from "../take-action";
import {
  aimAt,
  aimOnLanding,
  announceTarget,
  chosenTargeting,
  isUnaware,
  targetingOf,
  withTypedDifficulty,
} from "../targeting";
import { traitOf } from "../traits";
import { opposition, overcomes } from "./rolls";

/** P16 */
export const grapple = defineRoll({
  kind: "pool.grapple",
  card: "attack",
  label: "PNP.Pool.Deed.grapple",
  button: { label: "PNP.Pool.Deed.grapple", icon: "grab", places: ["sheet", "menu"], stays: true },
  fields: ["target", "attribute", "difficulty", "unaware"],
  attempt: (world, character, { attribute }) => ({
    trait: traitOf(world, character, { skill: "fighting", attribute }),
    kind: "melee",
  }),
  aim(world, character, args) {
    const aimed = aimAt(world, character, targetOf(world, args));
    return withTypedDifficulty(targetingOf(aimed, false, Boolean(args.unaware)), args);
  },
  run(context, character, attempt, args) {
    const target = announceTarget(context, character, args, ["PNP.Pool.Hold.Title", "PNP.Pool.Hold.TitleAlone"]);
    const action = takeAction(context, character, attempt);
    if (!action) return;
    const aimed = aimOnLanding(context, character, target);
    const aim = chosenTargeting(context, targetingOf(aimed, false, isUnaware(context, args)), args);
    if (!isClear(context, action, aim.obstacles)) return;
    if (target) spoilQuietRound(context, target);
    const hit = passes(context, action, difficultyFigure(context, aim.difficulty));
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
const BREAKING_FREE: readonly Attribute[] = ["might", "finesse"];

/** P16 */
export const breakFree = defineRoll({
  kind: "pool.breakFree",
  card: "action",
  label: "PNP.Pool.Deed.breakFree",
  button: { label: "PNP.Pool.Urge.breakFree", heading: "PNP.Pool.Urge.hold", places: ["sheet", "row"], stays: true },
  fields: ["attribute"],
  attributes: BREAKING_FREE,
  objections: (world, character) =>
    impossibleUnless(grapplerOf(character, world), "PNP.Pool.Refused.NotHeld", { who: mention(character) }),
  attempt(world, character, args) {
    const { might, finesse } = character.system.attributes;
    const trait = traitOf(world, character, { attribute: args.attribute || (finesse > might ? "finesse" : "might") });
    const objections = objectUnless(BREAKING_FREE.includes(trait.attribute), "PNP.Pool.Refused.BreakFreeWith");
    return { trait, atLeastOne: true, objections };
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
export const letGo = characterAction("pool", {
  kind: "pool.letGo",
  card: "step",
  args: actorArgs,
  button: { label: "PNP.Pool.Urge.letGo", heading: "PNP.Pool.Urge.hold", places: ["sheet", "row"] },
  objections: (world, holder) =>
    impossibleUnless(grappledBy(holder, world).length, "PNP.Pool.Refused.HoldsNobody", { who: mention(holder) }),
  options: (world, holder) => (isOut(holder, world) ? [] : [{ args: {} }]),
  run(context, holder) {
    context.title = text("PNP.Pool.Hold.LetsGo", { who: mention(holder) });
    context.announced = true;
    endGrapples(context, holder);
  },
});
