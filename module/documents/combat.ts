import { maxBy, memoize } from "es-toolkit";
import { storedAs } from "../data/model";
import { FighterData } from "../data/models";
import { Refusal, text, WorldReader } from "../engine";
import { currentUser, writable } from "../foundry";
import { messageIndex } from "../foundry/live/chat";
import { viewerOf } from "../foundry/live/viewer";
import { gameOf, isFriendly, LiveWorld, liveWorld } from "../foundry/live/world";
import { submit } from "../foundry/socket/submit";
import { GAMES } from "../games";
import { turnStamp } from "../games/common/fights";
import { byKey } from "../games/common/game";
import { loadActions } from "../games/on-demand";
import { listedAs } from "../referee/view";
import { confirm, undoWithLater, withOverrulePrompt } from "./confirm";
import { showingRefusals } from "./refusals";

/** Foundry also sorts copies of an encounter, whose combatants have no uuid, so this reads no more than it must. */
function sortKey(combatant: Combatant, world: WorldReader): number[] {
  const { actor, initiative = null } = combatant;
  const system = storedAs(FighterData, combatant);
  const game = gameOf(actor);
  if (!actor || !game || !system) return [1];
  const friendly = isFriendly(actor, combatant.token);
  return [0, ...GAMES[game].sortKey({ initiative, isPlayer: actor.hasPlayerOwner, friendly, system }, world)];
}

/** Computes each combatant's key once, however often it is compared. */
function sortKeys(): (combatant: Combatant) => number[] {
  // The order reads nothing that depends on the fight in view, which is not known while the world loads.
  const world = new WorldReader(new LiveWorld());
  return memoize((combatant: Combatant) => sortKey(combatant, world));
}

const movesTurn = (path: string): boolean => path === "round" || path.startsWith("system.cards.turns");

/** The keys of the sort that is under way. They last no longer than it does. */
let sorting: ReturnType<typeof sortKeys> | undefined;

/** Every step of a fight goes through the referee, so it works for players, happens once, and can be undone. */
export class SystemCombat extends foundry.documents.Combat {
  override startCombat(): Promise<this> {
    return this.round ? Promise.resolve(this) : this.#advance("round");
  }

  override nextRound(): Promise<this> {
    return this.#advance("round");
  }

  override nextTurn(): Promise<this> {
    return this.#advance("turn");
  }

  override previousRound(): Promise<this> {
    return this.#stepBack((path) => path === "round");
  }

  override previousTurn(): Promise<this> {
    return this.#stepBack(movesTurn);
  }

  /** P7: ending the encounter ends the scene. The GM is first told of anything that would be lost. */
  override async endCombat(): Promise<this> {
    const fight = this.uuid ?? "";
    const waiting = messageIndex()
      .waiting()
      .filter(({ intent }) => intent.fight === fight);
    const question = text(waiting.length ? "PNP.Tracker.EndUnfinished" : "PNP.Tracker.EndQuestion");
    const titles = waiting.map((each) => listedAs(each, viewerOf()));
    if (!(await confirm("PNP.Tracker.End", question, titles))) return this;
    await showingRefusals(async () => {
      const { endScene } = await loadActions();
      const end = (force: boolean) => submit(endScene, { fight }, { mode: "public", force });
      if (!this.round || (await withOverrulePrompt(end))) await this.delete();
    });
    return this;
  }

  /** Nothing is rolled for initiative. This restores the starting value of anyone who has lost theirs. */
  override async rollInitiative(ids: string | string[]): Promise<this> {
    const world = liveWorld(this.uuid ?? undefined);
    const updates = [ids].flat().flatMap((id) => {
      const { actor, isOwner } = this.combatants.get(id) ?? {};
      const character = world.findCharacter(actor?.uuid ?? "");
      if (!isOwner || !character) return [];
      return { _id: id, initiative: GAMES[character.game].joiningValues(character, world).initiative };
    });
    await writable(this).updateEmbeddedDocuments("Combatant", updates, { turnEvents: false });
    return this;
  }

  override setupTurns(): ReturnType<Combat["setupTurns"]> {
    sorting = sortKeys();
    try {
      return super.setupTurns();
    } finally {
      sorting = undefined;
    }
  }

  /** In generation 13 the active token keeps its turn marker unless the turn is forgotten first. */
  protected override _onDelete(...args: Parameters<Combat["_onDelete"]>): void {
    this.turn = null;
    super._onDelete(...args);
  }

  /** Foundry calls this unbound. */
  protected override _sortCombatants(a: Combatant, b: Combatant): number {
    const keyOf = sorting ?? sortKeys();
    return byKey({ id: a.id ?? "", key: keyOf(a) }, { id: b.id ?? "", key: keyOf(b) });
  }

  async #advance(to: "turn" | "round"): Promise<this> {
    await showingRefusals(async () => {
      const { advance } = await loadActions();
      const world = liveWorld(this.uuid ?? undefined);
      const fight = world.fight(this.uuid ?? "");
      const actor = currentUser().isGM ? undefined : (this.combatant?.actor?.uuid ?? undefined);
      const args = { fight: fight.uuid, to, from: turnStamp(GAMES, fight, world), actor };
      return withOverrulePrompt((force) => submit(advance, args, { mode: "public", force }));
    });
    return this;
  }

  /** Going back is an undo of the card that moved the fight on, and of the turns that have been taken since. */
  async #stepBack(moves: (path: string) => boolean): Promise<this> {
    const uuid = this.uuid ?? "";
    const cardsThatChanged = (matches: typeof moves) =>
      messageIndex()
        .thatUse(uuid)
        .flatMap(({ exchange }) => {
          const run = exchange.runs.findLast(({ changes }) =>
            changes.some((each) => each.uuid === uuid && matches(each.path)),
          );
          return run ? { exchange, at: run.at } : [];
        });
    await showingRefusals(async () => {
      const last = maxBy(cardsThatChanged(moves), ({ at }) => at);
      if (!last) throw new Refusal("PNP.Refused.NoStepBack");
      const since = cardsThatChanged(movesTurn).flatMap(({ exchange, at }) => (at > last.at ? exchange : []));
      const titles = since.map((exchange) => listedAs(exchange, viewerOf()));
      if (since.length && !(await confirm("PNP.Card.UndoAll", text("PNP.Card.UndoLater"), titles))) return;
      await undoWithLater(
        last.exchange,
        since.map(({ intent }) => intent.id),
      );
    });
    return this;
  }
}
