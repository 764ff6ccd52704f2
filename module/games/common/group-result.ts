/** G6: how many of a group must succeed. */
export const neededOf = (size: number): number => Math.ceil(size / 2);

type GroupResult = "success" | "failure" | "open" | "nobody";

/** G6: the group succeeds if at least half do. It is `open` for as long as the rolls still to come could decide it. */
export function groupResult({ passed, failed, due }: { passed: number; failed: number; due: number }): GroupResult {
  const needed = neededOf(passed + failed + due);
  if (!needed) return "nobody";
  if (passed >= needed) return "success";
  return passed + due < needed ? "failure" : "open";
}

/** G6: the exact chance that a group succeeds, from the chance of each member. */
export function groupChance(chances: number[]): number {
  let byPasses = [1];
  for (const chance of chances) {
    const before = byPasses;
    byPasses = [...before, 0].map((share, passes) => share * (1 - chance) + (before[passes - 1] ?? 0) * chance);
  }
  return byPasses.slice(neededOf(chances.length)).reduce((sum, share) => sum + share, 0);
}
