import { Refusal } from "../engine";
import type { Sender } from "./view";

export function requireGM({ isGM }: { isGM: boolean }): void {
  if (!isGM) throw new Refusal("PNP.Refused.GMOnly");
}

/** Refuses unless the sender is a GM or owns the character. With no character, only a GM will do. */
export function requireOwner(sender: Sender, character: string | null | undefined): void {
  if (!character) return requireGM(sender);
  if (!sender.isGM && !sender.owns(character)) throw new Refusal("PNP.Refused.NotYours", { who: { who: character } });
}

/** Follow-ups are submitted with a GM's rights, in the name of the user who began it all. */
export const asGM = (id: string): Sender => ({ id, isGM: true, owns: () => true, mayRead: () => true });
