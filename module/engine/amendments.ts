import * as v from "valibot";
import { anyNumber, type Intent, parse, ref } from "./intent";
import { Refusal } from "./refusal";

/** An intent that acts on a card which is already in chat. */
const amendment = <const K extends string, E extends v.ObjectEntries>(kind: K, entries: E) => ({
  kind,
  args: v.object({ exchange: ref, ...entries }),
});

/** With `asked`, it answers an open question only, and cannot pass for a GM's change of an answer that came first. */
export const answer = amendment("card.answer", { key: ref, value: ref, asked: v.optional(v.boolean()) });
export const repull = amendment("card.repull", { key: ref });
/** A null value takes the overrule away. */
export const overrule = amendment("card.overrule", { key: ref, value: anyNumber });
export const retarget = amendment("card.retarget", { targets: v.pipe(v.array(ref), v.maxLength(100)) });
export const apply = amendment("card.apply", {});
export const release = amendment("card.release", { key: ref, value: v.unknown() });
/** `also` lists the later exchanges that the GM has agreed to undo with it. */
export const undo = amendment("card.undo", { also: v.optional(v.array(ref), []) });
/** Marks a card whose changes another card's undo has already reversed. */
export const markUndone = amendment("card.strike", {});

/** The id of the exchange that an amendment is for. */
export function amendedId({ kind, args }: Pick<Intent, "kind" | "args">): string {
  if (!kind.startsWith("card.")) throw new Refusal("PNP.Refused.Malformed", { name: "kind", value: kind });
  return parse(markUndone.args, args).exchange;
}
