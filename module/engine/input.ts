import { Refusal, wrongKind } from "./refusal";
import type { TextArg } from "./text";

/** Refuses anything but an object of named values. Macros and Node scripts have no compiler to do it for them. */
export function checkArguments(name: TextArg, value: unknown): asserts value is object {
  if (typeof value !== "object" || !value || Array.isArray(value)) throw wrongKind("PNP.Bad.NotObject", name, value);
}

/** No rule has a use for a longer list, and going through one would hang the caller. */
const MAX_LIST = 100_000;

export function checkList(name: TextArg, value: unknown, max = MAX_LIST): void {
  if (!Array.isArray(value)) throw wrongKind("PNP.Bad.NotList", name, value);
  if (value.length > max) throw new Refusal("PNP.Bad.TooMany", { name, max, count: value.length });
}

/** `name` is the flag's own name in code, since only a script can get one wrong. */
export function checkedFlag(name: string, value: unknown, fallback = false): boolean {
  if (value === undefined) return fallback;
  if (typeof value !== "boolean") throw wrongKind("PNP.Bad.NotFlag", name, value);
  return value;
}

export function checkedString(name: TextArg, value: unknown): string {
  if (typeof value !== "string") throw wrongKind("PNP.Bad.NotText", name, value);
  return value;
}

export function checkedNonBlank(name: TextArg, value: unknown): string {
  const given = checkedString(name, value);
  if (!given.trim()) throw new Refusal("PNP.Bad.Blank", { name });
  return given;
}

export function checkedChoice<Choice extends string>(
  name: TextArg,
  value: unknown,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((each) => each === value);
  if (choice === undefined) throw wrongKind("PNP.Bad.NotChoice", name, value, { choices: [...choices] });
  return choice;
}

/** Runs `check`, and says where any refusal arose: `key` gets it as the blank `cause`. */
export function withLocation<Value>(key: string, where: Record<string, TextArg>, check: () => Value): Value {
  try {
    return check();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(key, { ...where, cause: error.text }) : error;
  }
}

/** Typed words without the stray spaces and invisible marks that pasting brings along. */
export function normalizeTyped(typed: string): string {
  return typed
    .normalize("NFC")
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}
