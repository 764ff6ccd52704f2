// The attacks that a character could make from one Area, and what they are expected to gain.
import { flatMap, groupBy } from "es-toolkit";
import { cachedByArgument, itemsOf, mention } from "../../../engine";
import { MAX_TARGETS } from "../../common/several";
import { pickTarget } from "../../common/tactics/targets";
import type { Step } from "../../common/tactics/types";
import { UNARMED } from "../../common/weapons";
import { attack } from "../actions/attack";
import type { Area } from "../areas/rules/map";
import { expectedGain, expectedInTurn, shareOut } from "../round-odds";
import { type Weapon, weaponName } from "../weapons";
import { diceFrom, difficultyFrom, type ReadyWeapon, weaponsOf } from "./reach";
import { type Preparation, stepLabel, stepOdds } from "./steps";
import type { Enemy, Turn } from "./turn";
import { appraise, rated, type RatedAttack } from "./worth";

/** A weapon against one enemy, or an area weapon against those in one Area. */
interface Aim {
  weapon: ReadyWeapon;
  enemies: Enemy[];
  difficulty: number;
}

type ScoredAim = Aim & RatedAttack & { dice: number };

export interface Attacks {
  isAnyoneInReach: boolean;
  /** Whether someone whom they would attack is in reach. */
  canReach: boolean;
  /** The expected gain from `count` attacks, in a round of `actions` actions. */
  expected(actions: number, count: number): number;
  /** The first attack, if it is made in a round of `actions` actions. */
  first(actions: number): ScoredAim | undefined;
  /** One entry for each attack, as far as it can be foreseen. `before` is the actions that come before them. */
  sequence(actions: number, count: number, before: number): ScoredAim[];
}

/** Some actions, and then attacks with whatever actions are left. */
export interface Approach {
  /** The last part of the key of its reason. */
  why: string;
  before: Preparation[];
  /** The attacks if all of `before` succeeds, and those if it does not. */
  after?: Attacks | undefined;
  failing?: Attacks | undefined;
  /** P9: the dice of a Seize, if it begins with one. */
  seizes?: (actions: number) => number;
}

/** More unresolved attacks on each target than this are taken to start the sharing again. */
const MOST_SHARED = 6;

function aimsFrom(turn: Turn, from: Area | undefined, weapon: ReadyWeapon, only?: Enemy): Aim[] {
  // P24: only enemies are chosen, so an area attack catches no ally.
  const byArea = () => Object.values(groupBy(turn.opponents, ({ area }) => `in ${area?.id}`));
  const isWide = weapon.isArea && turn.temperament.skill !== "none";
  const groups = isWide ? byArea().map((all) => all.slice(0, MAX_TARGETS)) : turn.opponents.map((each) => [each]);
  const aims: Aim[] = [];
  for (const enemies of groups) {
    const difficulty =
      (!only || enemies.includes(only)) && enemies[0] && difficultyFrom(turn, from, weapon, enemies[0]);
    if (difficulty) aims.push({ weapon, enemies, difficulty });
  }
  return aims;
}

/** The best few, best first, and no enemy twice. Of equals, the earlier weapon and enemy come first. */
function ranked(aims: ScoredAim[], most: number): ScoredAim[] {
  const best: ScoredAim[] = [];
  const taken: Enemy[] = [];
  while (best.length < most) {
    let next: ScoredAim | undefined;
    for (const aim of aims)
      if ((!next || aim.rate > next.rate) && !aim.enemies.some((each) => taken.includes(each))) next = aim;
    if (!next) break;
    best.push(next);
    taken.push(...next.enemies);
  }
  return best;
}

const repeated = ([aim]: ScoredAim[], times: number): ScoredAim[] => (aim ? new Array<ScoredAim>(times).fill(aim) : []);

