import { uniq } from "es-toolkit";
import type { Action, Die, Host, Intent, PulledCard, Run, World } from "../engine";
import { followUpId, mentions, retarget, runAction } from "../engine";
import type { Exchange } from "./exchange";

/** Supplies dice and random numbers. Rolls are returned as the JSON that goes into `message.rolls`. */
export interface RandomSource {
  random(): number;
  rollDice(count: number, die: Die): Promise<{ faces: number[]; roll: string }>;
  rollForPull(pulled: PulledCard): Promise<string>;
}

interface ResolveOptions extends Pick<Run, "at" | "withoutGM"> {
  action: Action;
  /** The intent that opens the exchange, or amends it. */
  intent: Intent;
  /** The exchange that the intent follows from, or blank. */
  cause: string;
  world: World;
  source: RandomSource;
}

/** An exchange's new record, and the rolls to add to its message. */
export interface Resolved {
  exchange: Exchange;
  rolls: string[];
}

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
async function runWithDice(exchange: Exchange, { action, intent, world, source, at, withoutGM }: ResolveOptions) {
  const { byGM, rulings, inputs, effects, applies, entries } = exchange;
  const { id, args } = exchange.intent;
  const run = {
    id,
    byGM,
    rulings,
    inputs,
    effects,
    applies,
    at,
    withoutGM,
    isFirst: !entries.length,
    force: intent.force,
  };
  const host: Host = {
    world,
    random: () => source.random(),
    rollDice(key, count, die) {
      throw new DiceNeeded(key, count, die);
    },
  };
  const rolls = [...exchange.heldRolls];
  while (true) {
    try {
      return { ...runAction(action, args, host, run, intent.kind === retarget.kind), rolls };
    } catch (error) {
      if (!(error instanceof DiceNeeded)) throw error;
      const { faces, roll } = await source.rollDice(error.count, error.die);
      inputs.dice[error.key] = [...(inputs.dice[error.key] ?? []), ...faces];
      rolls.push(roll);
    }
  }
}

/** A step with nothing to amend never runs again, so it need not store its results, which are long for a map edit. */
function isFinalStep({ step, state, lines }: Exchange): boolean {
  return step && state === "settled" && lines.every(({ type }) => ["note", "outcome", "offer"].includes(type));
}

/** Runs an exchange's action with its recorded inputs, and rolls whatever is missing. It writes nothing. */
export async function resolveAction(before: Exchange, options: ResolveOptions): Promise<Resolved> {
  const { intent, world, source, at, cause } = options;
  const { context, changes, rolls, ...record } = await runWithDice(before, options);
  for (const pulled of context.pulled) rolls.push(await source.rollForPull(pulled));

  const { title, subtitle, announced, lines, questions } = context;
  const { mode, fight } = before.intent;
  const next = context.next.map((each, index) => {
    return { ...each, id: followUpId(intent.id, index), mode, fight, force: false };
  });
  const cast = castOf([...record.parties, ...mentions([title, subtitle, lines, questions])], world, before.cast);
  const entries = [...before.entries, { id: intent.id, at, changes, next, cause }];
  const exchange: Exchange = { ...before, ...record, title, subtitle, announced, cast, entries, heldRolls: [] };

  if (isFinalStep(exchange)) exchange.effects = [];
  // A held action's rolls stay off its message until it is released.
  return exchange.state === "held" ? { exchange: { ...exchange, heldRolls: rolls }, rolls: [] } : { exchange, rolls };
}

/** The names and pictures to store. A character who has been deleted keeps those from `before`. */
function castOf(uuids: string[], world: World, before: Exchange["cast"]): Exchange["cast"] {
  return uniq(uuids).flatMap((uuid) => {
    const entity = world.read(uuid);
    if (entity?.kind !== "character") return before.filter((member) => member.uuid === uuid);
    return { uuid, name: entity.name, img: entity.img, hidden: entity.hidden };
  });
}
