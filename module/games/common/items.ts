import { boolean, group, integer, list, oneOf, richText, string } from "../../engine/fields";

const POOL_TARGETS = ["defense", "toughness", "skill", "damage", "might", "finesse", "will", "cunning"] as const;
const CARD_TARGETS = ["attack", "parry", "dodge", "combat", "physical", "social", "mental", "harm", "armor"] as const;

/** What a modifier can change. In the dice pool it adds dice or points; in Action Cards, bumps or harm. */
export const MODIFIER_TARGETS = {
  pool: [...POOL_TARGETS, "actions"],
  cards: [...CARD_TARGETS, "actions"],
} as const;

export const MAX_MODIFIER = 20;

export const modifier = group({
  target: oneOf([...POOL_TARGETS, ...CARD_TARGETS, "actions"]),
  /** The name of the skill, when that is the target. */
  skill: string(),
  value: integer(-MAX_MODIFIER, MAX_MODIFIER, 1),
  /** Otherwise it counts only when ticked. */
  always: boolean(true),
});

export type Modifier = ReturnType<typeof modifier.initial>;

/** P14: armor protects in the dice pool by a modifier to Toughness that always counts. */
export const protection = (value: number): Modifier => ({ target: "toughness", skill: "", value, always: true });

export const modifiers = list(modifier, { max: 20 });

/** P14: new armor gives +1 Toughness, unless it is made with a list of its own. Action Cards ignores that. */
export const armorModifiers = { ...modifiers, initial: (): Modifier[] => [protection(1)] };

export const describedFields = { description: richText() };

/** Each game adds its own numbers to these, so that one weapon or armor serves in either game. */
export const equipmentFields = {
  ...describedFields,
  equipped: boolean(true),
  modifiers,
  /** Switches on the modifiers that wait for a tick, in rolls that have no dialog. */
  ticked: boolean(),
};
