import { mapValues } from "es-toolkit";
import { formatText, type Text, text, type TextArg } from "./text";

let translate = (key: string): string => key;

/** Sets the language of each refusal's `message`. Foundry has its own translations, and Node has `english.ts`. */
export function translateRefusalsWith(translator: typeof translate): void {
  translate = translator;
}

/** No refusal repeats more of any input than this. */
const MAX_QUOTED = 120;

/** Bad input, or a move that the rules do not allow. Each user's window shows `text` in their own language. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly text: Text;

  /** @param overrulable A GM may go ahead anyway. True of rules, never of bad input. */
  constructor(
    key: string,
    args?: Record<string, TextArg>,
    readonly overrulable = false,
  ) {
    const words = text(
      key,
      args && mapValues(args, (arg) => (typeof arg === "string" ? excerpt(arg, MAX_QUOTED) : arg)),
    );
    super(formatText(words, { translate, name: String }));
    this.text = words;
  }
}

/** The refusal for a value that is missing, or is not what `key` asks for. */
export function wrongKind(key: string, name: TextArg, value: unknown, more?: Record<string, TextArg>): Refusal {
  if (value === undefined) return new Refusal("PNP.Bad.Missing", { name });
  return new Refusal(key, { name, value: described(value), ...more });
}

function described(value: unknown): TextArg {
  if (typeof value === "string") return text("PNP.Term.TheText", { value: excerpt(value) });
  if (typeof value === "number" || typeof value === "boolean" || value === null) return String(value);
  return text(Array.isArray(value) ? "PNP.Term.AList" : "PNP.Term.AnObject");
}

/** Enough of a user's words to find them by, in a message that stays short. */
export function excerpt(words: string, max = 60): string {
  return words.length > max ? `${words.slice(0, max)}…` : words;
}

/** Returns `value` if it is a whole number in range, and otherwise refuses it by name. */
export function wholeNumber(name: TextArg, value: unknown, min: number, max: number): number {
  // This much is small enough to be inlined wherever a rule checks a number.
  return typeof value === "number" && Number.isInteger(value) && value >= min && value <= max
    ? value
    : refuseNumber(name, value, min, max);
}

function refuseNumber(name: TextArg, value: unknown, min: number, max: number): never {
  // JSON has no NaN or Infinity, so they reach the referee as text.
  if (Number.isNaN(value) || value === "NaN") throw new Refusal("PNP.Bad.NotANumber", { name, min, max });
  if (value === "Infinity" || value === "-Infinity") throw new Refusal("PNP.Bad.OutOfRange", { name, value, min, max });
  if (typeof value !== "number" || !Number.isInteger(value)) throw wrongKind("PNP.Bad.NotWhole", name, value);
  throw new Refusal("PNP.Bad.OutOfRange", { name, value, min, max });
}
