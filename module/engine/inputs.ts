import { mapValues } from "es-toolkit";
import * as v from "valibot";
import { copyOf } from "./changes";
import { lineSchema } from "./lines";

/** What one call of `record` decided, and when. */
const recorded = v.object({ value: v.unknown(), at: v.number() });

const byKey = <S extends v.GenericSchema>(value: S) => v.optional(v.record(v.string(), value), () => ({}));
const keys = () => v.optional(v.array(v.string()), () => []);

/** What an action has gathered on its way from step to step. A replay gathers it again. */
export const progressSchema = v.object({
  answers: byKey(v.string()),
  releases: byKey(v.unknown()),
  /** What each call of `once` returned and showed. It is dropped when the action is settled. */
  kept: byKey(v.object({ value: v.optional(v.unknown()), lines: v.array(lineSchema) })),
});

/** All that chance and the users have decided for one action, by key. The same inputs give the same result. */
export const inputsSchema = v.object({
  ...progressSchema.entries,
  dice: byKey(v.array(v.number())),
  recorded: byKey(recorded),
  /** What was recorded, and is not in use. One that is `returned` has been given back, as a card is to its deck. */
  unused: byKey(v.object({ ...recorded.entries, returned: v.boolean() })),
  choices: byKey(v.string()),
  overrules: byKey(v.number()),
  repulls: keys(),
  /** The objections that the GM has overruled: the key of each, and whom it names. */
  waived: keys(),
});

export type Inputs = v.InferOutput<typeof inputsSchema>;

/** One of an action's choices, answers or overrules. Most actions have none, and a lookup by a key that has just been put together is slow. */
export function inputAt<T>(inputs: Readonly<Record<string, T>>, key: string): T | undefined {
  for (const _ in inputs) return inputs[key];
  return undefined;
}

export function noInputs(): Inputs {
  return {
    dice: {},
    recorded: {},
    unused: {},
    choices: {},
    overrules: {},
    repulls: [],
    waived: [],
    answers: {},
    releases: {},
    kept: {},
  };
}

/** A copy to which a run can add its dice and what it records. */
export function copyInputs(inputs: Inputs): Inputs {
  const { choices, overrules, repulls, waived, answers, releases, kept } = inputs;
  const [dice, recorded, unused] = [copyOf(inputs.dice), copyOf(inputs.recorded), copyOf(inputs.unused)];
  return { dice, recorded, unused, choices, overrules, repulls, waived, answers, releases, kept };
}

/** The inputs with which an action is played again from its start. Its dice, its cards and the GM's rulings stay. */
export function inputsForReplay(inputs: Inputs): Inputs {
  const { dice, choices, overrules, repulls, waived } = inputs;
  const unused = Object.assign(
    mapValues(inputs.unused, ({ value, at }) => ({ value, at, returned: true })),
    mapValues(inputs.recorded, ({ value, at }) => ({ value, at, returned: false })),
  );
  return { dice, recorded: {}, unused, choices, overrules, repulls, waived, answers: {}, releases: {}, kept: {} };
}
