import { isRecord } from "../engine/fields";
import type { Die } from "../games/pool/rules/rulings";
import { net } from "../engine/changes";
import type { Entry, Exchange } from "./exchange";
import { type Intent, subjectsOf } from "../engine/intent";
import { Pause, Play, type Setting } from "../engine/action-context";
import type { Procedure } from "../engine/action";
import type { World } from "../engine/world";

/** Where chance comes from. Rolls are handed back as the JSON that goes into `message.rolls`. */
export interface Luck {
  chance: () => number;
  rollDice(count: number, die: Die): Promise<{ faces: number[]; roll: string }>;
  showCard(pulled: Play["pulled"][number]): Promise<string>;
}

export interface Working extends Omit<Setting, "exchange" | "chance" | "first" | "force"> {
  procedure: Procedure;
  /** The intent that opens the exchange, or amends it. */
  intent: Intent;
  cause: string;
  refund: boolean;
  luck: Luck;
}

/** Runs a procedure as far as its recorded inputs take it. */
function run(procedure: Procedure, setting: Setting): { play: Play; paused?: Pause["reason"] } {
  const play = new Play(setting);
  try {
    procedure.run(play, setting.exchange.intent.args);
    play.wait();
    return { play };
  } catch (error) {
    if (error instanceof Pause) return { play, paused: error.reason };
    throw error;
  }
}

/** Works `exchange` out from its inputs, rolling what it lacks. Gives the new record, and the rolls to show. */
export async function workOut(exchange: Exchange, working: Working): Promise<{ exchange: Exchange; rolls: string[] }> {
  const { procedure, intent, luck, world } = working;
  const setting = { ...working, exchange, chance: luck.chance, first: !exchange.entries.length, force: intent.force };
  const rolls = [...exchange.heldRolls];

  let { play, paused } = run(procedure, setting);
  while (typeof paused === "object") {
    const { faces, roll } = await luck.rollDice(paused.dice, exchange.rulings.pool);
    exchange.inputs.dice[paused.key] = [...(exchange.inputs.dice[paused.key] ?? []), ...faces];
    rolls.push(roll);
    ({ play, paused } = run(procedure, setting));
  }

  const { costs, results } = play.close(working.refund);
  const effects = exchange.applies ? results : [];
  const subjects = subjectsOf(exchange.intent);
  // Without a GM, nobody can write to the fight.
  const changes = net([...costs, ...effects]).filter(({ uuid }) => !working.alone || uuid === subjects.actor);
  const next = play.next.map((each, index) => ({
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
    actingIn(play),
  ].flat();
  const parties = [...new Set(involved)].filter((uuid) => world.read(uuid)?.kind === "character");
  const { title, subtitle, announced, lines, questions, inputs } = play;
  const cast = castOf([...parties, ...mentions([title, subtitle, lines, questions])], world, exchange.cast);
  for (const pulled of play.pulled) rolls.push(await luck.showCard(pulled));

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

function actingIn({ lines }: Play): string[] {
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
