// C21: how the attack dialog follows the frame.
import { mapValues } from "es-toolkit";
import { itemsOf, type Text, text, type WorldReader } from "../../engine";
import { frameName, termFor } from "../../games/cards/attack/frame";
import { type AttackProfile, attackPurpose } from "../../games/cards/attack/profile";
import { columnName } from "../../games/cards/pulls";
import { type Frame, FRAME_COLUMNS, FRAMES, isPhysical } from "../../games/cards/rules/frames";
import type { CardCharacter } from "../../games/cards/schema/actor";
import { countsIn, frameOf } from "../../games/cards/status";
import type { FormValues } from "../base/controls";

/** Stands for a grab in the menu of weapons. */
export const GRAB = "grab";

/** C21: the encounter's frame, or else the one picked in the dialog. With neither, it is the weapon's. */
export function givenFrame(attacker: CardCharacter, world: WorldReader, values: FormValues): Frame | undefined {
  return frameOf(attacker, world) ?? FRAMES.find((frame) => frame === values.text("frame"));
}

export function frameOfForm(actor: string, world: WorldReader, values: FormValues): Frame {
  const attacker = world.find(actor, "cards");
  const weapon = attacker && itemsOf(attacker, "weapon").find(({ id }) => id === values.text("weapon"));
  return (attacker && givenFrame(attacker, world, values)) ?? weapon?.system.frame ?? "physical";
}

/** The weapon that is picked, or the grab. One that the frame does not have gives way to the frame's first weapon. */
export function weaponIn(attacker: CardCharacter, frame: Frame | undefined, picked: string) {
  if (picked === GRAB) return { grab: isPhysical(frame ?? "physical") };
  const weapon = itemsOf(attacker, "weapon").find(({ id }) => id === picked);
  return !picked || (frame && weapon && !countsIn(frame, weapon)) ? {} : { weapon: picked };
}

/** Names the frame. For any but the usual attack it adds the attack and the defenses, each with its column. */
export function termsOf(profile: AttackProfile): Text {
  const { frame } = profile;
  if (isPhysical(frame) && !profile.column) return text("PNP.Cards.Form.InFrame", { frame: frameName(frame) });
  const uses = mapValues({ ...FRAME_COLUMNS[frame], attack: attackPurpose(profile).column }, (column, use) =>
    text("PNP.Cards.Form.Term", { term: termFor(frame, use), column: columnName(column) }),
  );
  return text("PNP.Cards.Form.Terms", { frame: frameName(frame), ...uses });
}
