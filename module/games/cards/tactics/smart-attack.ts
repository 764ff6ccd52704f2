// How `smart` attacks: it starts from the best plain attacks, and adds whatever makes them worth more.
import { maxBy, range } from "es-toolkit";
import { sumOf } from "../../../engine";
import { orderedTarget } from "../../common/tactics/targets";
import { weaponChoices } from "../actions/attack";
import type { AttackArgs, Offset } from "../attack/args";
import { isInFrame } from "../attack/frame";
import { minimumOf, offsetSources, priceComplications } from "../attack/pricing";
import { type AttackAttempt, type AttackProfile, isMelee } from "../attack/profile";
import { allComplications, isBarred } from "../catalog";
import { DIFFICULTIES, type Effect } from "../rules/complications";
import type { CardCharacter } from "../schema/actor";
import { WeaponWorth, type WeighedAttack } from "./attack-worth";
import type { CardSituation } from "./strength";

/** There is no map to say how many are within reach, so no attack is aimed at more than this. */
export const MAX_TARGETS = 8;

const MAX_COMPLICATIONS = 3;

/** A complication must add at least this share, so that none is tried for a trifle. */
const LEAST_GAIN = 1.02;

/** These do nothing that helps to win, or are left to the table. A sweep comes with naming several targets. */
const IDLE_EFFECTS: readonly Effect[] = ["stated", "none", "subdual", "knockback", "sweep"];

type Pick = AttackArgs["complications"][number];

const best = (attacks: WeighedAttack[]) => maxBy(attacks, ({ worth }) => worth);

/** C18-C21: the complications that an attack may have, and that could help. */
function picksFor({ world, character }: CardSituation, profile: AttackProfile): Pick[] {
  return allComplications(world, character).flatMap(({ id, grades, effects }) =>
    grades.flatMap((grade, at) => {
      const isIdle = grade.effect === "sweep" || (!effects && IDLE_EFFECTS.includes(grade.effect));
      if (isIdle || !isInFrame(profile.frame, id, grade) || isBarred(id, world)) return [];
      return grade.effect !== "thrown" || isMelee(profile) ? { id, grade: at } : [];
    }),
  );
}

/** C19: each further offset that an attack could have. Description is a player's to give, and the GM's to award. */
function furtherOffsets({ world }: CardSituation, attempt: AttackAttempt): Offset[] {
  const { priced } = priceComplications(world, attempt);
  const isUsed = (by: Offset["by"], element?: string) =>
    attempt.args.offsets.some((each) => each.by === by && each.element === element);
  return priced.flatMap((complication) => {
    const { id, parts } = complication;
    const sources = offsetSources(world, attempt, priced, id).filter(
      ({ by, element }) => by !== "description" && !isUsed(by, element),
    );
    const kinds = DIFFICULTIES.filter((kind) => sumOf(parts[kind]) > minimumOf(complication, kind, attempt));
    return sources.flatMap(({ by, element }) =>
      kinds.map((kind) => ({ complication: id, kind, by, ...(element && { element }) })),
    );
  });
}

/** The search for one weapon. */
class Search {
  #picks: Pick[] | undefined;
  readonly #hasStyle: boolean;

  constructor(
    private readonly situation: CardSituation,
    private readonly weapon: WeaponWorth,
  ) {
    this.#hasStyle = situation.character.items.some(({ type }) => type === "style");
  }

  /** An attack with as many offsets as help it. */
  weighed(targets: CardCharacter[], complications: Pick[] = []): WeighedAttack {
    const { situation, weapon } = this;
    const weigh = (offsets: Offset[]) => weapon.weigh(weapon.attemptOn(targets, { complications, offsets }));
    let attack = weigh([]);
    while (attack.complications.length && (this.#hasStyle || targets[0]?.system.rank === "mook")) {
      const { offsets } = attack.args;
      const better = best(furtherOffsets(situation, attack).map((offset) => weigh([...offsets, offset])));
      if (!better || better.worth <= attack.worth) break;
      attack = better;
    }
    return attack;
  }

  /** An attack with the complications that pay, added one at a time. */
  complicated(plain: WeighedAttack): WeighedAttack {
    let attack = plain;
    // Any hit that does harm puts a mook out.
    if (plain.targets.every(({ system }) => system.rank === "mook")) return attack;
    let picks = (this.#picks ??= picksFor(this.situation, this.weapon.profile));
    while (attack.args.complications.length < MAX_COMPLICATIONS) {
      const { targets, args, worth } = attack;
      const tried = picks.map((pick) => ({ pick, attack: this.weighed(targets, [...args.complications, pick]) }));
      const paying = tried.filter((each) => each.attack.worth > Math.max(0, worth) * LEAST_GAIN);
      const chosen = maxBy(paying, (each) => each.attack.worth);
      if (!chosen) break;
      attack = chosen.attack;
      picks = paying.flatMap(({ pick }) => (pick.id === chosen.pick.id ? [] : pick));
    }
    return attack;
  }

  /** The best plain attack on one target, and the best on several. */
  openings(targets: CardCharacter[]): WeighedAttack[] {
    const singles = targets.map((target) => this.weighed([target])).sort((a, b) => b.worth - a.worth);
    const worthwhile = singles.filter(({ worth }) => worth > 0).flatMap((each) => each.targets);
    const most = Math.min(MAX_TARGETS, worthwhile.length);
    const { area: isArea, ranged } = this.weapon.profile;
    // Whether one shot could strike several is for the GM to say, so it is not tried.
    const maySweep = most > 1 && (isArea || (!ranged && !isBarred("sweep", this.situation.world)));
    const counts = maySweep ? range(isArea ? most : 2, most + 1) : [];
    const several = best(counts.map((count) => this.weighed(worthwhile.slice(0, count))));
    return [...singles.slice(0, 1), ...(several ? [several] : [])];
  }
}

export function smartAttack(situation: CardSituation): WeighedAttack | undefined {
  const { character, enemies, fight } = situation;
  const ordered = orderedTarget(situation);
  const targets = ordered ? [ordered] : enemies.filter((each) => situation.isUp(each));
  const openings = weaponChoices(character, fight.system.cards.frame).flatMap((weapon) => {
    const search = new Search(situation, new WeaponWorth(situation, weapon));
    return search.openings(targets).map((attack) => ({ search, attack }));
  });
  // Complications are tried only with the weapon that is best without them.
  const search = maxBy(openings, ({ attack }) => attack.worth)?.search;
  return best(openings.flatMap((each) => (each.search === search ? search.complicated(each.attack) : [])));
}
