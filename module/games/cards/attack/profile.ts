import { compact, maxBy } from "es-toolkit";
import type { Column, ItemState, Part, TextArg, WorldReader } from "../../../engine";
import { itemsOf, mention, part, Refusal, text } from "../../../engine";
import type { EffectData } from "../../common/effect-fields";
import { modifierParts, modifiersOf } from "../../common/modifiers";
import { isRanged, UNARMED } from "../../common/weapons";
import type { PullPurpose } from "../pulls";
import { ARMOR_PROTECTION, WEAPON_HARM } from "../rules/attack";
import { DISTRACTION_STEPS } from "../rules/complications";
import { type Defense, DEFENSES, type Frame, FRAME_COLUMNS, isPhysical } from "../rules/frames";
import type { CardCharacter } from "../schema/actor";
import {
  armorWorn,
  countsIn,
  engagedWith,
  frameOf,
  hasAbility,
  isGrappled,
  weaponsInHand,
  wieldedWeapons,
} from "../status";
import type { AttackArgs } from "./args";
import { unarmedName } from "./frame";

/** The parts of an attack that do not depend on its target. */
export interface AttackProfile {
  frame: Frame;
  /** The weapon's id, or blank. */
  weapon: string;
  name: TextArg;
  /** C21: the name of a weapon that was asked for, but belongs to another frame. */
  unused?: string;
  /** C21: the weapon's own attack column, if it names one. */
  column?: Column;
  /** G2: what the weapon leaves on a target that it hits, if anything. */
  effects?: EffectData[];
  ranged: boolean;
  area: boolean;
  gigantic: boolean;
  grab: boolean;
  harm: Part[];
}

/** A weapon's own modifiers count only in attacks with that weapon. */
export function harmModifiers(attacker: CardCharacter, { weapon, frame }: Pick<AttackProfile, "weapon" | "frame">) {
  const isOtherWeapon = (item?: ItemState) => item?.type === "weapon" && item.id !== weapon;
  return modifiersOf(
    attacker,
    ({ target }, item) => target === "harm" && !isOtherWeapon(item) && countsIn(frame, item),
  );
}

export function weaponFor(
  attacker: CardCharacter,
  args: Partial<AttackArgs>,
  frame?: Frame,
): ItemState<"weapon"> | undefined {
  if (args.grab || args.weapon === UNARMED) return undefined;
  if (!args.weapon) return weaponsInHand(attacker, frame ?? "physical")[0];
  const weapon = itemsOf(attacker, "weapon").find(({ id }) => id === args.weapon);
  if (!weapon) throw new Refusal("PNP.Cards.Refused.NoWeapon", { who: mention(attacker) });
  return weapon;
}

export function attackProfile(world: WorldReader, attacker: CardCharacter, args: AttackArgs): AttackProfile {
  const givenFrame = frameOf(attacker, world) ?? args.frame;
  const asked = weaponFor(attacker, args, givenFrame);
  const frame = givenFrame ?? asked?.system.frame ?? "physical";
  const weapon = asked && countsIn(frame, asked) ? asked : undefined;
  const id = weapon?.id ?? "";
  const name = weapon?.name ?? (args.grab ? text("PNP.Cards.Hold.Grab") : unarmedName(frame));
  const armed = weapon && weapon.system.kind !== "unarmed";
  const { column = "frame", effects = [] } = weapon?.system ?? {};
  return {
    frame,
    weapon: id,
    name,
    unused: asked && !weapon ? asked.name : undefined,
    column: column === "frame" ? undefined : column,
    effects: effects.length ? effects : undefined,
    grab: args.grab,
    ranged: weapon && isPhysical(frame) ? isRanged(weapon.system.kind) : false,
    area: weapon?.system.area ?? false,
    gigantic: isPhysical(frame) && weapon?.system.size === "gigantic",
    harm: [
      { label: name, value: armed ? WEAPON_HARM[weapon.system.weight] : 0, secret: attacker.uuid },
      ...modifierParts(attacker, harmModifiers(attacker, { weapon: id, frame }), args.ticks),
    ],
  };
}

export function attackPurpose({ frame, weapon, column }: AttackProfile, ticks?: string[]): PullPurpose {
  return { column: column ?? FRAME_COLUMNS[frame].attack, use: "attack", ticks, weapon, frame };
}

export const isMelee = ({ frame, ranged, area }: AttackProfile): boolean => isPhysical(frame) && !ranged && !area;

/** An attack as its attacker declares it. */
export interface AttackAttempt {
  attacker: CardCharacter;
  targets: CardCharacter[];
  profile: AttackProfile;
  args: AttackArgs;
  byGM: boolean;
}

/** The parts of an attack that depend on one target. */
export interface TargetProfile {
  aware: boolean;
  defenses: Defense[];
  attackBumps: Part[];
  defenseBumps: Part[];
  distracted: boolean;
  armor: Part[];
}

/** C13. Bare hands are no better than a tiny weapon. */
function canParry(world: WorldReader, profile: AttackProfile, target: CardCharacter): boolean {
  if (profile.area || (profile.ranged && !hasAbility(target, "parriesRanged"))) return false;
  if (!profile.gigantic || world.rulings.cards.highlyCinematic) return true;
  return wieldedWeapons(target, profile.frame).some(({ system }) => system.size !== "tiny");
}

/** C15: only the best armor counts. */
export function armorOf(target: CardCharacter, frame: Frame): Part[] {
  const worn = armorWorn(target, frame).map(({ name, system }) => {
    return { label: name, value: ARMOR_PROTECTION[system.weight], secret: target.uuid };
  });
  const modifiers = modifiersOf(target, ({ target: what }, item) => what === "armor" && countsIn(frame, item));
  return [...compact([maxBy(worn, ({ value }) => value)]), ...modifierParts(target, modifiers)]
    .filter(({ value }) => value)
    .map((each) => ({ ...each, value: -each.value }));
}

/** C12-C14 */
export function targetProfile(
  world: WorldReader,
  { profile, args }: AttackAttempt,
  target: CardCharacter,
): TargetProfile {
  const { conditions } = target.system;
  const physical = isPhysical(profile.frame);
  const size = physical ? target.system.size : "normal";
  const helpless = physical && (conditions.knockedDown || conditions.pinned || isGrappled(target, world));
  const distracted = conditions.distractedBy !== "" && conditions.distractedBy !== args.actor;
  return {
    aware: !args.unaware && !conditions.unaware,
    defenses: DEFENSES.filter((defense) => defense === "dodge" || canParry(world, profile, target)),
    attackBumps: [
      ...part("PNP.Cards.Bump.Surprised", Number(conditions.surprised)),
      ...part("PNP.Cards.Bump.Helpless", Number(helpless)),
      ...part("PNP.Cards.Bump.Large", Number(size === "large")),
    ],
    defenseBumps: [
      ...part("PNP.Cards.Bump.Small", Number(size === "small")),
      ...part("PNP.Cards.Bump.Distracted", distracted ? -DISTRACTION_STEPS : 0),
    ],
    distracted,
    armor: armorOf(target, profile.frame),
  };
}

/** C14: the others whom a shot at `target` could strike. Nobody is shot at twice in one attack. */
export function bystanders(
  world: WorldReader,
  { attacker, profile }: AttackAttempt,
  target: CardCharacter,
  taken: string[],
) {
  if (!profile.ranged || profile.area || hasAbility(attacker, "precise")) return [];
  // A hidden character is left out, or the odds would reveal them.
  return engagedWith(target, world).filter(
    ({ uuid, hidden }) => !hidden && uuid !== attacker.uuid && !taken.includes(uuid),
  );
}
