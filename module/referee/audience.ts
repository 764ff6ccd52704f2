import type { Exchange } from "./exchange";

/** The users that a new card is whispered to, or none if it is public. A GM can change that afterwards, in chat. */
export function firstAudience({ intent, sender, step, announced }: Exchange, gms: string[]): string[] {
  if (step) return announced ? [] : gms;
  return { public: [], gm: [...new Set([...gms, sender])], blind: gms, self: [sender] }[intent.mode];
}
