import { NumberField } from "../../data/fields";
import type { Plain } from "../../shared/objects";
import { generation } from "../address";
import { DialogV2 } from "../apps/dialog";
import type { Token } from "../canvas/token";
import { fault, guarded } from "../faults";
import { Hooks } from "../hooks";
import { settings } from "../settings";
import { canvas, game, ui } from "../state";
import type { DocumentCollection } from "./collection";
import type { Combatant } from "./combatant";
import { ClientDocument, type Descendants, type Verdict } from "./document";
import { common, field, typed } from "./fields";
import type { Scene } from "./scene";
import type { User } from "./simple";
import { runTurnEvents, type TurnState } from "./turn-events";

const seen = new WeakMap<Combat, TurnState>();

export class Combat extends ClientDocument {
  static override documentName = "Combat";
  static override links = { scene: "Scene" };
  declare scene: Scene | null;
  declare active: boolean;
  declare round: number;
  declare turn: number | null;
  declare combatants: DocumentCollection<Combatant>;
  declare turns: Combatant[];
  declare current: TurnState;
  declare previous: TurnState;

  static override defineSchema() {
    return {
      ...common(),
      ...typed("base"),
      scene: field.id(),
      active: field.flag(),
      sort: field.number(),
      round: new NumberField({ required: true, nullable: false, integer: true, min: 0, initial: 0 }),
      turn: new NumberField({ required: true, integer: true, min: 0 }),
    };
  }

