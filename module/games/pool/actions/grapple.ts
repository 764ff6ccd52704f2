import * as v from "valibot";
import { Refusal } from "../../../engine/refusal";
import { named, text } from "../../../engine/text";
import { distance } from "../areas/distance";
import { ref } from "../../../engine/intent";
import { procedure } from "../../../engine/action";
import { takeAction } from "../take-action";
import { chosenSighting, isUnaware, orTyped, sighting } from "../targeting";
import { endHolds, heldBy, holderOf } from "../status";
import { deed, distanceOnLanding, isClear, markFigure, strikeAt, targetOf } from "../roll-action";
import { passes } from "../rolling";
import { disturb } from "../damage";
import { opposition, overcomes } from "./rolls";
import { traitOf } from "../traits";

/** P16 */
export const grapple = deed({
  kind: "pool.grapple",
  card: "attack",
  attempt: (stage, character, { attribute }) => ({
    trait: traitOf(stage, character, { skill: "fighting", attribute }),
    kind: "melee",
  }),
  aim(stage, character, args) {
    const target = targetOf(stage, args);
    const quarry = target && { target, apart: distance(stage, character, target) };
    return orTyped(sighting(quarry, false, Boolean(args.unaware)), args);
  },
  run(play, character, attempt, args) {
    const target = targetOf(play, args);
    const who = named(character);
    play.require(target !== character, "PNP.Pool.Refused.Self", { who });
    play.title = target
      ? text("PNP.Pool.Hold.Title", { who, target: named(target) })
      : text("PNP.Pool.Hold.TitleAlone", { who });
    const action = takeAction(play, character, attempt);
    if (!action) return;
    const quarry = target && { target, apart: distanceOnLanding(play, character, target) };
    const aim = chosenSighting(play, sighting(quarry, false, isUnaware(play, args)), args);
    if (!isClear(play, action, aim.obstacles)) return;
    if (target) disturb(play, target);
    const hit = passes(play, action, markFigure(play, aim.difficulty));
    play.strike(strikeAt(target, hit), () => {
      if (!hit) return play.outcome("plain", text("PNP.Pool.Attack.Miss"));
      if (target) play.change(target, { system: { heldBy: character.uuid } });
      play.outcome("bad", text("PNP.Pool.Part.Held"), target && text("PNP.Pool.Hold.Taken", { who: named(target) }));
    });
  },
});

const MIGHT = { attribute: "might" };

/** P16 */
export const breakFree = deed({
  kind: "pool.breakFree",
  card: "action",
  attempt(stage, character, args) {
    if (!holderOf(character, stage)) throw new Refusal("PNP.Pool.Refused.NotHeld", { who: named(character) });
    const { might, finesse } = character.system.attributes;
    const trait = traitOf(stage, character, { attribute: args.attribute || (finesse > might ? "finesse" : "might") });
    const fits = trait.attribute === "might" || trait.attribute === "finesse";
    return { trait, atLeastOne: true, objections: fits ? [] : [text("PNP.Pool.Refused.BreakFreeWith")] };
  },
  aim(stage, character) {
    const holder = holderOf(character, stage);
    return { opposed: holder && opposition(stage, holder, traitOf(stage, holder, MIGHT)) };
  },
  run(play, character, attempt) {
    const who = named(character);
    play.title = text("PNP.Pool.Hold.Struggles", { who });
    const action = takeAction(play, character, attempt);
    if (!action) return;
    const holder = play.find(
      play.once("holder", () => holderOf(character, play)?.uuid ?? ""),
      "pool",
    );
    if (holder && !overcomes(play, action, holder, traitOf(play, holder, MIGHT))) {
      return play.outcome("plain", text("PNP.Pool.Hold.Still"), text("PNP.Pool.Hold.Taken", { who }));
    }
    play.change(character, { system: { heldBy: "" } });
    play.outcome("good", text("PNP.Pool.Hold.Free"));
  },
});

/** P16: letting go is not an action. */
export const letGo = procedure({
  kind: "pool.letGo",
  by: "owner",
  card: "step",
  args: v.object({ actor: ref }),
  run(play, { actor }) {
    const holder = play.character(actor, "pool");
    if (!heldBy(holder, play).length) throw new Refusal("PNP.Pool.Refused.HoldsNobody", { who: named(holder) });
    play.title = text("PNP.Pool.Hold.LetsGo", { who: named(holder) });
    play.announced = true;
    endHolds(play, holder);
  },
});
