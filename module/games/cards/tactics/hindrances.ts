// The steps that end a condition, and what each is worth.
import { compact, maxBy, without } from "es-toolkit";
import { type Action, firstOption, text } from "../../../engine";
import type { Step } from "../../common/tactics/types";
import { breakFree, pickUp, pullLoose } from "../actions/conditions";
import { leaveMelee, restraintObjections, standUp } from "../actions/moves";
import { turnsOf } from "../order";
import { nextPull } from "../pulls";
import type { CardCharacter } from "../schema/actor";
import { droppedWeapons, grapplerOf, hasCards } from "../status";
import { chancesOf, expected, marginChances, pileOf } from "./chances";
import { ATTACK_BUMP } from "./setbacks";
import { type CardSituation, type Rating, strengthOf, threatOf } from "./strength";

/** An action that ends a hindrance. */
export interface Remedy {
  step: Step;
  /** The last part of the key of its reason. */
  why: string;
  /** The share that it is expected to add to the side's strength. */
  worth: number;
  /** The chance that the character can still attack afterwards. */
  keepsAction: number;
}

/** Before a character's turn has come, an action has no options, so only what rules it out altogether counts. */
function stepOf(situation: CardSituation, action: Action, name: string): Step | undefined {
  const { world, fight, fighter, character } = situation;
  const actor = character.uuid;
  const isOnTurn = turnsOf(fight, world).active === fighter.id;
  if (action.impossibilities(world, actor).length || (isOnTurn && !firstOption(action, world, actor, true)))
    return undefined;
  return { kind: action.kind, args: { actor }, label: text(`PNP.Cards.Tactic.Step.${name}`) };
}

export function standUpStep(situation: CardSituation): Step | undefined {
  const { world, character } = situation;
  if (!character.system.conditions.knockedDown || restraintObjections(world, character).length) return undefined;
  return stepOf(situation, standUp, "StandUp");
}

export const leaveMeleeStep = (situation: CardSituation) => stepOf(situation, leaveMelee, "LeaveMelee");

/** A gain is counted as the share that the side would lose without it, so that it compares with what an attack takes. */
function gainFrom(situation: CardSituation, change: (rating: Rating) => Partial<Rating>): number {
  const { character, allies } = situation;
  const strength = strengthOf(situation, allies);
  const rating = strength.ratingOf(character);
  const gain = strength.shareOf(character, { ...rating, ...change(rating) }) - strength.shareOf(character, rating);
  return gain / (1 + gain);
}

/** C14, C20: attacks on someone who is free lose their bump, and one who was kept down can stand up again. */
const gainFromFreedom = (situation: CardSituation): number =>
  gainFrom(situation, ({ threat, harmTaken }) => ({
    harmTaken: harmTaken / ATTACK_BUMP,
    threat: situation.character.system.conditions.knockedDown ? threat * ATTACK_BUMP : threat,
  }));

const physicalPull = (character: CardCharacter, isAction: boolean) =>
  chancesOf(nextPull(character, { column: "physical", isAction }, [], pileOf(character.system.deck)));

/** C16, C20: a contest against a holder, or a test if there is none. */
function struggle(situation: CardSituation, action: Action, why: string, holder?: CardCharacter): Remedy | undefined {
  const { world, character } = situation;
  const step = stepOf(situation, action, why);
  // A contest cannot be played against someone who has no cards.
  if (!step || (holder && !hasCards(holder))) return undefined;
  const margins = marginChances(physicalPull(character, true), holder ? [physicalPull(holder, false)] : []);
  const chance = expected(margins, () => 1);
  const isWide = (margin: number) => Number(action === breakFree && margin >= world.rulings.cards.wideMargin);
  const odds = { label: "PNP.Cards.Tactic.Odds.Free", chance: () => chance };
  const worth = chance * gainFromFreedom(situation);
  return { step: { ...step, odds }, why, worth, keepsAction: expected(margins, isWide) };
}

/** C20: the dropped weapon that would add most to what they have in hand. */
function rearm(situation: CardSituation): Remedy | undefined {
  const { world, fight, character, enemies } = situation;
  const { conditions } = character.system;
  const step = stepOf(situation, pickUp, "PickUp");
  if (!step) return undefined;
  // A heavier weapon is no use against enemies whom a lighter one would put out.
  const most = Math.max(0, ...enemies.map((each) => situation.healthOf(each)));
  const threatWith = (armed: CardCharacter) => threatOf(world, armed, fight.system.cards.frame, most);
  const remedies = droppedWeapons(character).map(({ id, name }) => {
    const system = { ...character.system, conditions: { ...conditions, dropped: without(conditions.dropped, id) } };
    const factor = threatWith({ ...character, system }) / threatWith(character);
    const label = text(step.label.key, { weapon: name });
    const worth = gainFrom(situation, ({ threat }) => ({ threat: threat * factor }));
    return {
      step: { ...step, args: { actor: character.uuid, weapon: id }, label },
      why: "PickUp",
      worth,
      keepsAction: 0,
    };
  });
  return maxBy(remedies, ({ worth }) => worth);
}

/** The actions that would end one of a character's hindrances, and have any chance to help. */
export function remediesOf(situation: CardSituation): Remedy[] {
  const { world, character } = situation;
  const { heldBy, conditions } = character.system;
  return compact([
    heldBy && struggle(situation, breakFree, "BreakFree", grapplerOf(character, world)),
    conditions.pinned && struggle(situation, pullLoose, "PullLoose"),
    conditions.dropped.length > 0 && rearm(situation),
  ]).filter(({ worth }) => worth > 0);
}
