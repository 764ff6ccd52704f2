export { actionDice, type ActionPool, countSuccesses, type Damage, damageResult, rollResult } from "./dice";
export { type AttackOdds, attackOdds, opposedChance, type PoolAttack, successChance, successOdds } from "./odds";
export type { Die } from "../../../engine/dice-and-cards";
export type { PoolRulings } from "./rulings";
