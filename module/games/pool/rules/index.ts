export { type Damage, damageResult } from "./damage";
export { actionDice, type ActionPool, countSuccesses, rollResult } from "./dice";
export { type AttackOdds, attackOdds, opposedChance, type PoolAttack, successChance, successOdds } from "./odds";
export type { Die } from "../../../engine/dice-and-cards";
export type { PoolRulings } from "./rulings";
