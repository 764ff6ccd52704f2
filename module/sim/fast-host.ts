import type { Action, Amendment, Host, Inputs, Intent, Pull, RepullHost, Text, WorldDraft } from "../engine";
import { amendedId, inputsForReplay, isOwnAction, noInputs, parse, pullsIn, Refusal } from "../engine";
import { repull, WorldReader } from "../engine";
import { type ActionRecord, continued, continuedAgain } from "../engine/action-record";
import { newRecord, type ActionInPlay, runAction, runRepull } from "../engine/run-action";
import { ACTIONS } from "../games/actions";
import type { MemoryWorld } from "./memory-world";

/** An intent, and who sent it how. */
export interface Submitted extends Pick<Intent, "id" | "kind" | "args" | "force"> {
  byGM: boolean;
  withoutGM?: boolean;
}

/** When a character's latest action began: any that they are part of, and their own. */
export interface LastActions {
  character: string;
  any: number;
  own: number;
}

export interface PlayedAction extends ActionInPlay {
  /** The id of its exchange. */
  id: string;
  byGM: boolean;
  openedAt: number;
  /** Those on its card. */
  pulls: readonly Pull[];
  title: Text | undefined;
  subtitle: Text | undefined;
}

export function withRecord(
  { id, action, args, byGM, openedAt, pulls, title, subtitle }: PlayedAction,
  record: ActionRecord,
): PlayedAction {
  return { id, action, args, byGM, openedAt, record, pulls, title, subtitle };
}

/** What a replay is given: the dice, cards and rulings that were recorded. */
export interface Recording {
  /** What an exchange had. It is undefined for one that is new, and null for a follow-up that is to be left out. */
  actionOf(exchange: string): { inputs: Inputs; openedAt?: number } | null | undefined;
  now: number;
  /** The id of the exchange that is being corrected. No objection that a GM could overrule stops it. */
  corrected?: string;
  /** The world that new cards are drawn from. */
  present?: WorldDraft;
}

/** The id of the exchange that an intent opens or amends. */
export const exchangeOf = (intent: Pick<Intent, "id" | "kind" | "args">): string =>
  ACTIONS.has(intent.kind) ? intent.id : amendedId(intent);

/** Plays intents in a world in memory. It rolls at once, applies changes directly, and keeps no chat cards. */
export class FastHost implements RepullHost {
  /** By the id of their exchange. An entry is never changed in place, only replaced. */
  actions = new Map<string, PlayedAction>();
  lastActions = new Map<string, LastActions>();
  clock = 0;
  /** If nobody will ever repull, turning this off spares the host noting who takes part in each action. */
  allowsRepulls = true;
  reminds = true;

  constructor(
    readonly world: MemoryWorld,
    private readonly random: () => number,
  ) {
    world.stateOf = (id) => this.actions.get(id)?.record.state ?? "settled";
  }

