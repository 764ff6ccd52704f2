import * as v from "valibot";
import { anyNumber, type Intent, parse, ref } from "./intent";
import { Refusal } from "./refusal";

/** An intent that acts on a card which is already in chat. */
const amendment = <const K extends string, E extends v.ObjectEntries>(kind: K, entries: E) => ({
  kind,
  args: v.object({ exchange: ref, ...entries }),
});

/** G1: the later exchanges that the GM has agreed to undo, if they can no longer stand. */
const also = v.optional(v.array(ref), []);

/** With `asked`, it answers an open question only, and cannot pass for a GM's change of an answer that came first. */
export const answer = amendment("card.answer", { key: ref, value: ref, asked: v.optional(v.boolean()), also });
export const repull = amendment("card.repull", { key: ref });
/** A null value takes the overrule away. */
export const overrule = amendment("card.overrule", { key: ref, value: anyNumber, also });
export const retarget = amendment("card.retarget", { targets: v.pipe(v.array(ref), v.maxLength(100)), also });
/** Makes a choice that the card need not show yet. The rules send it for a player, so the GM is asked nothing. */
export const preset = amendment("card.preset", { key: ref, value: ref });
export const apply = amendment("card.apply", {});
export const release = amendment("card.release", { key: ref, value: v.unknown() });
/** With `all`, the GM agrees to whatever else is undone. The exchanges in `together` are undone in any case. */
export const undo = amendment("card.undo", { also, all: v.optional(v.boolean()), together: also });
/** Ends the plan that a group's card belongs to, while that waits for an answer. */
export const stopPlan = amendment("card.stop", {});
/** Marks a card as undone, and changes nothing else. An undo of format 1 that was cut short still sends it. */
export const markUndone = amendment("card.strike", {});

/** The id of the exchange that an amendment is for. */
export function amendedId({ kind, args }: Pick<Intent, "kind" | "args">): string {
  if (!kind.startsWith("card.")) throw new Refusal("PNP.Refused.Malformed", { name: "kind", value: kind });
  return parse(markUndone.args, args).exchange;
}
