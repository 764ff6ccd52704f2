import { icon } from "../../foundry/system";
import { breakFree, leaveMelee, letGo, pickUp, pullLoose, standUp } from "../../games/cards/actions/moves";
import { captivesOf, droppedWeapons, engagedWith, isHeld, isOut, leavesFreely } from "../../games/cards/status";
import type { Stage } from "../../engine/world-reader";
import type { CardCharacter } from "../../engine/world";
import { act } from "../base/act";

/** What a character's situation calls for. The sheet and the tracker offer the same. */
const CHANCES = {
  BreakFree: { what: breakFree, img: icon("breaking-chain") },
  PullLoose: { what: pullLoose, img: icon("pin") },
  StandUp: { what: standUp, img: icon("person") },
  PickUp: { what: pickUp, img: icon("drop-weapon") },
  LetGo: { what: letGo, img: icon("open-palm") },
  LeaveMelee: { what: leaveMelee, img: icon("run") },
};

/** With `used`, it leaves out what needs an action or a move that this turn no longer has. */
export function chancesOf(character: CardCharacter, stage: Stage, used = { acted: false, moved: false }) {
  if (isOut(character, stage)) return [];
  const { pinned, knockedDown } = character.system.conditions;
  const held = isHeld(character, stage);
  const { acted, moved } = used;
  const mobile = !moved && !held && !pinned;
  const engaged = mobile && !knockedDown && engagedWith(character, stage).length > 0;
  const open: Record<string, boolean> = {
    BreakFree: held && !acted,
    PullLoose: pinned && !acted,
    StandUp: knockedDown && mobile,
    PickUp: droppedWeapons(character).length > 0 && !acted,
    LetGo: captivesOf(character, stage).length > 0,
    LeaveMelee: engaged && (!acted || leavesFreely(character, stage)),
  };
  return Object.entries(CHANCES).flatMap(([id, { img }]) => (open[id] ? { id, img, label: `PNP.Cards.Do.${id}` } : []));
}

export function takeChance(actor: string, { dataset }: HTMLElement) {
  const chance = Object.entries(CHANCES).find(([id]) => id === dataset.chance)?.[1];
  return chance && act(chance.what, { actor });
}
