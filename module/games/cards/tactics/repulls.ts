// C5: when a Drama point is worth a repull.
import { flatMap, maxBy } from "es-toolkit";
import { type OpenExchange, type Pull, pullsIn, repull, text } from "../../../engine";
import { dramaObjections } from "../../common/drama";
import type { Decision } from "../../common/tactics/types";
import { hasWithdrawn } from "../../common/withdrawal";
import { defenseKey } from "../attack/defense";
import { drawPile } from "../rules/deck";
import { contest, LADDER } from "../rules/ladder";
import { harmLimit } from "../status";
import { WeaponWorth } from "./attack-worth";
import { certain, type Chances, chancesOf, chanceToPass, expected, marginChances } from "./chances";
import { because } from "./decide";
import { declaredAttack } from "./declared-attack";
import { type CardSituation, strengthOf } from "./strength";

/** What a repull must be expected to gain, as a share of what the character is worth to their side. */
const PRICE = { attack: 0.25, defense: 0.3 };

/** Each Drama point that is left over after this one lowers its price by this factor. */
const SPARE_DRAMA = 0.7;

const figureAt = ({ lines }: OpenExchange, key: string): number | undefined =>
  lines.filter((line) => line.type === "figure").find(({ figure }) => figure.key === key)?.figure.value;

const hitsIn = ({ lines }: OpenExchange) =>
  lines.filter((line) => line.type === "outcome").filter(({ strike }) => strike?.hit);

/** What the new card could be. It is undefined if every card of the deck is in play. */
function newCard({ character }: CardSituation, exchange: OpenExchange, pull: Pull): Chances | undefined {
  const own = pullsIn(exchange.lines).filter(({ who }) => who === character.uuid);
  const inPlay = flatMap(own, ({ card, replaced }) => (replaced ? [card.id, replaced.id] : [card.id]));
  const { pile } = drawPile(character.system.deck, inPlay);
  return pile.length ? chancesOf({ pile, column: pull.column, bumps: pull.bumps.value }) : undefined;
}

/** What a new card is worth for an attack that hit nobody. The defenses that were pulled stay as they are. */
function attackGain(situation: CardSituation, exchange: OpenExchange): number {
  const attack = declaredAttack(situation, exchange);
  if (!attack || attack.profile.grab || !situation.isUp(situation.character)) return 0;
  const pulls = pullsIn(exchange.lines).filter(({ key, who }) => key === `defense ${who}`);
  const known = new Map(pulls.map(({ who, result }) => [who, certain(result.value)]));
  return new WeaponWorth(situation, attack.args.weapon, known).worthOf(attack.targets, attack.complications);
}

/** How a hit on the character stands, and how much health they would have without it. */
function hitTaken(situation: CardSituation, exchange: OpenExchange) {
  const { world, fight, character } = situation;
  const hit = hitsIn(exchange).find(({ strike }) => strike?.targets.includes(character.uuid));
  if (!hit) return undefined;
  const { system } = character;
  const harm = figureAt(exchange, `harm ${character.uuid}`) ?? 0;
  const taken = system.harm[fight.system.cards.frame].value - (exchange.state === "settled" ? harm : 0);
  const health = harmLimit(system, world.rulings) - taken;
  // Someone whom a later blow put out at once stays out, whatever becomes of this one.
  if (health <= 0 || ((system.conditions.out || system.conditions.knockedOut) && hit.tone !== "grave"))
    return undefined;
  return { harm, health, isOut: hit.tone === "grave" || harm >= health };
}

/** What a new card is worth for a defense or a test to resist. `worthAt` says what some health is worth. */
function defenseGain(
  situation: CardSituation,
  exchange: OpenExchange,
  pull: Pull,
  worthAt: (health: number) => number,
) {
  const { character } = situation;
  const hit = hitTaken(situation, exchange);
  const card = hit && newCard(situation, exchange, pull);
  if (!card) return 0;
  const { harm, health, isOut } = hit;
  const isFelledAtOnce = isOut && harm < health;
  if (pull.key.startsWith("resist ")) {
    const isFailed = isFelledAtOnce && !contest(pull.result.value).won;
    return isFailed ? chanceToPass(card) * worthAt(health - harm) : 0;
  }
  if (pull.key !== defenseKey({ target: character })) return 0;
  const margin = figureAt(exchange, `margin ${character.uuid}`) ?? 0;
  const attack = LADDER.find(({ result }) => contest(result, pull.result.value).margin === margin);
  if (!margin || !attack) return 0;
  const after = (other: number) => (isFelledAtOnce ? 0 : worthAt(health - Math.max(harm && 1, harm + other - margin)));
  const loss = expected(marginChances(certain(attack.result), [card]), (other) => worthAt(health) - after(other));
  return worthAt(health) - loss - after(margin);
}

/** How far a repull's gain is above its price. */
function profitOf(situation: CardSituation, exchange: OpenExchange, pull: Pull): number {
  const { character, allies, temperament } = situation;
  const isAttack = pull.key === "attack";
  const hit = isAttack ? undefined : hitTaken(situation, exchange);
  // Drama is of no more use to someone who is out, and staying in the fight is all that most tactics spend it on.
  if (hit?.isOut) return defenseGain(situation, exchange, pull, (health) => Number(health > 0));
  if (temperament.skill !== "all" || (isAttack ? hitsIn(exchange).length || !newCard(situation, exchange, pull) : !hit))
    return 0;

  const strength = strengthOf(situation, allies);
  const rating = strength.ratingOf(character);
  const worthAt = (health: number) => strength.shareOf(character, { ...rating, health });
  const price = worthAt(hit?.health ?? rating.health) * SPARE_DRAMA ** (character.system.drama - 1);
  if (isAttack) return attackGain(situation, exchange) - PRICE.attack * price;
  return defenseGain(situation, exchange, pull, worthAt) - PRICE.defense * price;
}

/** Less than this is only the rounding of sums. */
const LEAST_PROFIT = 1e-9;

export function repullIn(situation: CardSituation, exchange: OpenExchange): Decision | undefined {
  const { character, temperament, enemies } = situation;
  if (temperament.skill === "none" || exchange.state === "waiting") return undefined;
  if (dramaObjections(character).length || hasWithdrawn(character)) return undefined;
  if (situation.isUp(character) && !enemies.some((each) => situation.isUp(each))) return undefined;
  const own = exchange.repulls.filter(({ who }) => who === character.uuid);
  const best = maxBy(
    own.map((pull) => ({ pull, profit: profitOf(situation, exchange, pull) })),
    ({ profit }) => profit,
  );
  if (!best || best.profit < LEAST_PROFIT) return undefined;
  const { key, label: pull } = best.pull;
  const label = text("PNP.Cards.Tactic.Step.Repull", { pull });
  const step = { kind: repull.kind, args: { exchange: exchange.id, key }, label };
  return because(key === "attack" ? "RepullsAttack" : "RepullsDefense", step);
}
