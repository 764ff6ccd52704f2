import { omit, without } from "es-toolkit";
import { answer, apply, overrule, preset, release, repull } from "./amendments";
import { copyInputs, type Inputs } from "./inputs";
import { type Intent, parse } from "./intent";
import { figuresOf, type Line, type Pull, pullsIn, type Question } from "./lines";
import { Refusal, wholeNumber } from "./refusal";
import { isOpenToRepull, type RepullHost } from "./repull-window";
import type { ExchangeState } from "./world";

/** What both hosts know of an action that has run. */
export interface ActionRecord {
  state: ExchangeState;
  inputs: Inputs;
  /** False while its results wait for the GM's Apply. */
  applies: boolean;
  lines: Line[];
  questions: Question[];
  /** The characters who take part. */
  parties: string[];
}

export type Amendment = Pick<Intent, "kind" | "args">;

/** Refuses unless whoever amends an action may act for this character. With no character, they must be a GM. */
export type RequireOwner = (character?: string | null) => void;

export const pullAt = ({ lines }: Pick<ActionRecord, "lines">, key: string): Pull | undefined =>
  pullsIn(lines).find((each) => each.key === key);

const withInputs = <R extends ActionRecord>(record: R, inputs: Partial<Inputs>): R =>
  Object.assign({}, record, { inputs: Object.assign(copyInputs(record.inputs), inputs) });

/** Whether an amendment takes an action on from where it stopped. Any other corrects what has already happened. */
export function isContinuation({ questions }: ActionRecord, { kind, args }: Amendment): boolean {
  if (kind !== answer.kind) return kind === release.kind || kind === apply.kind;
  const { key, asked } = parse(answer.args, args);
  return Boolean(asked) || questions.some((each) => each.key === key);
}

/** A record with an answer, a release or an Apply in it. It refuses one that the action is not waiting for. */
export function continued<R extends ActionRecord>(record: R, { kind, args }: Amendment, requireOwner: RequireOwner): R {
  const { inputs, state, questions } = record;
  if (kind === answer.kind) {
    const { key, value } = parse(answer.args, args);
    const question = questions.find((each) => each.key === key);
    if (!question) throw new Refusal("PNP.Refused.Answered");
    requireOwner(question.who);
    if (!question.options.some((option) => option.value === value)) throw new Refusal("PNP.Refused.NotOffered");
    return withInputs(record, { answers: { ...inputs.answers, [key]: value } });
  }
  requireOwner();
  if (kind === apply.kind) {
    if (state !== "proposed") throw new Refusal("PNP.Refused.Applied");
    return { ...record, applies: true };
  }
  if (kind !== release.kind || state !== "held") throw new Refusal("PNP.Refused.NotOffered");
  const { key, value } = parse(release.args, args);
  return withInputs(record, { releases: { ...inputs.releases, [key]: value ?? null } });
}

/** The same for a replay. It gives undefined if the action no longer waits for the amendment. */
export function continuedAgain<R extends ActionRecord>(record: R, amendment: Amendment): R | undefined {
  try {
    return continued(record, amendment, () => {});
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** C5: a record with a repull in it. `force` lets a GM allow one that comes too late. */
export function repulled<R extends ActionRecord>(
  record: R,
  actionArgs: unknown,
  { args, force }: Pick<Intent, "args" | "force">,
  host: RepullHost,
  requireOwner: RequireOwner,
): R {
  const pull = pullAt(record, parse(repull.args, args).key);
  if (!pull) throw new Refusal("PNP.Refused.NotOffered");
  requireOwner(pull.who);
  if (record.inputs.repulls.includes(pull.key)) throw new Refusal("PNP.Refused.Repulled");
  if (!force && !isOpenToRepull(record, actionArgs, pull, host))
    throw new Refusal("PNP.Refused.RepullClosed", {}, true);
  return withInputs(record, { repulls: [...record.inputs.repulls, pull.key] });
}

/** A record without a repull whose pull is no longer made. */
export const withoutRepull = <R extends ActionRecord>(record: R, key: string): R =>
  withInputs(record, { repulls: without(record.inputs.repulls, key) });

/** A record with a GM's overrule or choice in it. */
export function overruled<R extends ActionRecord>(record: R, { kind, args }: Amendment): R {
  const { inputs, lines } = record;
  if (kind === overrule.kind) {
    const { key, value } = parse(overrule.args, args);
    const figure = lines.flatMap(figuresOf).find((each) => each.key === key);
    if (!figure) throw new Refusal("PNP.Refused.NotOffered");
    const typed = value === null ? {} : { [key]: wholeNumber(figure.label, value, -1000, 1000) };
    return withInputs(record, { overrules: { ...omit(inputs.overrules, [key]), ...typed } });
  }
  if (kind !== answer.kind && kind !== preset.kind) throw new Refusal("PNP.Refused.NotOffered");
  const { key, value } = parse(answer.args, args);
  const isOffered = choiceAt(record, key)?.options.some((option) => option.value === value);
  if (kind === answer.kind && !isOffered) throw new Refusal("PNP.Refused.NotOffered");
  return withInputs(record, { choices: { ...inputs.choices, [key]: value } });
}

export function choiceAt({ lines }: ActionRecord, key: string) {
  return lines.filter((line) => line.type === "choice").find((line) => line.key === key);
}
