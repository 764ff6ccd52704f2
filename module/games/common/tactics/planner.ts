import type { Character, Entity, Fight, Fighter, OpenExchange, Order, Plan, World } from "../../../engine";
import { cachedByIdentity, firstOption, text, WorldReader } from "../../../engine";
import { groupKey } from "../groups";
import { AlteredWorld } from "./altered-world";
import { askCustomTactic } from "./custom";
import { FightView } from "./fight-view";
import { givingUp, withdrawStep } from "./morale";
import { customTactic, isOwnTactic, isPlayedByTactic, tacticOf, usualTactic } from "./registry";
import { orderedTarget } from "./targets";
import { type Temperament, TEMPERAMENTS } from "./temperaments";
import type { Decision, PlayedGame, PlayedGames, Situation, Step } from "./types";

/** A module's tactic reacts and takes orders as `fair` does. One that nobody has registered is the side's usual one. */
export function temperamentOf(character: Character, fighter: Fighter): Temperament {
  const id = tacticOf(character, fighter);
  if (isOwnTactic(id)) return TEMPERAMENTS[id];
  return TEMPERAMENTS[customTactic(id) ? "fair" : usualTactic(fighter)];
}

const nothing = (reason: string): Decision => ({ steps: [], reason: text(`PNP.Tactic.Why.${reason}`) });

/** A plan is asked about again after each of its intents. */
const indexOf = cachedByIdentity(({ actors, orders }: Plan) => ({
  named: actors && new Set(actors),
  orders: new Map(orders.flatMap((order) => order.actors.map((actor) => [actor, order]))),
}));

/** Says what each character of a plan means to do, in a world that stays as it is. */
export class Planner {
  readonly fighters: readonly Fighter[];
  readonly #named: Set<string> | undefined;
  readonly #orders: Map<string, Order>;
  #unseen: string[] | undefined;
  /** The view that has no hidden character, and each hidden character's own, by their uuid. */
  #common: FightView | undefined;
  #views: Map<string, FightView> | undefined;
  #whole: FightView | undefined;

  /** Undefined if the plan's fight is gone, is empty, or has not begun. */
  static of(games: PlayedGames, source: World, plan: Plan): Planner | undefined {
    const world = new WorldReader(source);
    const fight = world.findFight(plan.fight);
    return fight?.game && fight.round ? new Planner(games[fight.game], source, world, fight, plan) : undefined;
  }

