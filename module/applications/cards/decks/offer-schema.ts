import * as v from "valibot";

export const offerSchema = v.object({ to: v.string(), name: v.string(), cards: v.array(v.unknown()) });

/** A deck that a player has whispered to the owners of the character `to`. */
export type DeckOffer = v.InferOutput<typeof offerSchema>;
