import { Refusal } from "./refusal";
import { type Text, text } from "./text";

/** A reason why something may not be done now. A GM can overrule it, unless it is `final`. */
export interface Objection extends Text {
  final?: true;
}

export function objectUnless(holds: unknown, key: string, args?: Text["args"]): Objection[] {
  return holds ? [] : [text(key, args)];
}

export function impossibleUnless(holds: unknown, key: string, args?: Text["args"]): Objection[] {
  return holds ? [] : [{ key, args, final: true }];
}

/** The refusal for the first of some objections. */
export function refusalFor([objection]: readonly Objection[]): Refusal {
  return new Refusal(objection?.key ?? "PNP.Refused.NotOffered", objection?.args, !objection?.final);
}
