import { Refusal, refusalFor, valueAt, WorldReader } from "../engine";
import { writable } from "../foundry";
import { markerOf } from "../foundry/live/own-effects";
import { gameOf, gameOfCombat, LiveWorld, toFight } from "../foundry/live/world";
import { newFighter } from "../games";
import { WITHDRAWALS } from "../games/common/character";
import { sameGameObjections } from "../games/common/fights";
import { showRefusal } from "./refusals";

const DEFEATED = ["out", ...WITHDRAWALS];

let lastJoined = 0;

export class SystemCombatant extends foundry.documents.Combatant {
  /**
   * Being out or having left the fight is stored on the actor, and shown by our markers. Neither the combatant's own
   * `defeated` field counts, nor a status on someone else's effect.
   */
  override get isDefeated(): boolean {
    return Boolean(this.actor?.effects.some((effect) => DEFEATED.includes(markerOf(effect) ?? "")));
  }

  /** A character joins once. Only this method sees a whole batch, such as several selected tokens of one actor. */
  protected static override async _preCreateOperation(
    ...args: Parameters<typeof Combatant._preCreateOperation>
  ): Promise<boolean | void> {
    if ((await super._preCreateOperation(...args)) === false) return false;
    const [joining] = args;
    const byActor = new Map(joining[0]?.parent?.combatants.map((each) => [each.actor?.uuid, each]));
    const refusals = new Map<string, Refusal>();
    for (const combatant of [...joining]) {
      const uuid = gameOf(combatant.actor) && combatant.actor?.uuid;
      if (!uuid) continue;
      const first = byActor.get(uuid) ?? combatant;
      byActor.set(uuid, first);
      if (first === combatant) continue;
      joining.splice(joining.indexOf(combatant), 1);
      const isOtherToken = first.tokenId && combatant.tokenId && first.tokenId !== combatant.tokenId;
      const key = isOtherToken ? "PNP.Refused.LinkedTokens" : "PNP.Refused.AlreadyFights";
      refusals.set(uuid, new Refusal(key, { who: { who: uuid } }));
    }
    for (const refusal of refusals.values()) showRefusal(refusal);
    if (!joining.length) return false;
  }

  protected override async _preCreate(...args: Parameters<Combatant["_preCreate"]>): Promise<boolean | void> {
    if ((await super._preCreate(...args)) === false) return false;
    const world = new LiveWorld();
    const character = this.actor && world.character(this.actor);
    if (!character || !this.parent) return;

    const objections = sameGameObjections(character, gameOfCombat(this.parent));
    if (objections.length) {
      showRefusal(refusalFor(objections));
      return false;
    }

    // Those who join in one batch cannot see each other yet, so the clock orders them.
    lastJoined = Math.max(Date.now(), lastJoined + 1);
    const given = (path: string) => valueAt(this._source, path) || lastJoined;
    const { initiative, system } = newFighter(character, new WorldReader(world), lastJoined, toFight(this.parent));
    writable(this).updateSource({
      initiative: this.initiative ?? initiative,
      system: { ...system, joined: given("system.joined"), seat: given("system.seat") },
    });
  }
}
