import type { CardActor } from "./schema/actor";
import { icon } from "../../foundry/system";
import { FRAMES } from "./rules/frames";
import type { Patch } from "../../engine/changes";
import type { Stage } from "../../engine/world-reader";
import type { CardCharacter } from "../../engine/world";
import type { Marker } from "../common/game";
import { droppedWeapons, frameOf, harmLimit, isHeld, isOut, SOMETHING, weaponsInHand } from "./status";

type CardMarker = Marker<CardCharacter>;

/** Ends whatever keeps a character out. Harm at the limit drops to just below it. */
export function revived(character: CardCharacter, stage: Stage): Patch<CardActor> {
  const most = harmLimit(character, stage) - 1;
  const tracks = FRAMES.map((frame) => [frame, { value: Math.min(most, character.system.harm[frame].value) }] as const);
  return { conditions: { out: false, knockedOut: false }, harm: Object.fromEntries(tracks) };
}

type Switch = "knockedOut" | "knockedDown" | "pinned" | "disabled" | "surprised" | "unaware";

function switched(id: Switch, img: string): CardMarker {
  return { id, img, isOn: ({ system }) => system.conditions[id], toggle: (_, on) => ({ conditions: { [id]: on } }) };
}

export const markers: CardMarker[] = [
  {
    id: "out",
    img: icon("skull-crack"),
    isOn: isOut,
    toggle: (character, on, stage) => (on ? { conditions: { out: true } } : revived(character, stage)),
  },
  switched("knockedOut", icon("knockout")),
  switched("knockedDown", icon("falling")),
  switched("pinned", icon("pin")),
  { id: "held", img: icon("grab"), isOn: isHeld, toggle: (_, on) => ({ heldBy: on ? SOMETHING : "" }) },
  switched("disabled", icon("broken-bone")),
  {
    id: "disarmed",
    img: icon("drop-weapon"),
    isOn: (character) => droppedWeapons(character).length > 0,
    toggle(character, on, stage) {
      const weapons = on ? weaponsInHand(character, frameOf(character, stage)) : [];
      return { conditions: { dropped: weapons.slice(0, 1).map(({ id }) => id) } };
    },
  },
  {
    id: "distracted",
    img: icon("distraction"),
    isOn: ({ system }) => system.conditions.distractedBy !== "",
    toggle: (_, on) => ({ conditions: { distractedBy: on ? SOMETHING : "" } }),
  },
  switched("surprised", icon("surprised")),
  switched("unaware", icon("sight-disabled")),
  {
    id: "aided",
    img: icon("shaking-hands"),
    isOn: ({ system }) => system.conditions.aided > 0,
    toggle: (_, on) => ({ conditions: { aided: Number(on) } }),
  },
];
