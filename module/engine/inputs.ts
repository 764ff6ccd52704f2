import * as v from "valibot";
import { answer, overrule, release, repull } from "./amendments";
import { type Intent, parse } from "./intent";
import { figuresOf, type Line, lineSchema, pullsIn, type Question } from "./lines";
import { Refusal, wholeNumber } from "./refusal";
import type { ExchangeState } from "./world";

export const changesSchema = v.array(
  v.object({ uuid: v.string(), path: v.string(), before: v.unknown(), after: v.unknown() }),
);

/** What one call of `once` returned, showed and changed, and when. */
const kept = v.object({
  value: v.optional(v.unknown()),
  lines: v.array(lineSchema),
  changes: changesSchema,
  at: v.number(),
});

/** All that chance and the users have decided for one action, by key. The same inputs give the same result. */
export const inputsSchema = v.object({
  dice: v.record(v.string(), v.array(v.number())),
  kept: v.record(v.string(), kept),
  answers: v.record(v.string(), v.string()),
  overrules: v.record(v.string(), v.number()),
  repulls: v.array(v.string()),
  releases: v.record(v.string(), v.unknown()),
});
export type Inputs = v.InferOutput<typeof inputsSchema>;

export const noInputs = (): Inputs => ({ dice: {}, kept: {}, answers: {}, overrules: {}, repulls: [], releases: {} });

/** What both hosts know of an action that has run. */
export interface ActionRecord {
  state: ExchangeState;
  inputs: Inputs;
  lines: Line[];
  questions: Question[];
  /** The characters who take part. */
  parties: string[];
}

/** Whoever amends an action, and what the host knows that the amendment depends on. */
export interface Amender {
  /** Refuses unless they may act for this character. With no character, they must be a GM. */
  requireOwner(character?: string | null): void;
  force: boolean;
  /** When the latest action that a character takes part in began. */
  lastActionAt(character: string): number;
}

/** C5: a pull can be repulled until anyone in its exchange is part of another action. */
export function isOpenToRepull(record: ActionRecord, key: string, host: Pick<Amender, "lastActionAt">): boolean {
  const at = record.inputs.kept[key]?.at;
  if (at === undefined || record.state === "undone" || record.inputs.repulls.includes(key)) return false;
  return record.parties.every((party) => host.lastActionAt(party) <= at);
}

function recordAnswer({ inputs, lines, questions }: ActionRecord, args: unknown, by: Amender): void {
  const { key, value, asked } = parse(answer.args, args);
  const question = questions.find((each) => each.key === key);
  const choices = asked ? [] : lines.filter((line) => line.type === "choice");
  const offered = question ?? choices.find((line) => line.key === key);
  if (!offered) throw new Refusal("PNP.Refused.Answered");
  by.requireOwner(question?.who);
  if (!offered.options.some((option) => option.value === value)) throw new Refusal("PNP.Refused.NotOffered");
  inputs.answers[key] = value;
}

function recordRepull(record: ActionRecord, args: unknown, by: Amender): void {
  const { key } = parse(repull.args, args);
  const pull = pullsIn(record.lines).find((each) => each.key === key);
  if (!pull) throw new Refusal("PNP.Refused.NotOffered");
  by.requireOwner(pull.who);
  if (record.inputs.repulls.includes(key)) throw new Refusal("PNP.Refused.Repulled");
  if (!by.force && !isOpenToRepull(record, key, by)) throw new Refusal("PNP.Refused.RepullClosed", {}, true);
  record.inputs.repulls.push(key);
}

function recordOverrule({ inputs, lines }: ActionRecord, args: unknown): void {
  const { key, value } = parse(overrule.args, args);
  const figure = lines.flatMap(figuresOf).find((each) => each.key === key);
  if (!figure) throw new Refusal("PNP.Refused.NotOffered");
  if (value === null) delete inputs.overrules[key];
  else inputs.overrules[key] = wholeNumber(figure.label, value, -1000, 1000);
}

function recordRelease({ inputs, state }: ActionRecord, args: unknown): void {
  if (state !== "held") throw new Refusal("PNP.Refused.NotOffered");
  const { key, value } = parse(release.args, args);
  inputs.releases[key] = value ?? null;
}

/** Puts an answer, repull, overrule or release into a record's inputs. The host then runs the action again. */
export function amendInputs(record: ActionRecord, { kind, args }: Pick<Intent, "kind" | "args">, by: Amender): void {
  if (kind === answer.kind) return recordAnswer(record, args, by);
  if (kind === repull.kind) return recordRepull(record, args, by);
  by.requireOwner();
  if (kind === overrule.kind) return recordOverrule(record, args);
  if (kind === release.kind) return recordRelease(record, args);
  throw new Refusal("PNP.Refused.NotOffered");
}
