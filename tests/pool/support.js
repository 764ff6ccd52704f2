import { poolActions } from "../../module/games/actions";
import { land } from "../../module/games/pool/actions/clash";
import { previewRoll } from "../../module/games/pool/preview";
import { roundActionsOf } from "../../module/games/pool/round-actions";
import { fateOf, isOut } from "../../module/games/pool/status";
import { MemoryGame } from "../support/memory-game";

export const skill = (name, rating, more) => ({ type: "skill", name, rating, ...more });
export const weapon = (name, kind, more) => ({ type: "weapon", name, kind, ...more });
export const modifier = (target, value, more) => ({ target, value, skill: "", always: true, ...more });
export const talent = (name, ...modifiers) => ({ type: "talent", name, modifiers });
export const complication = (name, ...kinds) => ({
  name,
  ...Object.fromEntries(["melee", "ranged", "movement"].map((kind) => [kind, kinds.includes(kind)])),
});

/** `count` faces, of which the first `successes` are worth one each. */
export const faces = (successes, count) => Array.from({ length: count }, (_, index) => (index < successes ? 4 : 1));

export const diceLines = (exchange) => exchange.lines.filter(({ type }) => type === "dice");

export class PoolGame extends MemoryGame {
  constructor(pool = {}, preferences = {}) {
    super({ rulings: { pool }, preferences });
  }

  /** All attributes 3, Fighting 3 and a sword: 6 dice to hit, 4 for damage, Defense 3 and Toughness 3. */
  add(name, { attributes, items, owner, hidden, ...system } = {}) {
    const ratings = { might: 3, finesse: 3, will: 3, cunning: 3, ...attributes };
    const carried = items ?? [skill("Fighting", 3), weapon("Sword", "melee")];
    return this.character("pool", name, { attributes: ratings, ...system }, { items: carried, owner, hidden });
  }

  async begin(characters, system) {
    this.combat = this.fight(characters, system);
    await this.advance(this.combat);
    return this.combat;
  }

  /** Begins a fight on a row of Areas, with each character in the Area of the given number. */
  async beginOnMap(places, map = {}) {
    const ids = ["a", "b", "c", "d"];
    const cost = { foot: 1, flight: 1, swimming: 1 };
    const plain = { cost, visibility: null, hidden: false, complications: [], region: "", splitFrom: null };
    const open = { name: "", move: true, sight: true, extraCost: 0, test: null, shut: false, opens: null };
    const areas = ids.map((id) => ({ id, name: id, ...plain }));
    const links = ids.slice(1).map((to, at) => ({ id: `to-${to}`, from: ids[at], to, ...open }));
    await this.begin(Object.keys(places), { map: { areas, links, ...map } });
    for (const [actor, at] of Object.entries(places)) this.place(actor, at);
  }

  place(actor, at) {
    this.edit(this.fighter(actor).uuid, { system: { place: { area: "abcd"[at] } } });
  }

  /** Submits an action with these dice, every one of which must be rolled. */
  do(name, args, dice = [], options) {
    return this.rolling(dice, () => this.submit(poolActions[name], args, options));
  }

  async rolling(dice, act) {
    this.faces = dice.flat();
    const exchange = await act();
    if (this.faces.length) throw new Error(`${this.faces.length} dice were loaded but not rolled`);
    return exchange;
  }

  land(how, dice = [], { first, ...options } = {}) {
    const args = { fight: this.combat, round: this.get(this.combat).round, how, first };
    return this.rolling(dice, () => this.submit(land, args, options));
  }

  preview(name, args, knows = () => true) {
    return previewRoll(this.reader(), poolActions[name], args, knows);
  }

  roundActions(actor) {
    return roundActionsOf({ fight: this.get(this.combat), fighter: this.fighter(actor) });
  }

  injuries(actor) {
    const { stun, wounds } = this.system(actor);
    return { stunned: stun.cause !== "none", wounds: wounds.value };
  }

  fate(actor) {
    return fateOf(this.get(actor), this.reader());
  }

  isOut(actor) {
    return isOut(this.get(actor), this.reader());
  }

  /** The labels of the buttons that a user sees on a card, apart from the late clash. */
  offers(exchange, user) {
    const offers = this.view(exchange, user).lines.filter(({ type }) => type === "offer");
    return offers.flatMap(({ kind, label }) => (kind === "pool.lateClash" ? [] : this.localize(label)));
  }

  sum(parts) {
    return parts.map(({ label, value }) => [this.localize(label), value]);
  }

  snapshot() {
    return structuredClone([...this.entities]);
  }
}

export const UNHURT = { stunned: false, wounds: 0 };
export const STUNNED = { cause: "physical" };
