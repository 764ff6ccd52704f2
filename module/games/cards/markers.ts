import { mapValues } from "es-toolkit";
import type { Patch, WorldReader } from "../../engine";
import type { Marker } from "../common/game";
import type { CardActor, CardCharacter } from "./schema/actor";
import { droppedWeapons, frameOf, harmLimit, isGrappled, isOut, UNKNOWN_SOURCE, weaponsInHand } from "./status";

type CardMarker = Marker<CardCharacter>;

/** Ends whatever keeps a character out. Harm at the limit drops to just below it. */
export function revived(character: CardCharacter, world: WorldReader): Patch<CardActor> {
  const max = harmLimit(character.system, world.rulings) - 1;
  const harm = mapValues(character.system.harm, ({ value }) => ({ value: Math.min(max, value) }));
  return { conditions: { out: false, knockedOut: false }, harm };
}

type Flag = "knockedOut" | "knockedDown" | "pinned" | "disabled" | "surprised" | "unaware";

function flagMarker({ id, icon }: { id: Flag; icon: string }): CardMarker {
  return { id, icon, isOn: ({ system }) => system.conditions[id], toggle: (_, on) => ({ conditions: { [id]: on } }) };
}

export const markers: CardMarker[] = [
  {
    id: "out",
    icon: "skull-crack",
    isOn: isOut,
    toggle: (character, on, world) => (on ? { conditions: { out: true } } : revived(character, world)),
  },
  flagMarker({ id: "knockedOut", icon: "knockout" }),
  flagMarker({ id: "knockedDown", icon: "falling" }),
  flagMarker({ id: "pinned", icon: "pin" }),
  { id: "held", icon: "grab", isOn: isGrappled, toggle: (_, on) => ({ heldBy: on ? UNKNOWN_SOURCE : "" }) },
  flagMarker({ id: "disabled", icon: "broken-bone" }),
  {
    id: "disarmed",
    icon: "drop-weapon",
    isOn: (character) => droppedWeapons(character).length > 0,
    toggle(character, on, world) {
      const weapons = on ? weaponsInHand(character, frameOf(character, world)) : [];
      return { conditions: { dropped: weapons.slice(0, 1).map(({ id }) => id) } };
    },
  },
  {
    id: "distracted",
    icon: "distraction",
    isOn: ({ system }) => system.conditions.distractedBy !== "",
    toggle: (_, on) => ({ conditions: { distractedBy: on ? UNKNOWN_SOURCE : "" } }),
  },
  flagMarker({ id: "surprised", icon: "surprised" }),
  flagMarker({ id: "unaware", icon: "sight-disabled" }),
  {
    id: "aided",
    icon: "shaking-hands",
    isOn: ({ system }) => system.conditions.aided > 0,
    toggle: (_, on) => ({ conditions: { aided: Number(on) } }),
  },
];
