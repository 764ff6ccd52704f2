import type { StunCause } from "../schema/actor";
import type { Attribute } from "../rules/dice";
import { named, text } from "../../../engine/text";
import { distance } from "../areas/distance";
import type { Play } from "../../../engine/action-context";
import type { PoolCharacter } from "../../../engine/world";
import { takeAction } from "../take-action";
import { beyondSight, chosenSighting, orTyped, type Quarry, type Sighting, UNTARGETED } from "../targeting";
import { isStunned } from "../status";
import { deed, type DeedArgs, distanceOnLanding, isClear, markFigure, strikeAt, targetOf } from "../roll-action";
import { passes } from "../rolling";
import { disturb, stun } from "../damage";
import { attributeName, traitOf } from "../traits";

const RESISTING = ["will", "cunning"] as const;

const usualAttribute = ({ cause }: DeedArgs) => (cause === "mental" ? "cunning" : "will");

function resistance(quarry: Quarry | undefined, attribute: Attribute): Sighting {
  if (!quarry) return UNTARGETED;
  const { uuid: secret, system } = quarry.target;
  const label = attributeName(attribute);
  const parts = [{ label, value: system.attributes[attribute], secret }];
  return { difficulty: { label, parts, secret }, notes: [], obstacles: beyondSight(quarry) };
}

function succeed(play: Play, target: PoolCharacter | undefined, cause: StunCause): void {
  if (!target) return play.outcome("good", text("PNP.Pool.Success"));
  const about = { who: named(target) };
  if (isStunned(target)) {
    return play.outcome("plain", text("PNP.Pool.Maneuver.Already"), text("PNP.Pool.Maneuver.NeverWounds", about));
  }
  stun(play, target, cause);
  play.outcome("bad", text("PNP.Pool.Part.Stunned"), text("PNP.Pool.Hurt.StunnedDetail", about));
}

/** P15: a maneuver, or one exchange in a duel of wits. */
export const maneuver = deed({
  kind: "pool.maneuver",
  card: "attack",
  attempt(stage, character, args) {
    const trait = traitOf(stage, character, args);
    const isCombat = trait.core === "fighting" || trait.core === "shooting";
    return { trait, objections: isCombat ? [text("PNP.Pool.Refused.CombatSkill", { skill: trait.label })] : [] };
  },
  aim(stage, character, args) {
    const target = targetOf(stage, args);
    const quarry = target && { target, apart: distance(stage, character, target) };
    return orTyped(resistance(quarry, usualAttribute(args)), args);
  },
  run(play, character, attempt, args) {
    const target = targetOf(play, args);
    const who = named(character);
    const cause = args.cause ?? "social";
    play.require(target !== character, "PNP.Pool.Refused.Self", { who });
    play.title = target
      ? text("PNP.Pool.Maneuver.Title", { who, target: named(target) })
      : text("PNP.Pool.Maneuver.TitleAlone", { who });
    play.subtitle = text(`PNP.Pool.Maneuver.${cause}`);
    const action = takeAction(play, character, attempt);
    if (!action) return;

    const options = RESISTING.map((value) => ({ value, label: attributeName(value) }));
    const usual = usualAttribute(args);
    const attribute = target ? play.choice("resist", text("PNP.Pool.ResistedBy"), usual, options) : usual;
    const quarry = target && { target, apart: distanceOnLanding(play, character, target) };
    const aim = chosenSighting(play, resistance(quarry, attribute), args);
    if (!isClear(play, action, aim.obstacles)) return;
    if (target) disturb(play, target);
    const hit = passes(play, action, markFigure(play, aim.difficulty));
    play.strike(strikeAt(target, hit), () =>
      hit ? succeed(play, target, cause) : play.outcome("plain", text("PNP.Pool.Failure")),
    );
  },
});
