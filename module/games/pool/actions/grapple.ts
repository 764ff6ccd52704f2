import { actorArgs, characterAction, impossibleUnless, mention, objectUnless, text } from "../../../engine";
import { defineRoll } from "../roll-action";
import { meetsDifficultyWithOdds } from "../rolling";
import type { Attribute } from "../rules/dice";
import { endGrapples, grappledBy, grapplerOf, isOutOfFight } from "../status";
import { takeAction } from "../take-action";
import { attackRule, previewTargeting, strikeAt, takeTargetedAction, TARGET_KEYS } from "../targeting";
import { bestAttribute, traitOf } from "../traits";
import { opposingDice, winsOpposedRoll } from "./rolls";

/** P16 */
export const grapple = defineRoll({
  kind: "pool.grapple",
  card: "attack",
  targetKeys: TARGET_KEYS,
  label: "PNP.Pool.Deed.grapple",
  button: { label: "PNP.Pool.Deed.grapple", icon: "grab", places: ["sheet", "menu"], stays: true },
  fields: ["target", "attribute", "difficulty", "unaware"],
  attempt: (world, character, { attribute }) => ({
    trait: traitOf(world, character, { skill: "fighting", attribute }),
    kind: "melee",
  }),
  opposition: (world, character, args) =>
    previewTargeting(world, character, args, attackRule({ unaware: args.unaware })),
  run(context, character, attempt, args) {
    const titles = ["PNP.Pool.Hold.Title", "PNP.Pool.Hold.TitleAlone"] as const;
    const landed = takeTargetedAction(context, character, attempt, args, titles);
    if (!landed) return;
    const { action, target, difficulty } = landed;
    const hit = meetsDifficultyWithOdds(context, action, difficulty);
    strikeAt(context, target, { hit }, () => {
      if (!hit) return context.outcome("plain", text("PNP.Pool.Attack.Miss"));
      if (target) context.change(target, { system: { heldBy: character.uuid } });
      const detail = target && text("PNP.Pool.Hold.Taken", { who: mention(target) });
      context.outcome("bad", text("PNP.Pool.Part.Held"), detail);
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
    const trait = traitOf(world, character, { attribute: args.attribute || bestAttribute(character, BREAKING_FREE) });
    const objections = objectUnless(BREAKING_FREE.includes(trait.attribute), "PNP.Pool.Refused.BreakFreeWith");
    return { trait, atLeastOne: true, objections };
  },
  opposition(world, character) {
    const grappler = grapplerOf(character, world);
    return { opposed: grappler && opposingDice(world, grappler, traitOf(world, grappler, MIGHT)) };
  },
  run(context, character, attempt) {
    const who = mention(character);
    context.title = text("PNP.Pool.Hold.Struggles", { who });
    const action = takeAction(context, character, attempt);
    if (!action) return;
    const uuid = context.once("holder", () => grapplerOf(character, context)?.uuid ?? "");
    const grappler = context.find(uuid, "pool");
    if (grappler && !winsOpposedRoll(context, action, grappler, traitOf(context, grappler, MIGHT))) {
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
  objections: (world, grappler) =>
    impossibleUnless(grappledBy(grappler, world).length, "PNP.Pool.Refused.HoldsNobody", { who: mention(grappler) }),
  options: (world, grappler) => (isOutOfFight(grappler, world) ? [] : [{ args: {} }]),
  run(context, grappler) {
    context.title = text("PNP.Pool.Hold.LetsGo", { who: mention(grappler) });
    context.announced = true;
    endGrapples(context, grappler);
  },
});
