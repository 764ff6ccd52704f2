export { type Blow, type CardAttack, harm, resolveAttack } from "./attack";
export type { Card, Column, Results } from "../../../engine/dice-and-cards";
export { standardDeck } from "./deck";
export { initiative, type Readiness } from "./initiative";
export { bump, contest } from "./ladder";
export { hitChance, likelierDefense, passChance, type Pull, repullChance, spread } from "./odds";
export type { CardRulings } from "./rulings";