  readonly #rollDice: Host["rollDice"] = (_key, count, { sides }) => {
    const faces: number[] = [];
    while (faces.length < count) faces.push(1 + Math.floor(this.random() * sides));
    return faces;
  };

  hasActedSince(character: string, at: number, own: boolean): boolean {
    return (this.lastActions.get(character)?.[own ? "own" : "any"] ?? 0) > at;
  }

  roundOf(uuid: string): number {
    return new WorldReader(this.world).fightOf({ uuid })?.fight.round ?? 0;
  }

  /**
   * Plays an intent and all that follows from it. A Refusal is thrown before anything changes. With a `recording` it is
   * a replay (G1). A repull is only paid for here: the replay that leads up to it must have had it among its inputs.
   */
  play(intent: Submitted, recording?: Recording, isReplay = Boolean(recording)): void {
    if (isReplay && !this.#isAwaited(intent)) return;
    const { id, played, context, changes, entities } = this.#run(intent, recording, isReplay);
    this.world.entities.update(entities);
    this.world.apply(changes);
    this.#remember(id, played);
    for (const next of context.next) {
      if (recording?.actionOf(next.id) === null || (!this.reminds && ACTIONS.get(next.kind)?.isReminder)) continue;
      try {
        this.play({ id: next.id, kind: next.kind, args: next.args, byGM: true, force: false }, recording);
      } catch (error) {
        // As at the table, a refusal means that what it was to act on has moved on by itself.
        if (!(error instanceof Refusal) || exchangeOf(next) === recording?.corrected) throw error;
      }
    }
  }

  #isAwaited(intent: Submitted): boolean {
    if (ACTIONS.has(intent.kind) || intent.kind === repull.kind) return true;
    const record = this.actions.get(amendedId(intent))?.record;
    return Boolean(record && continuedAgain(record, intent));
  }

  /** For an action that has no card of its own, the amendment that it comes to. */
  amendmentOf(intent: Submitted): Amendment | undefined {
    return ACTIONS.get(intent.kind)?.card === "none" ? this.#run(intent, undefined, false).context.next[0] : undefined;
  }

  #run(intent: Submitted, recording: Recording | undefined, isReplay: boolean) {
    const { kind, args, withoutGM = false } = intent;
    const { world, random } = this;
    const at = recording?.now ?? ++this.clock;
    const action = ACTIONS.get(kind);
    const id = exchangeOf(intent);
    const played = action ? this.#opened(action, intent, at, recording) : this.#amended(id, intent, isReplay);
    const host: Host = {
      world,
      random,
      present: recording?.present,
      rollDice: this.#rollDice,
    };
    const force = isReplay ? id === recording?.corrected : intent.force;
    const run = {
      id,
      byGM: played.byGM,
      rulings: world.rulings,
      at,
      isFirst: Boolean(action),
      isReplay,
      force,
      withoutGM,
      keepsEntities: true,
      withoutParties: !this.allowsRepulls,
    };
    const { record, context, changes, entities } =
      kind === repull.kind ? runRepull(played, parse(repull.args, args).key, host, run) : runAction(played, host, run);
    const { title, subtitle } = kind === repull.kind ? played : context;
    const { byGM, openedAt } = played;
    return {
      id,
      context,
      changes,
      entities,
      played: {
        id,
        action: played.action,
        args: played.args,
        byGM,
        openedAt,
        record,
        pulls: pullsIn(record.lines),
        title,
        subtitle,
      },
    };
  }

  #opened(action: Action, { id, args, byGM }: Submitted, at: number, recording?: Recording): PlayedAction {
    if (action.by === "gm" && !byGM) throw new Refusal("PNP.Refused.GMOnly");
    const { inputs, openedAt = at } = recording?.actionOf(id) ?? {};
    const record = newRecord(action, inputs ? inputsForReplay(inputs) : noInputs(), this.world.preferences.autoApply);
    return { id, action, args, byGM, openedAt, record, pulls: [], title: undefined, subtitle: undefined };
  }

  #amended(id: string, intent: Submitted, isReplay: boolean): PlayedAction {
    const played = this.actions.get(id);
    if (!played) throw new Refusal("PNP.Refused.NotOffered");
    if (intent.kind === repull.kind) return played;
    const requireOwner = (character?: string | null) => {
      if (!character && !intent.byGM && !isReplay) throw new Refusal("PNP.Refused.GMOnly");
    };
    return withRecord(played, continued(played.record, intent, requireOwner));
  }

  #remember(id: string, played: PlayedAction): void {
    const { action, args, openedAt, record } = played;
    this.actions.set(id, played);
    for (const party of action.card === "step" ? [] : record.parties) {
      const { any = 0, own = 0 } = this.lastActions.get(party) ?? {};
      this.lastActions.set(party, {
        character: party,
        any: Math.max(any, openedAt),
        own: Math.max(own, isOwnAction(args, party) ? openedAt : 0),
      });
    }
  }
}