  get combatant(): Combatant | undefined {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  get started(): boolean {
    return this.round > 0;
  }

  get isActive(): boolean {
    return this.active && (this.scene?.isView ?? true);
  }

  get settings(): { skipDefeated?: boolean } {
    return settings.get("core", "combatTrackerConfig") as Plain;
  }

  override get visible(): boolean {
    return true;
  }

  override prepareData(): void {
    this.turns ??= [];
    super.prepareData();
  }

  override prepareDerivedData(): void {
    this.setupTurns();
  }

  setupTurns(): Combatant[] {
    // eslint-disable-next-line @typescript-eslint/unbound-method -- Foundry calls it unbound too.
    this.turns = this.combatants.contents.sort(this._sortCombatants);
    // A turn past the end starts a new round, in the derived values only.
    if (this.turn !== null && this.turn >= this.turns.length) Object.assign(this, { turn: 0, round: this.round + 1 });
    const { round, turn, combatant } = this;
    this.current = { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
    this.previous ??= this.current;
    if (!seen.has(this)) seen.set(this, this.current);
    return this.turns;
  }

  _sortCombatants(a: Combatant, b: Combatant): number {
    return (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || (a.id > b.id ? 1 : -1);
  }

  async activate(): Promise<ClientDocument[]> {
    const others = game.combats.filter((combat) => combat.active && combat !== this);
    const updates = [...others.map(({ id }) => ({ _id: id, active: false })), { _id: this.id, active: true }];
    return this._class.updateDocuments(updates);
  }

  private async step(hook: string, changes: Plain, direction: number): Promise<this> {
    const options = { direction };
    Hooks.callAll(hook, this, changes, options);
    await this.update(changes, options);
    return this;
  }

  private turnAfter(index: number): number {
    return this.turns.findIndex((one, turn) => turn > index && !(this.settings.skipDefeated && one.isDefeated));
  }

  async startCombat(): Promise<this> {
    return this.step("combatStart", { round: 1, turn: 0 }, 1);
  }

  async nextTurn(): Promise<this> {
    const turn = this.turnAfter(this.turn ?? -1);
    if (!this.started || turn < 0) return this.nextRound();
    return this.step("combatTurn", { round: this.round, turn }, 1);
  }

  async nextRound(): Promise<this> {
    const turn = this.turn === null ? null : Math.max(this.turnAfter(-1), 0);
    return this.step("combatRound", { round: this.round + 1, turn }, 1);
  }

  async previousTurn(): Promise<this> {
    if (!this.started) return this;
    if (this.turn === 0) return this.previousRound();
    return this.step("combatTurn", { round: this.round, turn: (this.turn ?? this.turns.length) - 1 }, -1);
  }

  async previousRound(): Promise<this> {
    if (!this.started) return this;
    const turn = this.round === 1 || this.turn === null ? null : Math.max(this.turns.length - 1, 0);
    return this.step("combatRound", { round: this.round - 1, turn }, -1);
  }

  async endCombat(): Promise<this> {
    const content = "<p>End this encounter and empty the tracker?</p>";
    if (await DialogV2.confirm({ window: { title: "End encounter" }, content })) await this.delete();
    return this;
  }

  async rollInitiative(ids: string | string[], { formula }: { formula?: string } = {}): Promise<this> {
    const updates = [];
    for (const combatant of [ids].flat().map((id) => this.combatants.get(id))) {
      if (!combatant?.isOwner) continue;
      updates.push({ _id: combatant.id, initiative: (await combatant.getInitiativeRoll(formula).evaluate()).total });
    }
    await this.updateEmbeddedDocuments("Combatant", updates);
    return this;
  }

  async rollAll(options?: { formula?: string }): Promise<this> {
    const ids = this.combatants.filter((one) => one.isOwner && one.initiative === null).map(({ id }) => id);
    return this.rollInitiative(ids, options);
  }

  async rollNPC(options?: { formula?: string }): Promise<this> {
    const ids = this.combatants
      .filter((one) => one.isOwner && one.isNPC && one.initiative === null)
      .map(({ id }) => id);
    return this.rollInitiative(ids, options);
  }

  /** Tokens here record no movement. */
  async clearMovementHistories(): Promise<void> {}

  async _onEndTurn(_combatant: Combatant, _context: Plain): Promise<void> {}
  async _onEndRound(_context: Plain): Promise<void> {}
  async _onStartRound(_context: Plain): Promise<void> {}
  async _onStartTurn(_combatant: Combatant, _context: Plain): Promise<void> {}

  /** Whose turn it is depends on the system's sorting, which the server does not know, so it is checked here. */
  override async _preUpdate(changes: Plain, options: Plain, user: User): Verdict {
    if (!user.isGM && !this.combatant?.isOwner) throw fault(`${user.name} may move the tracker only on their turn.`);
    return super._preUpdate(changes, options, user);
  }

  /** Only the active combatant's token is asked to draw a marker, and those that have one to check theirs. */
  private refreshTurnMarkers(except?: Token | null): void {
    for (const token of new Set([...(canvas.tokens?.turnMarkers ?? []), this.combatant?.token?.object])) {
      if (token !== except) token?.renderFlags.set({ refreshTurnMarker: true });
    }
  }

  private noticeTurn(options: Plain, reordered: boolean): void {
    this.refreshTurnMarkers();
    const [before, now] = [seen.get(this) ?? this.current, this.current];
    seen.set(this, now);
    if (before.round === now.round && before.turn === now.turn && before.combatantId === now.combatantId) return;
    this.previous = before;
    if (options.turnEvents === false) return;
    if (game.user.isActiveGM) guarded(() => runTurnEvents(this, before, now, reordered));
    Hooks.callAll("combatTurnChange", this, before, now);
  }

  override _onUpdate(changes: Plain, options: Plain, userId: string): void {
    super._onUpdate(changes, options, userId);
    if (changes.active) ui.combat.viewed = this;
    this.noticeTurn(options, false);
  }

  override _onCreate(data: Plain, options: Plain, userId: string): void {
    super._onCreate(data, options, userId);
    if (this.isActive) ui.combat.viewed = this;
  }

  /** In generation 13, the active combatant's marker outlives the encounter. */
  override _onDelete(options: Plain, userId: string): void {
    super._onDelete(options, userId);
    this.refreshTurnMarkers(generation === 13 ? this.combatant?.token?.object : undefined);
  }

  override _onCreateDescendantDocuments(...details: Descendants): void {
    super._onCreateDescendantDocuments(...details);
    this.noticeTurn(details[4], true);
  }

  override _onUpdateDescendantDocuments(...details: Descendants): void {
    super._onUpdateDescendantDocuments(...details);
    this.noticeTurn(details[4], true);
  }

  override _onDeleteDescendantDocuments(...details: Descendants): void {
    super._onDeleteDescendantDocuments(...details);
    this.noticeTurn(details[4], true);
  }
}
