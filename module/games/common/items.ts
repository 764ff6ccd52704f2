import { MAX_RATING } from "../pool/rules/dice";
import { flag, group, list, oneOf, whole, words } from "../../engine/fields";
import { versioned } from "../../data/format";

/** What a modifier can change. In the dice pool it adds dice or points; in Action Cards, bumps or harm. */
export const MODIFIER_TARGETS = {
  pool: ["defense", "toughness", "skill", "damage"],
  cards: ["attack", "parry", "dodge", "combat", "physical", "social", "mental", "harm", "armor"],
} as const;

export const modifier = group({
  target: oneOf([...MODIFIER_TARGETS.pool, ...MODIFIER_TARGETS.cards]),
  /** The name of the skill, when that is the target. */
  skill: words(),
  value: whole(-MAX_RATING, MAX_RATING, 1),
  /** Otherwise it counts only when ticked. */
  always: flag(true),
});

export type Modifier = ReturnType<typeof modifier.initial>;

export const modifiers = list(modifier, { max: 20 });

export const describedFields = { ...versioned, description: words() };
