import * as v from "valibot";
import { cardSchema, type Inputs } from "../../engine";

const drawSchema = v.object({
  drawnBy: v.string(),
  card: cardSchema,
  /** If the deck was reshuffled for it, the ids of the cards that stayed out. */
  keptOut: v.optional(v.array(v.string())),
});
export type Draw = v.InferOutput<typeof drawSchema>;

/** The cards that have been drawn in an exchange, each with its key and the time when it was drawn. */
export function recordedDraws({ recorded }: Inputs): { key: string; at: number; draw: Draw }[] {
  return Object.entries(recorded).flatMap(([key, { value, at }]) => {
    const { success, output } = v.safeParse(drawSchema, value);
    return success ? { key, at, draw: output } : [];
  });
}
