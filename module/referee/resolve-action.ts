import type { Action } from "../engine/action";
import { ActionContext, Pause, type Setting } from "../engine/action-context";
import { netChanges } from "../engine/changes";
import { isRecord } from "../engine/fields";
import { type Intent, subjectsOf } from "../engine/intent";
import type { World } from "../engine/world";
import type { Die } from "../games/pool/rules/rulings";
import type { Entry, Exchange } from "./exchange";

/** Where chance comes from. Rolls are handed back as the JSON that goes into `message.rolls`. */
export interface RandomSource {
  chance: () => number;
  rollDice(count: number, die: Die): Promise<{ faces: number[]; roll: string }>;
  showCard(pulled: ActionContext["pulled"][number]): Promise<string>;
}

export interface Working extends Omit<Setting, "exchange" | "chance" | "first" | "force"> {
  procedure: Action;
  /** The intent that opens the exchange, or amends it. */
  intent: Intent;
  cause: string;
  refund: boolean;
  luck: RandomSource;
}

/** Runs a procedure as far as its recorded inputs take it. */
function run(procedure: Action, setting: Setting): { context: ActionContext; paused?: Pause["reason"] } {
  const context = new ActionContext(setting);
  try {
    procedure.run(context, setting.exchange.intent.args);
    context.wait();
    return { context };
  } catch (error) {
    if (error instanceof Pause) return { context, paused: error.reason };
    throw error;
  }
}

/** Works `exchange` out from its inputs, rolling what it lacks. Gives the new record, and the rolls to show. */
export async function resolveAction(
  exchange: Exchange,
  working: Working,
): Promise<{ exchange: Exchange; rolls: string[] }> {
  const { procedure, intent, luck, world } = working;
  const setting = { ...working, exchange, chance: luck.chance, first: !exchange.entries.length, force: intent.force };
  const rolls = [...exchange.heldRolls];

  let { context, paused } = run(procedure, setting);
  while (typeof paused === "object") {
    const { faces, roll } = await luck.rollDice(paused.dice, exchange.rulings.pool);
    exchange.inputs.dice[paused.key] = [...(exchange.inputs.dice[paused.key] ?? []), ...faces];
    rolls.push(roll);
    ({ context, paused } = run(procedure, setting));
  }

  const { costs, results } = context.close(working.refund);
  const effects = exchange.applies ? results : [];
  const subjects = subjectsOf(exchange.intent);
  // Without a GM, nobody can write to the fight.
  const changes = netChanges([...costs, ...effects]).filter(({ uuid }) => !working.alone || uuid === subjects.actor);
  const next = context.next.map((each, index) => ({
    ...each,
    id: `${intent.id}/${index}`,
    mode: exchange.intent.mode,
    fight: exchange.intent.fight,
    force: false,
  }));
  const entry: Entry = { id: intent.id, at: working.at, changes, next, cause: working.cause };
  const involved = [
    subjects.actor ?? [],
    subjects.targets ?? [],
    changes.map(({ uuid }) => uuid),
    actingIn(context),
  ].flat();
  const parties = [...new Set(involved)].filter((uuid) => world.read(uuid)?.kind === "character");
  const { title, subtitle, announced, lines, questions, inputs } = context;
  const cast = castOf([...parties, ...mentions([title, subtitle, lines, questions])], world, exchange.cast);
  for (const pulled of context.pulled) rolls.push(await luck.showCard(pulled));

  const held = paused === "held";
  // Nothing can work such a step out again, and the results of an edit to a great map are long.
  const isFinal = exchange.step && !paused && lines.every(({ type }) => ["note", "outcome", "offer"].includes(type));
  return {
    exchange: {
      ...exchange,
      ...{ title, subtitle, announced, lines, questions, inputs, cast, parties, effects: isFinal ? [] : effects },
      state: paused ?? (results.length && !exchange.applies ? "proposed" : "settled"),
      entries: [...exchange.entries, entry],
      heldRolls: held ? rolls : [],
    },
    rolls: held ? [] : rolls,
  };
}

function actingIn({ lines }: ActionContext): string[] {
  return lines.flatMap((line) =>
    line.type === "pulls" ? line.pulls.map(({ who }) => who) : line.type === "dice" ? line.who : [],
  );
}

/** The uuids of everyone who is named anywhere in some text or lines. */
export function mentions(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(mentions);
  if (!isRecord(value)) return [];
  return [...(typeof value.who === "string" ? [value.who] : []), ...Object.values(value).flatMap(mentions)];
}

function castOf(uuids: string[], world: World, before: Exchange["cast"]): Exchange["cast"] {
  return [...new Set(uuids)].flatMap((uuid) => {
    const entity = world.read(uuid);
    if (entity?.kind !== "character") return before.filter((member) => member.uuid === uuid);
    return { uuid, name: entity.name, img: entity.img, hidden: entity.hidden };
  });
}
