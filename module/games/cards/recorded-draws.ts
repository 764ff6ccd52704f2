import * as v from "valibot";
import { cardSchema, type Inputs } from "../../engine";

const drawSchema = v.object({
  drawnBy: v.string(),
  card: cardSchema,
  /** If the deck was reshuffled for it, the ids of the cards that stayed out. */
  keptOut: v.optional(v.array(v.string())),
});
export type Draw = v.InferOutput<typeof drawSchema>;

/** The card that has been drawn under a key, if any has. */
export function recordedDraw({ recorded }: Inputs, key: string): Draw | undefined {
  const { success, output } = v.safeParse(drawSchema, recorded[key]?.value);
  return success ? output : undefined;
}

/** The cards that have been drawn in an exchange, each with its key and the time when it was drawn. */
export function recordedDraws(inputs: Inputs): { key: string; at: number; draw: Draw }[] {
  return Object.entries(inputs.recorded).flatMap(([key, { at }]) => {
    const draw = recordedDraw(inputs, key);
    return draw ? { key, at, draw } : [];
  });
}
