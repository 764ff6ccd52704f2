import * as v from "valibot";
import { COLUMNS } from "./dice-and-cards";
import { type Text, text, type TextArg } from "./text";

const blank: v.GenericSchema<TextArg> = v.lazy(() =>
  v.union([v.string(), v.number(), v.array(blank), textSchema, v.object({ who: v.string() })]),
);
export const textSchema: v.GenericSchema<Text> = v.object({
  key: v.string(),
  args: v.optional(v.record(v.string(), blank)),
});

/** As a `secret`, keeps something for GMs alone. Any other `secret` is the uuid of the character whose rating it is. */
export const GM_ONLY = "gm";
const secret = v.optional(v.string());

const partSchema = v.object({ label: blank, value: v.number(), secret });

/** A number with the sum behind it. The GM can overrule it by its key. */
const figure = v.object({
  key: v.string(),
  label: textSchema,
  value: v.number(),
  computed: v.number(),
  parts: v.array(partSchema),
  secret,
});

export const cardSchema = v.object({
  id: v.string(),
  name: v.string(),
  /** A stored card leaves it to the roll on its message, which a module could remove. */
  text: v.optional(v.string(), ""),
  image: v.string(),
  combat: v.number(),
  physical: v.number(),
  social: v.number(),
  mental: v.number(),
});

const pull = v.object({
  key: v.string(),
  who: v.string(),
  label: textSchema,
  column: v.picklist(COLUMNS),
  card: cardSchema,
  /** C5: the card that a repull replaced. */
  replaced: v.optional(cardSchema),
  bumps: figure,
  result: figure,
  /** The round of the fight in which it was pulled. */
  round: v.optional(v.number()),
});

const option = v.object({ value: v.string(), label: blank, odds: v.optional(v.number()) });

/** Whom an attack's outcome is for, and whether it hit. `weapon` is an item's id, or blank for bare hands. */
const strike = v.object({ targets: v.array(v.string()), hit: v.boolean(), weapon: v.optional(v.string()) });

export const TONES = ["good", "bad", "grave", "plain"] as const;

/** What a card shows, top to bottom. One template draws them for both games. */
export const lineSchema = v.variant("type", [
  v.object({
    type: v.literal("dice"),
    who: v.string(),
    label: textSchema,
    dice: v.array(v.object({ face: v.number(), successes: v.number(), struck: v.boolean() })),
    sides: v.number(),
    pool: figure,
    successes: figure,
    against: v.optional(figure),
    secret,
  }),
  v.object({ type: v.literal("pulls"), pulls: v.array(pull), secret }),
  v.object({ type: v.literal("figure"), figure, secret }),
  v.object({ type: v.literal("note"), text: textSchema, warning: v.optional(v.boolean()), secret }),
  /** A chance can follow from several characters' ratings. It is then for those who may know them all. */
  v.object({
    type: v.literal("odds"),
    label: textSchema,
    chance: v.number(),
    secret: v.optional(v.union([v.string(), v.array(v.string())])),
  }),
  v.object({
    type: v.literal("outcome"),
    text: textSchema,
    detail: v.optional(textSchema),
    /** It stands for the outcome on a folded card, where `text` alone would say too little. */
    brief: v.optional(textSchema),
    tone: v.picklist(TONES),
    strike: v.optional(strike),
    secret,
  }),
  /** Something that was settled without asking, and that the GM can change afterwards. */
  v.object({
    type: v.literal("choice"),
    key: v.string(),
    label: textSchema,
    value: v.string(),
    options: v.array(option),
    secret,
  }),
  /** A button that submits a new intent, for the GM and the owners of `who`. */
  v.object({
    type: v.literal("offer"),
    label: textSchema,
    who: v.nullable(v.string()),
    kind: v.string(),
    args: v.unknown(),
    /** Nothing is amiss if it goes unseen, so no window opens for it. */
    optional: v.optional(v.boolean()),
    secret,
  }),
]);

/** The exchange waits for the answer. `who` is the character whose owners answer, or null if only the GM does. */
export const questionSchema = v.object({
  key: v.string(),
  who: v.nullable(v.string()),
  text: textSchema,
  options: v.array(option),
});

export type Part = v.InferOutput<typeof partSchema>;
export type Figure = v.InferOutput<typeof figure>;
export type Pull = v.InferOutput<typeof pull>;
export type Line = v.InferOutput<typeof lineSchema>;
export type Question = v.InferOutput<typeof questionSchema>;
export type Strike = v.InferOutput<typeof strike>;
export type Tone = (typeof TONES)[number];

export interface QuestionOption<T extends string = string> {
  value: T;
  label: TextArg;
  /** Shown only to those who may answer. */
  odds?: number;
}

export function sumOf(parts: readonly Part[]): number {
  let sum = 0;
  for (const { value } of parts) sum += value;
  return sum;
}

export function pullsIn(lines: readonly Line[]): Pull[] {
  const pulls: Pull[] = [];
  for (const line of lines) if (line.type === "pulls") pulls.push(...line.pulls);
  return pulls;
}

export function figuresOf(line: Line): Figure[] {
  if (line.type === "dice") return [line.pool, line.successes, ...(line.against ? [line.against] : [])];
  if (line.type === "pulls") return line.pulls.flatMap(({ bumps, result }) => [bumps, result]);
  return line.type === "figure" ? [line.figure] : [];
}

/** A part of a sum, or none if its value is 0. */
export const part = (key: string, value: number, args?: Text["args"]): Part[] =>
  value ? [{ label: text(key, args), value }] : [];