  private constructor(
    readonly game: PlayedGame,
    private readonly source: World,
    /** It holds everyone and everything, so no choice is made from it. */
    readonly world: WorldReader,
    readonly fight: Fight,
    private readonly plan: Plan,
  ) {
    this.fighters = world.fighters(fight);
    ({ named: this.#named, orders: this.#orders } = indexOf(plan));
  }

  get #hidden(): string[] {
    return (this.#unseen ??= this.world
      .members(this.fight)
      .filter(({ fighter, character }) => fighter.hidden || character.hidden)
      .map(({ fighter }) => fighter.actor));
  }

  /** The same plan as the next round would begin, if nothing else changed. */
  inNextRound(): Planner {
    const fight = { ...this.fight, round: this.fight.round + 1 };
    const source = new AlteredWorld(this.source, new Map([[fight.uuid, fight]]));
    return new Planner(this.game, source, new WorldReader(source), fight, this.plan);
  }

  characterOf({ actor }: Fighter): Character {
    const character = this.world.findCharacter(actor);
    if (!character) throw new Error(`A fight lists ${actor}, who does not exist.`);
    return character;
  }

  covers(fighter: Fighter): boolean {
    return this.#named?.has(fighter.actor) ?? isPlayedByTactic(fighter);
  }

  orderFor({ actor }: Fighter): Order | undefined {
    return this.#orders.size ? this.#orders.get(actor) : undefined;
  }

  plays(fighter: Fighter): boolean {
    return this.covers(fighter) && this.orderFor(fighter)?.action !== "skip";
  }

  groupOf(fighter: Fighter): string {
    return groupKey(this.characterOf(fighter), fighter);
  }

  /**
   * Puts each group together, at the place of its first member in the fight, even if that one is out or done. Anyone
   * who `goesFirst` comes before them all.
   */
  inOrder(some: Fighter[]): Fighter[] {
    if (some.length < 2) return some;
    const { world, game } = this;
    const members = world.members(this.fight);
    const groups = members.map(({ character, fighter }) => groupKey(character, fighter));
    const placed = some.map((fighter) => {
      const at = members.findIndex((each) => each.fighter.id === fighter.id);
      const member = members[at];
      const isFirst = member && game.tactics.goesFirst?.(world, member);
      return { fighter, place: isFirst ? -1 : groups.indexOf(groups[at] ?? "") };
    });
    if (placed.every(({ place }, at) => place >= (placed[Math.max(0, at - 1)]?.place ?? 0))) return some;
    return placed.sort((a, b) => a.place - b.place).map(({ fighter }) => fighter);
  }

  /** The fight as a character knows it, or as everyone does. */
  viewOf(actor = ""): FightView {
    const hidden = this.#hidden;
    const own = hidden.includes(actor) ? actor : "";
    const known = own ? this.#views?.get(own) : this.#common;
    if (known) return known;
    const view = new FightView(this.game.definition, this.#worldKnownTo(own), this.fight.uuid);
    if (own) (this.#views ??= new Map()).set(own, view);
    else this.#common = view;
    return view;
  }

  /** The world without the hidden characters other than `own`, and without what the game conceals of the fighters. */
  #worldKnownTo(own: string): WorldReader {
    let secrets: Map<string, Entity | null> | undefined;
    for (const actor of this.#hidden) if (actor !== own) (secrets ??= new Map()).set(actor, null);
    for (const fighter of this.fighters) {
      const known = this.game.tactics.conceal?.(fighter) ?? fighter;
      if (known !== fighter) (secrets ??= new Map()).set(fighter.uuid, known);
    }
    return secrets ? new WorldReader(new AlteredWorld(this.source, secrets)) : this.world;
  }

  situationOf(fighter: Fighter): Situation {
    const order = this.orderFor(fighter);
    const forGame = order?.action === "attack" || order?.action === "move" ? order : undefined;
    const temperament = temperamentOf(this.characterOf(fighter), fighter);
    return this.viewOf(fighter.actor).situationOf(fighter.actor, temperament, forGame);
  }

  reactionOf(fighter: Fighter, exchange: OpenExchange): Decision | undefined {
    return this.game.tactics.react?.(this.situationOf(fighter), exchange);
  }

  /** What a character means to do. With nothing else, they pass if they can. `isDue` is false before their turn. */
  intentionOf(fighter: Fighter, isDue = true): Decision {
    if (this.orderFor(fighter)?.action === "skip") return nothing("Skipped");
    const { steps, reason } = this.#decide(fighter, isDue);
    // Where there are no turns to end, an order to move leaves someone who does not move free to act.
    const keepsActions = this.orderFor(fighter)?.action === "move" && !this.game.tactics.upcoming;
    if (steps.length || keepsActions) return { steps, reason };
    // Passing depends on nobody else, so those who are hidden can share one view for it.
    const view = this.#hidden.length
      ? (this.#whole ??= new FightView(this.game.definition, this.world, this.fight.uuid))
      : this.viewOf();
    const pass = this.game.tactics.pass(view.situationOf(fighter.actor, TEMPERAMENTS.fair));
    return { steps: pass ? [pass] : [], reason };
  }

  #decide(fighter: Fighter, isDue: boolean): Decision {
    const { actor } = fighter;
    const character = this.characterOf(fighter);
    const action = this.orderFor(fighter)?.action;
    if (action === "pass") return nothing("Ordered");
    if (action === "fled" || action === "surrendered") {
      const steps = character.system.withdrawn === action ? [] : [withdrawStep(actor, action)];
      return { ...nothing("Ordered"), steps };
    }
    const isOut = this.game.definition.isOut(character, this.world);
    if (this.#hidden.includes(actor) && !action && !this.#named && !isOut) return nothing("Hidden");

    const decision = this.#byTactic(fighter, isDue);
    const id = tacticOf(character, fighter);
    const isKnown = isOwnTactic(id) || customTactic(id);
    const reason = isKnown ? decision.reason : text("PNP.Tactic.Why.Unknown", { id, reason: decision.reason });
    if (!isDue || !this.#hidden.length || !decision.steps.length) return { steps: decision.steps, reason };
    // Someone whom the tactic cannot see may still hold the character.
    const first = decision.steps.findIndex((step) => this.#isPossible(step, actor));
    return first < 0 ? nothing("Unseen") : { steps: decision.steps.slice(first), reason };
  }

  #isPossible({ kind }: Step, actor: string): boolean {
    const action = this.game.actions.get(kind);
    return [actor, this.fight.uuid].some((subject) => action && firstOption(action, this.world, subject, true));
  }

  #byTactic(fighter: Fighter, isDue: boolean): Decision {
    const situation = this.situationOf(fighter);
    const { character, allies, order } = situation;
    if (order || !situation.isUp(character)) {
      const decision = this.game.tactics.decide(situation);
      const hasLostTarget =
        order?.action === "attack" && order.target && decision.steps.length && !orderedTarget(situation);
      return hasLostTarget ? { ...decision, reason: text("PNP.Tactic.Why.TargetDown") } : decision;
    }
    const loss = () => this.viewOf(fighter.actor).lossOf(allies);
    const canFlee = () => !this.game.fleeObjections(this.world, this.characterOf(fighter)).length;
    const leaving = givingUp(situation, loss, canFlee);
    const custom = customTactic(tacticOf(character, fighter));
    if (leaving || !custom) return leaving ?? this.game.tactics.decide(situation);
    if (isDue) return askCustomTactic(custom, situation, this.game);
    // Before their turn they have no options to choose from. This step is only shown, and never submitted.
    const tactic = { tactic: custom.name };
    const step = { kind: "", args: {}, label: text("PNP.Tactic.Step.Custom", tactic) };
    return { steps: [step], reason: text("PNP.Tactic.Why.CustomLater", tactic) };
  }
}
