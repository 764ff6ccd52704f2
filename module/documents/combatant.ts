import { writable } from "../foundry/documents";
import { Stage } from "../play/engine/stage";
import { GAME_PLAY } from "../play/games";
import { gameOfCombat, LiveWorld } from "../play/live/world";
import { Refusal } from "../rules/refusal";
import { text } from "../rules/text";
import { valueAt } from "../play/engine/changes";
import { tellRefusal } from "./checked";

let lastJoined = 0;

export class SystemCombatant extends foundry.documents.Combatant {
  /** Being out lives in the actor's data. The combatant's own `defeated` field would be a second home. */
  override get isDefeated(): boolean {
    return this.actor?.statuses.has("out") ?? false;
  }

  protected override async _preCreate(...args: Parameters<Combatant["_preCreate"]>): Promise<boolean | void> {
    if ((await super._preCreate(...args)) === false) return false;
    const world = new LiveWorld();
    const character = this.actor && world.character(this.actor);
    if (!character || !this.parent) return;

    const who = { who: character.uuid };
    const played = gameOfCombat(this.parent) ?? character.game;
    const twice = world.fighters(this.parent.uuid ?? "").some(({ actor }) => actor === character.uuid);
    if (twice || played !== character.game) {
      tellRefusal(
        new Refusal(twice ? "PNP.Refused.AlreadyFights" : "PNP.Refused.OtherGame", {
          who,
          game: text(`PNP.Game.${played}`),
        }),
      );
      return false;
    }

    // Those who join in one batch cannot see each other yet, so the clock orders them.
    lastJoined = Math.max(Date.now(), lastJoined + 1);
    const given = (path: string) => valueAt(this._source, path) || lastJoined;
    const count = GAME_PLAY[character.game].joiningInitiative(character, new Stage(world));
    writable(this).updateSource({
      initiative: this.initiative ?? count,
      system: { joined: given("system.joined"), seat: given("system.seat"), cards: { gear: count } },
    });
  }
}
