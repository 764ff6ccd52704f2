import { answer, repull } from "../../module/engine";
import { attack } from "../../module/games/cards/actions/attack";
import { turnsOf } from "../../module/games/cards/order";
import { MemoryGame } from "../support/memory-game";

/** A card is a result for every column, or `{ combat, physical, ... }` with +1 for the rest. */
export function cardsOf(results) {
  return results.map((result, at) => {
    const all = typeof result === "number" ? result : 1;
    const card = { id: `c${at}`, name: "", text: "", image: "", combat: all, physical: all, social: all, mental: all };
    return { ...card, ...(typeof result === "number" ? {} : result) };
  });
}

export const weapon = (name, system = {}) => ({ type: "weapon", name, ...system });
export const armor = (weight, system = {}) => ({ type: "armor", name: `${weight} armor`, weight, ...system });
export const ability = (name, system = {}) => ({ type: "ability", name, ...system });
export const style = (...elements) => ({ type: "style", name: "Style", elements });
export const sword = weapon("Sword");
export const bow = weapon("Bow", { kind: "muscle" });

/** Action Cards in memory. Unless a test sets `chances`, decks give their cards in the order listed. */
export class CardGame extends MemoryGame {
  /** A foe who parries, with `pulls` on top of their deck. */
  foe(name, pulls = [], { items, owner, hidden, ...system } = {}) {
    const deck = { cards: cardsOf([...pulls, ...Array(12).fill(-1)]) };
    return this.character("cards", name, { standingDefense: "parry", deck, ...system }, { items, owner, hidden });
  }

  /** A character whose player has the character's name. */
  hero(name, pulls, system) {
    return this.foe(name, pulls, { owner: name, ...system });
  }

  mook(name, pulls, system) {
    return this.foe(name, pulls, { rank: "mook", drama: 0, ...system });
  }

  /** Puts a character who is in a fight on the heroes' side, as a friendly token does. */
  befriend(actor) {
    this.edit(this.fighter(actor).uuid, { friendly: true });
  }

  /** Submits an intent as the character's own player, or as the GM for a foe. */
  does(actor, what, args = {}, options = {}) {
    const { isPlayer, name } = this.get(actor);
    return this.submit(what, { actor, ...args }, { as: isPlayer ? name : "gm", ...options });
  }

  attack(actor, targets, args = {}, options = {}) {
    return this.does(actor, attack, { targets: [targets].flat(), ...args }, options);
  }

  answer(card, value, as = "gm") {
    return this.amend(answer, card, { key: this.now(card).questions[0].key, value }, { as });
  }

  repull(card, key, as = "gm") {
    return this.amend(repull, card, { key }, { as });
  }

  pulls(card) {
    return this.now(card).lines.flatMap((line) => line.pulls ?? []);
  }

  results(card) {
    return this.pulls(card).map(({ result }) => result.value);
  }

  outcomes(card) {
    return this.now(card).lines.flatMap((line) => (line.type === "outcome" ? this.localize(line.text) : []));
  }

  options(card) {
    return this.now(card).questions[0].options.map(({ value }) => value);
  }

  harm(uuid, frame = "physical") {
    return this.system(uuid).harm[frame].value;
  }

  conditions(uuid) {
    return this.system(uuid).conditions;
  }

  /** Begins a fight. With `counts`, each character gets the count at their place in the list. */
  async begin(characters, counts = []) {
    this.current = this.fight(characters);
    counts.forEach((initiative, at) => {
      const fighter = this.fighter(characters[at]);
      this.edit(fighter.uuid, { initiative, system: { cards: { gear: fighter.initiative } } });
    });
    await this.advance(this.current);
    return this.current;
  }

  get round() {
    return this.get(this.current).round;
  }

  get turns() {
    return turnsOf(this.get(this.current), this.reader());
  }

  get active() {
    return this.turns.active;
  }

  endTurn(options) {
    return this.advance(this.current, "turn", options);
  }

  /** Ends turns until the round does, and gives who had them. */
  async restOfRound() {
    const { round } = this;
    const order = [];
    while (this.round === round) {
      order.push(this.active);
      await this.endTurn();
    }
    return order;
  }
}
