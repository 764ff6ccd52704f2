// How `smart` attacks: it starts from the best plain attacks, and adds whatever makes them worth more.
import { flatMap, maxBy, range } from "es-toolkit";
import { orderedTarget } from "../../common/tactics/targets";
import { weaponChoices } from "../actions/attack";
import { withComplications } from "../attack/pricing";
import { isBarred } from "../catalog";
import type { CardCharacter } from "../schema/actor";
import { WeaponWorth, type WeighedAttack } from "./attack-worth";
import { type PlainAttempt, type PricedPicks, pricedPlain } from "./priced-picks";
import type { CardSituation } from "./strength";

/** There is no map to say how many are within reach, so no attack is aimed at more than this. */
export const MAX_TARGETS = 8;

const MAX_COMPLICATIONS = 3;

/** A complication must add at least this share, so that none is tried for a trifle. */
const LEAST_GAIN = 1.02;

/** A weapon, and whom it is aimed at. */
interface Aim extends PlainAttempt {
  weapon: WeaponWorth;
}

/** An attack that has been weighed. */
interface Candidate {
  aim: Aim;
  /** Its complications before any offset, and after them. */
  picked: PricedPicks;
  offset: PricedPicks;
  worth: number;
}

const best = (candidates: Candidate[]) => maxBy(candidates, ({ worth }) => worth);

/** An attack with as many offsets as help it. */
function weighed(aim: Aim, picked: PricedPicks): Candidate {
  const { weapon, attempt } = aim;
  const weigh = (offset: PricedPicks): Candidate => {
    return { aim, picked, offset, worth: weapon.worthOf(attempt.targets, offset.complications(aim)) };
  };
  let attack = weigh(picked);
  for (;;) {
    const better = best(attack.offset.withAnOffset(aim).map(weigh));
    if (!better || better.worth <= attack.worth) return attack;
    attack = better;
  }
}

/** An attack with the complications that pay, added one at a time. */
function complicated(plain: Candidate): Candidate {
  const { aim } = plain;
  // Any hit that does harm puts a mook out.
  if (aim.attempt.targets.every(({ system }) => system.rank === "mook")) return plain;
  const lastPick = ({ picks }: PricedPicks) => picks[picks.length - 1];
  let [attack, choices] = [plain, plain.picked.withAnother(aim)];
  while (attack.picked.picks.length < MAX_COMPLICATIONS) {
    const least = Math.max(0, attack.worth) * LEAST_GAIN;
    const paying = choices.map((each) => weighed(aim, each)).filter(({ worth }) => worth > least);
    const chosen = best(paying);
    if (!chosen) break;
    attack = chosen;
    choices = chosen.picked
      .withAnother(aim)
      .filter((each) => paying.some(({ picked }) => lastPick(picked) === lastPick(each)));
  }
  return attack;
}

/** One weapon's best plain attack on one target, and its best on several. */
function openings({ world }: CardSituation, weapon: WeaponWorth, enemies: CardCharacter[]): Candidate[] {
  const plainOn = (targets: CardCharacter[]) => {
    const aim = { world, attempt: weapon.attemptOn(targets), weapon };
    return weighed(aim, pricedPlain(aim));
  };
  const singles = enemies.map((target) => plainOn([target])).sort((a, b) => b.worth - a.worth);
  const worthwhile = flatMap(singles, ({ worth, aim }) => (worth > 0 ? aim.attempt.targets : []));
  const most = Math.min(MAX_TARGETS, worthwhile.length);
  const { area: isArea, ranged } = weapon.profile;
  // Whether one shot could strike several is for the GM to say, so it is not tried.
  const maySweep = most > 1 && (isArea || (!ranged && !isBarred("sweep", world)));
  const counts = maySweep ? range(isArea ? most : 2, most + 1) : [];
  const several = best(counts.map((count) => plainOn(worthwhile.slice(0, count))));
  return [...singles.slice(0, 1), ...(several ? [several] : [])];
}

export function smartAttack(situation: CardSituation): WeighedAttack | undefined {
  const { character, enemies, fight } = situation;
  const ordered = orderedTarget(situation);
  const targets = ordered ? [ordered] : enemies.filter((each) => situation.isUp(each));
  const weapons = weaponChoices(character, fight.system.cards.frame).map((each) => new WeaponWorth(situation, each));
  const useful = weapons.filter(
    (weapon, at) => !weapons.some((other, earlier) => earlier < at && other.matches(weapon)),
  );
  const plain = flatMap(useful, (weapon) => openings(situation, weapon, targets));
  // Complications are tried only with the weapon that is best without them.
  const weapon = best(plain)?.aim.weapon;
  const chosen = best(plain.filter((each) => each.aim.weapon === weapon).map(complicated));
  if (!chosen) return undefined;
  const { aim, offset, worth } = chosen;
  const attempt = aim.weapon.attemptOn(aim.attempt.targets, { complications: offset.picks, offsets: offset.offsets });
  return { worth, ...withComplications(attempt, offset.complications(aim)) };
}