/** Works out a character's attacks from each Area, once for each. `only` is a target that is already settled. */
export function attacksOf(turn: Turn, only?: Enemy) {
  const weapons = weaponsOf(turn);
  const appraisalOf = cachedByArgument((enemy: Enemy) => appraise(turn, enemy));

  function scored({ weapon, enemies, difficulty }: Aim, dice: number): ScoredAim {
    const on = (enemy: Enemy) => appraisalOf(enemy)(weapon, dice, difficulty);
    const { targets, rate } =
      enemies.length === 1 && enemies[0] ? on(enemies[0]) : rated(enemies.flatMap((enemy) => on(enemy).targets));
    return { weapon, enemies, difficulty, targets, dice, rate };
  }

  /** A temperament picks among those whom it could harm, and the weapon is then chosen for that target. */
  function narrowed(aims: Aim[], from: Area | undefined): Aim[] {
    const on = (target: Enemy | undefined) => aims.filter(({ enemies }) => enemies.some((each) => each === target));
    if (only || turn.temperament.target === "best") return aims;
    const isUseful = (aim: Aim) => expectedGain(scored(aim, diceFrom(turn, from, aim.weapon, 1)), 1) > 0;
    const candidates = turn.opponents.filter((each) => on(each).some(isUseful));
    const picked = pickTarget(
      turn,
      candidates.map(({ character }) => character),
    );
    return on(candidates.find(({ character }) => character === picked));
  }

  const from = cachedByArgument((area: Area | undefined): Attacks => {
    const inReach = flatMap(weapons, (weapon) => aimsFrom(turn, area, weapon, only));
    const aims = narrowed(inReach, area);
    const scoredAmong = cachedByArgument((actions: number) => {
      const dice = weapons.map((weapon) => diceFrom(turn, area, weapon, actions));
      return aims.map((aim) => scored(aim, dice[weapons.indexOf(aim.weapon)] ?? 0));
    });
    const rankedAmong = (actions: number, most = Infinity) =>
      ranked(scoredAmong(actions), only || turn.temperament.target !== "best" ? 1 : most);
    const shared = (actions: number, count: number, before: number) => {
      const all = rankedAmong(actions);
      // A move that is held counts among the unresolved only once it is rolled, and `turn` leaves those out.
      const earlier = (turn.unresolved ?? 0) + (turn.inClash ? 0 : before);
      return shareOut(all, count, { earlier: all.length > 1 ? earlier % (MOST_SHARED * all.length) : 0 });
    };
    const isBlind = turn.unresolved !== undefined;
    return {
      isAnyoneInReach: inReach.length > 0,
      canReach: aims.length > 0,
      expected: (actions, count) =>
        isBlind ? shared(actions, count, 0).expected : expectedInTurn(rankedAmong(actions, count), count),
      first(actions) {
        const [aim] = isBlind ? shared(actions, 1, 0).picked : rankedAmong(actions, 1);
        return aim;
      },
      sequence: (actions, count, before) =>
        isBlind ? shared(actions, count, before).picked : repeated(rankedAmong(actions, 1), count),
    };
  });
  return { weapons, from };
}

export type AttacksByArea = ReturnType<typeof attacksOf>;

/** The step for an attack that is made `times` over. The weapon is named if the character has several. */
export function attackStep(
  { character }: Turn,
  weapon: Weapon,
  enemies: Enemy[],
  { actions, times, chance }: { actions: number; times: number; chance: () => number },
): Step {
  const who = enemies.map((each) => mention(each.character));
  const whom = itemsOf(character, "weapon").length > 1 ? stepLabel("With", { who, weapon: weaponName(weapon) }) : who;
  const targets = enemies.map((each) => each.character.uuid);
  return {
    kind: attack.kind,
    args: { actor: character.uuid, weapon: weapon?.id ?? UNARMED, targets, actions },
    label: stepLabel(["Attack", "AttackTwice"][times - 1] ?? "AttackTimes", { who: whom, times }),
    odds: stepOdds(enemies.length > 1 ? "WoundAny" : "Wound", chance),
  };
}

/** The steps for some attacks, with repeats merged. */
export function attackSteps(turn: Turn, sequence: ScoredAim[], actions: number): Step[] {
  const runs: { aim: ScoredAim; times: number }[] = [];
  for (const aim of sequence) {
    const run = runs.find((each) => each.aim === aim);
    if (run) run.times += 1;
    else runs.push({ aim, times: 1 });
  }
  return runs.map(({ aim: { weapon, enemies, targets }, times }) => {
    const chance = () => Math.max(0, ...targets.map(({ odds }) => odds.first.wound));
    return attackStep(turn, weapon.weapon, enemies, { actions, times, chance });
  });
}
