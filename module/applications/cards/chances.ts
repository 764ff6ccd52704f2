import type { CardCharacter } from "../../engine/world";
import type { WorldReader } from "../../engine/world-reader";
import { icon } from "../../foundry/system";
import { breakFree, leaveMelee, letGo, pickUp, pullLoose, standUp } from "../../games/cards/actions/moves";
import { droppedWeapons, engagedWith, grappledBy, isGrappled, isOut, leavesFreely } from "../../games/cards/status";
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
export function chancesOf(character: CardCharacter, world: WorldReader, used = { acted: false, moved: false }) {
  if (isOut(character, world)) return [];
  const { pinned, knockedDown } = character.system.conditions;
  const held = isGrappled(character, world);
  const { acted, moved } = used;
  const mobile = !moved && !held && !pinned;
  const engaged = mobile && !knockedDown && engagedWith(character, world).length > 0;
  const open: Record<string, boolean> = {
    BreakFree: held && !acted,
    PullLoose: pinned && !acted,
    StandUp: knockedDown && mobile,
    PickUp: droppedWeapons(character).length > 0 && !acted,
    LetGo: grappledBy(character, world).length > 0,
    LeaveMelee: engaged && (!acted || leavesFreely(character, world)),
  };
  return Object.entries(CHANCES).flatMap(([id, { img }]) => (open[id] ? { id, img, label: `PNP.Cards.Do.${id}` } : []));
}

export function takeChance(actor: string, { dataset }: HTMLElement) {
  const chance = Object.entries(CHANCES).find(([id]) => id === dataset.chance)?.[1];
  return chance && act(chance.what, { actor });
}
