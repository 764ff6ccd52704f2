import type { Action, Die, Host, Intent, PulledCard, Run, World } from "../engine";
import { followUpId, mentions, retarget, runAction } from "../engine";
import type { Exchange } from "./exchange";

/** Where chance comes from. Rolls are handed back as the JSON that goes into `message.rolls`. */
export interface RandomSource {
  random(): number;
  rollDice(count: number, die: Die): Promise<{ faces: number[]; roll: string }>;
  showCard(pulled: PulledCard): Promise<string>;
}

/** What an exchange is resolved with. */
export interface Resolution extends Pick<Run, "at" | "alone"> {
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

/** Foundry rolls asynchronously and an action cannot wait, so it stops at each roll and runs again with the faces. */
async function runWithDice(exchange: Exchange, { action, intent, world, source, at, alone }: Resolution) {
  const { byGM, rulings, inputs, effects, applies, entries } = exchange;
  const run = { id: exchange.intent.id, byGM, rulings, inputs, effects, applies, at, alone };
  const host: Host = {
    world,
    random: () => source.random(),
    rollDice(key, count, die) {
      throw new DiceNeeded(key, count, die);
    },
  };
  const how = { ...run, isFirst: !entries.length, force: intent.force };
  const rolls = [...exchange.heldRolls];
  for (;;) {
    try {
      return { ...runAction(action, exchange.intent.args, host, how, intent.kind === retarget.kind), rolls };
    } catch (error) {
      if (!(error instanceof DiceNeeded)) throw error;
      const { faces, roll } = await source.rollDice(error.count, error.die);
      inputs.dice[error.key] = [...(inputs.dice[error.key] ?? []), ...faces];
      rolls.push(roll);
    }
  }
}

/** Nothing can run such a step again, so it need not store its results, which are long for an edit of a large map. */
function isFinalStep({ step, state, lines }: Exchange): boolean {
  return step && state === "settled" && lines.every(({ type }) => ["note", "outcome", "offer"].includes(type));
}

/** Runs an exchange's action with its recorded inputs, and rolls whatever is missing. It writes nothing. */
export async function resolveAction(before: Exchange, resolution: Resolution): Promise<Resolved> {
  const { intent, world, source, at, cause } = resolution;
  const { context, changes, rolls, ...record } = await runWithDice(before, resolution);
  for (const pulled of context.pulled) rolls.push(await source.showCard(pulled));

  const { title, subtitle, announced, lines, questions } = context;
  const { mode, fight } = before.intent;
  const next = context.next.map((each, index) => ({
    ...each,
    id: followUpId(intent.id, index),
    mode,
    fight,
    force: false,
  }));
  const cast = castOf([...record.parties, ...mentions([title, subtitle, lines, questions])], world, before.cast);
  const entries = [...before.entries, { id: intent.id, at, changes, next, cause }];
  const exchange: Exchange = { ...before, ...record, title, subtitle, announced, cast, entries, heldRolls: [] };

  if (isFinalStep(exchange)) exchange.effects = [];
  return exchange.state === "held" ? { exchange: { ...exchange, heldRolls: rolls }, rolls: [] } : { exchange, rolls };
}

function castOf(uuids: string[], world: World, before: Exchange["cast"]): Exchange["cast"] {
  return [...new Set(uuids)].flatMap((uuid) => {
    const entity = world.read(uuid);
    if (entity?.kind !== "character") return before.filter((member) => member.uuid === uuid);
    return { uuid, name: entity.name, img: entity.img, hidden: entity.hidden };
  });
}
