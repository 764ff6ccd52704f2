import * as v from "valibot";
import { anyNumber, ref, shortText } from "../../../engine";
import { pullArgs } from "../contests";
import { DIFFICULTIES, MAX_DIFFICULTIES } from "../rules/complications";
import { FRAMES } from "../rules/frames";

const count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_DIFFICULTIES));
const optionalList = <S extends v.GenericSchema>(max: number, entry: S) =>
  v.optional(v.pipe(v.array(entry), v.maxLength(max)), []);

const pick = v.object({
  id: ref,
  /** Which of its sizes, counted from 0. */
  grade: v.optional(count, 0),
  /** C18: another mix of difficulties. Only a GM's counts. */
  mix: v.optional(v.object({ bumps: count, tests: count, resists: count, reductions: count })),
});

/** C19: cancels one difficulty of one complication. `element` names the style element, if it is `by` one. */
const offset = v.object({
  complication: ref,
  kind: v.picklist(DIFFICULTIES),
  by: v.picklist(["style", "description", "mook"]),
  element: v.optional(ref),
});

export const attackArgs = v.object({
  ...pullArgs.entries,
  targets: optionalList(100, ref),
  weapon: v.optional(ref),
  /** C16: takes hold, and does no harm. */
  grab: v.optional(v.boolean(), false),
  /** C21: counts only outside an encounter. */
  frame: v.optional(v.picklist(FRAMES)),
  /** With no target, the defense result to beat. */
  against: v.optional(anyNumber),
  /** C12: the targets are unaware of the attack. */
  unaware: v.optional(v.boolean(), false),
  complications: optionalList(20, pick),
  offsets: optionalList(100, offset),
  /** The player's own words for what they try. */
  description: v.optional(shortText, ""),
});

export type AttackArgs = v.InferOutput<typeof attackArgs>;
export type Offset = AttackArgs["offsets"][number];
