import * as v from "valibot";
import { anyNumber, COLUMNS, shortText } from "../../engine";

/** G6: what a group check asks for. Each game reads its own part, so one check can serve heroes of both. */
export const askedRoll = v.object({
  skill: v.optional(shortText),
  attribute: v.optional(shortText),
  /** The attribute for those who do not have the skill, unless `attribute` names one for everybody. */
  usual: v.optional(shortText),
  difficulty: v.optional(anyNumber),
  column: v.optional(v.picklist(COLUMNS)),
  bumps: v.optional(anyNumber),
});

export type AskedRoll = v.InferOutput<typeof askedRoll>;
