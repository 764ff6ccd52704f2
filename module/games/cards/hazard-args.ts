import * as v from "valibot";
import { anyNumber, COLUMNS } from "../../engine";
import { hazardArgs } from "../common/hazards";

const save = v.object({ column: v.picklist(COLUMNS), bumps: v.optional(anyNumber, 0) });
export type Save = v.InferOutput<typeof save>;

/** A hazard can pass the turn on, and a round's end can bring a hazard, so its kind and arguments stand apart. */
export const HAZARD = { kind: "cards.hazard", args: v.object({ ...hazardArgs.entries, save: v.optional(save) }) };
