/** What the `pnp-track` partial draws. A click fills the track up to that box, or clears the last filled box. */
export function track(path: string, label: string, stored: number, max: number) {
  const value = Math.min(stored, max);
  const boxes = Array.from({ length: max }, (_, index) => {
    const number = index + 1;
    return { number, filled: number <= value, last: number === max, sets: number === value ? index : number };
  });
  return { path, label, value, max, boxes };
}

/** What the `pnp-pips` partial draws. */
export const pips = (value: number, max: number) => Array.from({ length: max }, (_, at) => ({ filled: at < value }));
