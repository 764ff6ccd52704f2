export { type Damage, damageResult } from "./damage";
export { actionDice, type ActionPool, countSuccesses, rollResult } from "./dice";
export { type AttackOdds, attackOdds, opposedChance, type PoolAttack, successChance, successOdds } from "./odds";
export type { Die, PoolRulings } from "./rulings";
