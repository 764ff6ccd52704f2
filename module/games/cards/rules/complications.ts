/** C18: the four kinds of difficulty. */
export const DIFFICULTIES = ["bumps", "tests", "resists", "reductions"] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];
/** How many difficulties of each kind something costs. */
export type Mix = Record<Difficulty, number>;

export const MAX_DIFFICULTIES = 9;

export const SIZES = ["flourish", "modest", "moderate", "major"] as const;
export type Size = (typeof SIZES)[number];

/** What a complication can do on a hit. `stated` is left to the table, and `none` is a hindrance with no reward. */
export const EFFECTS = [
  "stated",
  "none",
  "out",
  "knockedOut",
  "subdual",
  "disabled",
  "disarmed",
  "distracted",
  "knockedDown",
  "thrown",
  "knockback",
  "pinned",
  "sweep",
] as const;
export type Effect = (typeof EFFECTS)[number];

/** One size of a complication: what it costs, and what it does. */
export interface Grade extends Mix {
  size: Size;
  effect: Effect;
  /** It costs one bump fewer in each round after the first. */
  fades: boolean;
}

function grade(size: Size, effect: Effect, cost: Partial<Mix & { fades: boolean }> = {}): Grade {
  return { size, effect, bumps: 0, tests: 0, resists: 0, reductions: 0, fades: false, ...cost };
}

/** C20: the three sizes of a called shot. */
const shotGrades = (major: Effect): Grade[] => [
  grade("modest", "stated", { bumps: 1 }),
  grade("moderate", "stated", { bumps: 1, resists: 1 }),
  grade("major", major, { bumps: 2, tests: 1, resists: 1 }),
];

/**
 * C20: the thirteen built-in complications, by key. Their translations are `PNP.Complication.<key>.Name` and `.Hint`.
 * The compendium is built from this table, so the file imports nothing.
 *
 * A test to resist takes nothing from the attack, so no effect is priced by that alone. One that the target cannot shake
 * off costs two other difficulties, so that one element of a style does not make it free.
 */
export const COMPLICATIONS = {
  prone: [grade("modest", "none", { bumps: 1 })],
  calledShot: shotGrades("out"),
  disabling: [grade("moderate", "disabled", { bumps: 1, reductions: 1 })],
  disarm: [grade("moderate", "disarmed", { bumps: 1, resists: 1 })],
  distraction: [grade("modest", "distracted", { reductions: 1 })],
  grabAndThrow: [grade("modest", "thrown", { tests: 1 })],
  knockback: [grade("modest", "knockback", { reductions: 1 })],
  pinning: [grade("moderate", "pinned", { bumps: 1, resists: 1 })],
  farRange: [grade("modest", "none", { bumps: 1 })],
  subdual: [
    grade("flourish", "subdual"),
    grade("major", "knockedOut", { bumps: 3, tests: 1, resists: 1, reductions: 2, fades: true }),
  ],
  sweep: [grade("modest", "sweep", { bumps: 1 })],
  trickShot: [grade("modest", "stated", { bumps: 1 })],
  trip: [grade("modest", "knockedDown", { reductions: 1 })],
} satisfies Record<string, Grade[]>;

/** C18: anything that has no entry of its own, priced by its size alone. */
export const IMPROVISED: Grade[] = [grade("flourish", "stated"), ...shotGrades("stated")];

/** C20: how many steps lower a distracted character's defense is. */
export const DISTRACTION_STEPS = 3;

/** C20: a grade's difficulties in a given round, against a given number of targets. */
export function mixOf(grade: Grade, { round, targets }: { round: number; targets: number }): Mix {
  const { tests, resists, reductions } = grade;
  const faded = grade.fades ? Math.max(0, round - 1) : 0;
  const extraTargets = grade.effect === "sweep" ? Math.max(0, targets - 1) : 0;
  return { bumps: Math.max(0, grade.bumps - faded) + extraTargets, tests, resists, reductions };
}

/** C20: the last defender in a sweep gets all its `bumps`, and each earlier one gets one fewer than the next. */
export function sweepBumps(bumps: number, index: number, targets: number): number {
  return Math.max(0, bumps - (targets - 1 - index));
}

/** Whether a difficulty may be one that a built-in complication had in format 1. A macro that still offsets it is not refused. */
export function isRetired(size: Grade, kind: Difficulty): boolean {
  const { disabling, distraction, knockback, trip } = COMPLICATIONS;
  const wasResisted = [distraction, knockback, trip].some((grades) => grades.includes(size));
  return disabling.includes(size) ? kind !== "reductions" : wasResisted && kind === "resists";
}
