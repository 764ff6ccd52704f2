/**
 * Leaves out runs of steps, then single steps, then parts of steps, for as long as the failure stays. Unless `budget`
 * runs out first, no one step of the result can be left out or made simpler.
 * @template T
 * @param {T[]} steps
 * @param {(steps: T[]) => Promise<T[] | undefined>} fails Gives the steps up to the failure, if there still is one.
 * @param {{ simpler?: (step: T) => T[], budget?: () => boolean }} [options]
 */
export async function shrink(steps, fails, { simpler = () => [], budget = () => true } = {}) {
  let best = steps;
  const attempt = async (/** @type {T[]} */ fewer) => {
    const failing = budget() ? await fails(fewer) : undefined;
    best = failing ?? best;
    return Boolean(failing);
  };
  // Most faults need only the last few steps.
  for (let kept = 1; kept < best.length; kept *= 2) await attempt(best.slice(-kept));
  for (let before; before !== best;) {
    before = best;
    for (let size = Math.max(1, best.length >> 1); size; size >>= 1) {
      for (let end = best.length - 1; end > 0; end = Math.min(end - size, best.length - 1)) {
        await attempt([...best.slice(0, Math.max(0, end - size)), ...best.slice(end)]);
      }
    }
    for (const [at, step] of best.entries()) {
      for (const plainer of simpler(step)) if (at < best.length && (await attempt(best.with(at, plainer)))) break;
    }
  }
  return best;
}
