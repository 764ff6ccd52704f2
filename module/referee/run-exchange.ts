import { uniq } from "es-toolkit";
import type { Action, Amendment, Change, Die, Host, Intent, PulledCard, Run, World } from "../engine";
import { mentions, noInputs, parse, repull, subjectsOf } from "../engine";
import { newRecord, runAction, runRepull } from "../engine/run-action";
import type { Exchange, RecordedRun, Resolved } from "./exchange";
import { ReadLog } from "./read-log";
import { toStored } from "./stored-changes";
import type { Sender } from "./view";
import { whichFight } from "./which-fight";

/** Supplies dice and random numbers. Rolls are returned as the JSON that goes into `message.rolls`. */
export interface RandomSource {
  random(): number;
  rollDice(count: number, die: Die): Promise<{ faces: number[]; roll: string }>;
  rollForPull(pulled: PulledCard): Promise<string>;
}

export interface RunOptions extends Pick<Host, "world" | "present">, Pick<Run, "isReplay" | "force"> {
  action: Action;
  source: RandomSource;
  /** The referee's clock. */
  now: number;
  /** Where the run stands in the history of the world, and what it is for. */
  place: Pick<RecordedRun, "at" | "order" | "amendment" | "cause" | "withoutGM">;
  /** In a replay, the run that this one replaces. */
  replaces?: RecordedRun;
}

interface Ran extends Resolved {
  changes: Change[];
  next: Intent[];
}

/** The record of an action that has yet to run. */
export function newExchange(action: Action, submitted: Intent, sender: Sender, world: World): Exchange {
  const { actor, fight = submitted.fight } = subjectsOf({ args: parse(action.args, submitted.args) });
  const { rulings, preferences } = world;
  return {
    ...newRecord(action, noInputs(), preferences.autoApply),
    whichFight: actor && action.card !== "step" ? whichFight(world, actor) : undefined,
    // The fight is chosen once, so that later answers and corrections count in the same one.
    intent: { ...submitted, fight: world.fighterOf(actor ?? "")?.fight ?? fight },
    sender: sender.id,
    byGM: sender.isGM,
    rulings,
    preferences: { ...preferences },
    step: action.card === "step",
    announced: false,
    missed: false,
    title: { key: "PNP.Card.Untitled" },
    cast: [],
    runs: [],
    entries: [],
    heldRolls: [],
  };
}

/** An amendment as a run stores it, which is on the card that it is for. */
export const repullKeyOf = (amendment: Amendment | undefined): string | undefined =>
  amendment?.kind === repull.kind ? parse(repull.args, amendment.args).key : undefined;

class DiceNeeded extends Error {
  constructor(
    readonly key: string,
    readonly count: number,
    readonly die: Die,
  ) {
    super("dice needed");
  }
}

/** Foundry rolls asynchronously, and an action cannot wait. So each new roll throws, and the action runs again. */
async function runWithDice(exchange: Exchange, log: ReadLog, options: RunOptions) {
  const { action, source, present, now, isReplay, force, place } = options;
  const { intent, byGM, rulings, start } = exchange;
  const isFirst = !place.amendment && !start;
  const run = { id: intent.id, byGM, rulings, at: now, isFirst, isReplay, force, withoutGM: Boolean(place.withoutGM) };
  const host: Host = {
    world: log,
    present,
    random: () => source.random(),
    rollDice(key, count, die) {
      throw new DiceNeeded(key, count, die);
    },
  };
  const dice = { ...exchange.inputs.dice };
  const inPlay = { action, args: intent.args, record: { ...exchange, inputs: { ...exchange.inputs, dice } } };
  const repulled = repullKeyOf(place.amendment);
  const rolls: string[] = [];
  while (true) {
    try {
      return { ...(repulled ? runRepull(inPlay, repulled, host, run) : runAction(inPlay, host, run)), rolls };
    } catch (error) {
      if (!(error instanceof DiceNeeded)) throw error;
      const { faces, roll } = await source.rollDice(error.count, error.die);
      dice[error.key] = [...(dice[error.key] ?? []), ...faces];
      rolls.push(roll);
    }
  }
}

function readLogFor({ preferences }: Exchange, { world, replaces }: Pick<RunOptions, "world" | "replaces">): ReadLog {
  const log = new ReadLog(world, { ...world.preferences, ...preferences });
  if (replaces) log.keep(replaces);
  return log;
}

/** Runs an exchange's action with its inputs, rolls whatever is missing, and adds the run to it. It writes nothing. */
export async function runExchange(before: Exchange, options: RunOptions): Promise<Ran> {
  const { world, source, place, isReplay } = options;
  const log = readLogFor(before, options);
  const { context, changes, record, rolls } = await runWithDice(before, log, options);
  for (const pulled of context.pulled) rolls.push(await source.rollForPull(pulled));

  const { mode, fight } = before.intent;
  const next = context.next.map((each) => ({ ...each, mode, fight, force: false }));
  const run: RecordedRun = {
    ...place,
    ...(next.length && { follows: next.map(({ id }) => id) }),
    ...log.result(changes),
    changes: changes.map((change) => toStored(change, world.mutable)),
    state: record.state,
  };
  const exchange = { ...before, ...record, runs: [...before.runs, run] };
  if (repullKeyOf(place.amendment)) return { exchange, rolls, changes, next };

  const { title, subtitle } = context;
  const named = [...record.parties, ...mentions([title, subtitle, record.lines, record.questions])];
  const shown = { ...exchange, title, subtitle, cast: castOf(named, options.present ?? world, before.cast, isReplay) };
  return { exchange: { ...shown, announced: context.announced && !isAmongHidden(shown) }, rolls, changes, next };
}

/** Adds a run that does nothing, for an amendment that the action no longer waits for. A later correction may need it. */
export function withIdleRun(exchange: Exchange, options: Pick<RunOptions, "world" | "place" | "replaces">): Exchange {
  const run = { ...options.place, ...readLogFor(exchange, options).result([]), changes: [], state: exchange.state };
  return { ...exchange, runs: [...exchange.runs, run] };
}

/** The names and pictures to store. A replay keeps those in `before`, as does a character who has been deleted. */
function castOf(
  uuids: string[],
  world: Pick<World, "read">,
  before: Exchange["cast"],
  isReplay: boolean,
): Exchange["cast"] {
  return uniq(uuids).flatMap((uuid) => {
    const known = before.filter((member) => member.uuid === uuid);
    const entity = isReplay && known.length ? undefined : world.read(uuid);
    return entity?.kind === "character" ? { uuid, name: entity.name, img: entity.img, hidden: entity.hidden } : known;
  });
}

function isAmongHidden({ intent, cast, parties }: Exchange): boolean {
  const hiddenParties = cast.filter(({ uuid, hidden }) => hidden && parties.includes(uuid));
  const { actor, targets = [] } = subjectsOf(intent);
  return Boolean(actor ?? targets.length) && hiddenParties.length === parties.length;
}

/** A new exchange among hidden characters alone is kept from the players. */
export function withAudience(exchange: Exchange): Exchange {
  const { intent } = exchange;
  return isAmongHidden(exchange) && intent.mode === "public"
    ? { ...exchange, intent: { ...intent, mode: "gm" } }
    : exchange;
}

/** A held action's rolls stay off its message until it is released. */
export function withRollsHeld({ exchange, rolls }: Resolved): Resolved {
  const all = [...exchange.heldRolls, ...rolls];
  const isHeld = exchange.state === "held" || (exchange.state === "undone" && exchange.heldRolls.length > 0);
  return { exchange: { ...exchange, heldRolls: isHeld ? all : [] }, rolls: isHeld ? [] : all };
}
