import { NumberField } from "../../data/fields";
import type { Operation } from "../../shared/protocol";
import { apply } from "../../shared/store";
import { Roll } from "../dice/roll";
import { fault } from "../faults";
import { CONFIG, CONST, game } from "../state";
import type { Actor } from "./actor";
import type { Combat } from "./combat";
import { ClientDocument } from "./document";
import { common, field, typed } from "./fields";
import type { TokenDocument } from "./scene";
import type { User } from "./simple";

export class Combatant extends ClientDocument {
  static override documentName = "Combatant";
  declare readonly parent: Combat | null;
  declare actorId: string | null;
  declare tokenId: string | null;
  declare sceneId: string | null;
  declare initiative: number | null;
  declare hidden: boolean;
  declare defeated: boolean;

  static override defineSchema() {
    return {
      ...common(),
      ...typed("base"),
      actorId: field.id(),
      tokenId: field.id(),
      sceneId: field.id(),
      name: field.text(),
      img: field.image(),
      initiative: new NumberField({ required: true }),
      hidden: field.flag(),
      defeated: field.flag(),
    };
  }

  /** A change of combatants moves `turn` with it, so that the same one stays active, or else the next that is left. */
  static override _amend(operation: Operation, parent: ClientDocument | null): void {
    const combat = parent as Combat | null;
    if (!combat?.combatant || combat.turn === null) return;
    const [source] = apply({ Combat: [combat._source] }, operation).Combat ?? [];
    // The new order is worked out on a copy, which has no id.
    const copy = new combat._class({ ...source, _id: null }, { stored: true }) as Combat;
    const order = copy.turns.map(({ id }) => id);
    const heir = combat.turns.slice(combat.turn).find(({ id }) => order.includes(id));
    const turn = heir ? order.indexOf(heir.id) : 0;
    if (turn !== combat.turn) operation.turn = turn;
  }

  get combat(): Combat | null {
    return this.parent;
  }

  get token(): TokenDocument | null {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor(): Actor | null {
    return this.token ? this.token.actor : (game.actors.get(this.actorId) ?? null);
  }

  get players(): User[] {
    return game.users.filter((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  get isNPC(): boolean {
    return !this.hasPlayerOwner;
  }

  get isDefeated(): boolean {
    return this.defeated || (this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED ?? "") ?? false);
  }

  override get visible(): boolean {
    return !this.hidden || this.isOwner;
  }

  override getUserLevel(user: User): number {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  override prepareDerivedData(): void {
    this.name ||= this.token?.name || this.actor?.name || "Unknown combatant";
    this.img ||= this.token?.texture.src ?? this.actor?.img ?? CONST.DEFAULT_TOKEN;
  }

  getInitiativeRoll(formula?: string): Roll {
    const chosen = formula ?? CONFIG.Combat.initiative.formula;
    if (!chosen) throw fault("The system has no initiative formula.");
    return Roll.create(chosen);
  }
}
