import { type Intent, type Mode, noInputs, parse, playFoes, text } from "../../engine";
import type { CardRef } from "../card-finisher";
import type { Exchange } from "../exchange";
import { withGroup } from "../group-cards";
import type { Sender } from "../view";
import type { Processor } from "./host";
import type { UnwrittenLines } from "./unwritten-lines";

/** Which of a plan's cards some lines go on. A group has one for each round, and another for any private lines. */
export interface Destination {
  key: string;
  round: number;
  mode: Mode;
}

/** The record around a group's lines. It has no action of its own. */
function newRecord(intent: Intent, sender: Sender, { rulings }: UnwrittenLines): Exchange {
  return {
    intent,
    sender: sender.id,
    byGM: true,
    rulings,
    preferences: {},
    state: "settled",
    applies: true,
    step: false,
    announced: false,
    missed: false,
    inputs: noInputs(),
    title: text("PNP.Plan.Title"),
    lines: [],
    questions: [],
    cast: [],
    parties: [],
    runs: [],
    entries: [],
    heldRolls: [],
  };
}

/** G5: stores some lines on their group's card, with what they come to. It writes nothing else. */
export async function saveLines(
  processor: Processor,
  plan: { intent: Intent; sender: Sender },
  { key, round, mode }: Destination,
  unwritten: UnwrittenLines,
): Promise<CardRef> {
  const { store } = processor;
  const { lines } = unwritten;
  const others = store.index.ofPlan(plan.intent.id);
  const card = others.find(({ exchange: { group, intent } }) => {
    return group?.key === key && group.round === round && intent.mode === mode;
  });

  const id = others.length ? `${lines[0]?.exchange.intent.id}/card` : plan.intent.id;
  const args = { ...parse(playFoes.args, plan.intent.args), orders: [] };
  const before = card?.exchange ?? newRecord({ ...plan.intent, id, args, mode }, plan.sender, unwritten);
  const entry = { id, at: unwritten.index.after(0), changes: [], next: [], cause: "" };
  const group = before.group ?? {
    plan: plan.intent.id,
    key,
    round,
    cards: [],
    ...(!others.length && { playing: plan.intent }),
  };
  const { exchange, progress } = withGroup(
    { ...before, entries: [...before.entries, entry] },
    {
      ...group,
      cards: [...group.cards, ...lines.map((line) => ({ exchange: line.exchange, progress: "written" as const }))],
      unwritten: unwritten.changes(),
    },
  );

  const rolls = lines.flatMap((line) => line.rolls);
  processor.requireRole();
  if (card) await store.updateCard(card.message, { exchange, progress, rolls });
  return { message: card?.message ?? (await store.createCard(exchange, progress, rolls)), exchange };
}
