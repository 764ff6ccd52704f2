// A7: the effects and hazards that an Area carries, which are called its contents.
import { boolean, group, groupOrNull, integer, integerOrNull, list, oneOf, string } from "../../../../engine/fields";
import { effectData, MAX_DAMAGE } from "../../../common/effect-fields";
import { MAX_DICE } from "../../rules/dice";

/** An Area can have this many effects, and as many hazards. */
export const MAX_CONTENTS = 5;

export const HAZARD_TIMES = ["enter", "roundEnd", "both"] as const;
/** An effect that is for those `inside` lasts while they are in the Area, whatever its own duration. */
export const EFFECT_TIMES = ["inside", ...HAZARD_TIMES] as const;

const areaEffect = group({ ...effectData.fields, when: oneOf(EFFECT_TIMES) });

const areaHazard = group({
  name: string(),
  damage: integer(1, MAX_DAMAGE),
  save: groupOrNull({
    skill: string(),
    attribute: string(),
    /** The attribute for those who do not have the skill, unless `attribute` names one for everybody. */
    usual: string(),
    difficulty: integerOrNull(0, MAX_DICE),
    bonus: integer(-MAX_DICE, MAX_DICE),
  }),
  when: oneOf(HAZARD_TIMES),
  /** Players do not know of it until it strikes. */
  secret: boolean(),
});

export const contentsFields = {
  effects: list(areaEffect, { max: MAX_CONTENTS }),
  hazards: list(areaHazard, { max: MAX_CONTENTS }),
};

export type AreaEffect = ReturnType<typeof areaEffect.initial>;
export type AreaHazard = ReturnType<typeof areaHazard.initial>;

export interface Contents {
  effects: AreaEffect[];
  hazards: AreaHazard[];
}

/** Contents as a script may give them: whatever has a default can be left out. */
export interface LooseContents {
  effects?: readonly Partial<AreaEffect>[];
  hazards?: readonly (Partial<Omit<AreaHazard, "save">> & { save?: Partial<AreaHazard["save"]> })[];
}

export type Moment = "enter" | "roundEnd";

export const appliesAt = (moment: Moment, { when }: Pick<AreaEffect, "when">): boolean =>
  when === moment || when === "both";

export const hasContents = ({ effects, hazards }: Contents): boolean => effects.length + hazards.length > 0;

/** The hazards that players know of. */
export const knownHazards = ({ hazards }: Contents): AreaHazard[] => hazards.filter(({ secret }) => !secret);
