import { type ActionContext, mention, text } from "../../engine";
import type { PoolCharacter } from "./schema/actor";

/** P16: frees a character from whoever is grappling them, and says so on the card. */
export function endGrapple(context: ActionContext, grappled: PoolCharacter): void {
  const holder = mention({ uuid: grappled.system.heldBy });
  context.change(grappled, { system: { heldBy: "" } });
  context.note(text("PNP.Pool.Hold.Ends", { who: mention(grappled), holder }));
}
