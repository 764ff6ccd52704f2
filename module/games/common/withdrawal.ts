// G4: those who have fled or surrendered.
import { type Character, mention, type Objection, objectUnless, text } from "../../engine";
import type { Marker } from "./game";

export const hasWithdrawn = ({ system }: Character): boolean => system.withdrawn !== "none";

export const hasFled = ({ system }: Character): boolean => system.withdrawn === "fled";

/** What stands against any action of theirs. */
export const withdrawalObjections = (character: Character): Objection[] =>
  hasWithdrawn(character) ? [text(`PNP.Withdraw.Has.${character.system.withdrawn}`, { who: mention(character) })] : [];

/** What stands against aiming anything at them. One who has surrendered is still there. */
export const fledObjections = (target: Character): Objection[] =>
  objectUnless(!hasFled(target), "PNP.Withdraw.Has.fled", { who: mention(target) });

export const withdrawalMarkers: Omit<Marker<Character>, "toggle">[] = [
  { id: "fled", icon: "exit-door", isOn: hasFled },
  { id: "surrendered", icon: "flying-flag", isOn: ({ system }) => system.withdrawn === "surrendered" },
];
